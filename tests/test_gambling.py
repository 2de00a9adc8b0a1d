import random

import pytest

from campaigns.invariants import breaches
from characters.models import Character
from cities.models import Block, CardTable, Hand, Neighborhood
from combat.models import Bet, Bout
from play.models import Page
from rulebook import blackjack
from tests.crawling import crawl, steady, text, visit
from tests.depth import seeds
from tests.fighting import foe
from tests.test_acting_once import at_once


def card(table, first, second, kind="skin", **values):
    table.gm.do("make_card", kind=kind, first=first, second=second, **values)
    return table.all(Bout).first()


@pytest.fixture
def bout(table):
    """The skin fight of the worked case: combat numbers 4 and 2."""
    fighters = [
        foe(table, name, notches=n, set_health=4, strength=aptitude, dexterity=1, mindfulness=1)
        for name, n, aptitude in (("Ox", 4, 4), ("Rat", 1, 2))
    ]
    return card(table, fighters[:1], fighters[1:])


def test_players_see_numbers_and_payouts_and_only_the_gm_the_working_and_the_chance(table, bout):
    player, gm = text(table.player.read("bout", bout)), text(table.gm.read("bout", bout))
    assert all(words in player for words in ("Combat number 4.00", "1s wins 5b", "1s wins 2s"))
    assert not any(words in player for words in ("True chance", "aptitude"))
    assert all(words in gm for words in ("True chance", "exact", "4 notches × aptitude 4"))


def test_a_bet_leaves_the_purse_locks_its_odds_and_pays(table, bout):
    table.player.do("bet", bout, table.mercedes, side="party", amount="1s")
    table.gm.do("bet", bout, table.jane, side="foes", amount="1s")
    assert table.other.post("bet", bout, table.mercedes, side="foes", amount="1").status_code == 404
    assert (table.mercedes.purse, table.jane.purse) == (90, 40)
    table.gm.do("set_track", table.character("Rat"), table.skill("Combatant (Strength)"), notches=2, tallies=0)
    for blow in range(4):
        told = table.gm.do("run_bout", bout, blow, real_dice=12, rival_dice=3)
        assert "closed" in table.player.refused("bet", bout, table.mercedes, side="party", amount="1")
    assert "goes to Ox. Mercedes wins 5b. Jane loses 1s." in told
    assert (table.mercedes.purse, table.jane.purse) == (105, 40)


def test_the_cap_counts_all_of_a_bettors_stakes_and_cancelling_refunds_them(table, bout):
    table.gm.do("cap_stakes", bout, amount="3s")
    for side in ("party", "foes"):
        table.player.do("bet", bout, table.mercedes, side=side, amount="12")
    assert "has staked 2s 4b" in table.player.refused("bet", bout, table.mercedes, side="foes", amount="7")
    table.gm.do("settle_bout", bout, winner="")
    assert table.mercedes.purse == 100
    assert "already cancelled" in table.gm.refused("settle_bout", bout, winner="foes")


@pytest.mark.parametrize(
    ("kind", "size", "injuries"), [("skin", 1, {1}), ("armed", 1, {2}), ("armed", 3, {2}), ("death", 2, {2, 3})]
)
def test_a_generated_bout_always_ends_at_the_wagered_injury(table, kind, size, injuries):
    table.gm.do("change_setting", "least_damage", value=0)
    for _ in range(4):
        made = card(table, [], [], kind, size=size, wagered=2)
        assert ("simulated" in table.gm.read("bout", made)) is (size > 1)
        table.gm.do("run_bout", made, 0, all="")
        made.refresh_from_db()
        losers = [corner.character for corner in made.corners.exclude(side=made.winner)]
        assert made.stage == "settled"
        assert max(len(one.injury_list) for one in losers) in injuries
        assert kind == "death" or any(one.damage == 0 and one.injury_list for one in losers)


def test_a_bout_with_a_player_character_is_a_fight_whose_result_settles_the_bets(table):
    made = card(table, [table.mercedes], [foe(table, "Ox", armour="Plate", hidden=True, alias="The Mask")])
    table.gm.do("open_bets", made)
    table.other.do("bet", made, table.jane, side="party", amount="10")
    table.gm.do("run_bout", made, 0)
    fight = table.all(Bout).get().fight
    hub = fight.fighters.first()
    assert "Mercedes (Fists) hits The Mask for 1" in table.player.read("fight", fight)
    for round_ in (1, 2):
        table.player.do("roll_clash", fight, round_, hub, real_dice=12)
        table.gm.do("advance", fight, round_, 0)
    assert "The bout is decided" in table.gm.read("fight", fight)
    assert "Jane wins" in table.gm.do("end_fight", fight)
    assert "Ox" not in table.other.log() + text(table.other.read("bout", made))


def test_two_bets_sent_at_once_cannot_overdraw_a_purse(live, server):
    made = card(live, [], [])
    url = live.url("bet", made, live.jane)
    statuses = at_once(
        server, [(url, who, {"side": "foes", "amount": "40", "key": n}) for n, who in enumerate((live.gm, live.other))]
    )
    assert (sorted(statuses), live.jane.purse) == ([200, 422], 10)


def test_the_arena_is_reached_from_its_block(table):
    table.gm.do("reveal_place", "neighborhood", table.named(Neighborhood, "The Bastion"))
    form = visit(table.gm, f"{table.url('games')}?block={table.named(Block, 'The Sand Ring').pk}").form("make_card")
    assert "Skin fight at The Sand Ring" in table.gm.do("make_card", kind="skin", **form.values)


@pytest.fixture
def blackjack_table(table):
    table.gm.do("open_table")
    return table.all(CardTable).get()


def rig(monkeypatch, ranks):
    cards = iter(ranks.split())
    monkeypatch.setattr("cities.actions.casino._draw", lambda action, table: next(cards) + "♣")


def play(someone, *moves):
    for move in moves:
        at = someone.table.all(CardTable).get()
        told = someone.do("deal", at, at.step) if move == "deal" else someone.do("play_hand", at, at.step, move=move)
    return told


def test_a_round_with_a_split_a_double_and_the_gm_standing_in(table, blackjack_table, monkeypatch):
    rig(monkeypatch, "A A  10 9  6 10  K 8 2  2")
    table.player.do("stake", blackjack_table, table.mercedes, amount="10")
    table.other.do("stake", blackjack_table, table.jane, amount="5")
    play(table.other, "deal")
    assert "not your turn" in table.other.refused("play_hand", blackjack_table, 1, move="stand")
    play(table.player, "split")
    assert "already moved on" in table.gm.refused("play_hand", blackjack_table, 1, move="hit")
    assert "cannot split" in table.player.refused("play_hand", blackjack_table, 2, move="split")
    play(table.player, "double")
    assert "Finish the round" in table.gm.refused("close_table", blackjack_table)
    assert "(18). Mercedes wins 1s. Mercedes wins 2s. Jane wins 5b." in play(table.gm, "stand")
    assert (table.mercedes.purse, table.jane.purse) == (130, 55)


def offered(someone, cards):
    return [
        form.values["amount"]
        for form in visit(someone, someone.table.url("card_table", cards)).forms
        if "amount" in form.values
    ]


@pytest.mark.parametrize("moves", [["double"], ["split", "double", "double"]])
def test_the_last_round_and_your_own_stake_stay_while_others_stake_again(table, blackjack_table, monkeypatch, moves):
    rig(monkeypatch, "5 5  10 9  10 8" + " 2" * 12)
    table.player.do("stake", blackjack_table, table.mercedes, amount="7")
    table.other.do("stake", blackjack_table, table.jane, amount="5")
    play(table.gm, "deal", *moves, "stand")
    table.other.do("stake", blackjack_table, table.jane, amount="3")
    assert offered(table.gm, blackjack_table) == [["3b"], ["7b"]]
    assert offered(table.player, blackjack_table) == [["7b"]]
    for page in (table.player.read("card_table", blackjack_table), table.tv.read("tv")):
        assert all(words in text(page) for words in ("Dealer · 18", "Mercedes · 1s 4b", "next round: Jane 3b."))
    assert "Stake first" in table.player.refused("deal", blackjack_table, table.all(CardTable).get().step)
    play(table.other, "deal")
    assert [(hand.character.name, hand.stake) for hand in table.all(Hand)] == [("Jane", 3)]


def test_the_unconscious_neither_stake_nor_bet_but_get_their_stake_back(table, blackjack_table, bout):
    table.player.do("stake", blackjack_table, table.mercedes, amount="7")
    table.gm.do("hurt", table.mercedes, damage=8)
    assert "is unconscious" in table.player.refused("stake", blackjack_table, table.mercedes, amount="8")
    assert "is unconscious" in table.player.refused("bet", bout, table.mercedes, side="party", amount="1")
    table.player.do("stake", blackjack_table, table.mercedes, amount="0")
    assert table.mercedes.purse == 100


def test_the_dealer_checks_for_a_natural(table, blackjack_table, monkeypatch):
    rig(monkeypatch, "5 6  A K")
    table.player.do("stake", blackjack_table, table.mercedes, amount="10")
    assert "Mercedes loses 1s" in play(table.player, "deal")


def test_the_hole_card_and_the_shoe_never_reach_a_player(table, blackjack_table, monkeypatch):
    table.player.do("stake", blackjack_table, table.mercedes, amount="10")
    rig(monkeypatch, "5 6  9 Q")
    play(table.player, "deal")
    pages = [steady(page.html) for page in crawl(table.player, table.url("table"))]
    assert any("9♣" in page for page in pages)
    assert not any("Q♣" in page or "♥" in page for page in pages)


def test_results_from_real_cards(table):
    table.gm.do("casino_results", **{f"net{table.mercedes.pk}": "+3s 4b", f"net{table.jane.pk}": "-12"})
    assert (table.mercedes.purse, table.jane.purse) == (134, 38)
    assert "short" in table.gm.refused(
        "casino_results", **{f"net{table.mercedes.pk}": "1", f"net{table.jane.pk}": "-39"}
    )


@pytest.mark.parametrize("seed", seeds())
def test_every_coin_is_accounted_for(table, blackjack_table, seed, monkeypatch):
    """Purses and live stakes always add up to the start plus what settled bets and hands say that the house paid."""
    chance, made, settled_hands = random.Random(seed), card(table, [], []), {}
    monkeypatch.setattr("campaigns.action.chance", chance)
    monkeypatch.setattr(blackjack, "new_shoe", lambda: ["8♠", "8♥", "A♦", "3♣", "K♠"] * 30)  # Rich in pairs.
    bettors, kinds, events = [table.mercedes, table.jane], set(), []
    for _ in range(150):
        at, who, amount = table.all(CardTable).get(), chance.choice(bettors), str(chance.randint(0, 9))
        tries = [
            ("bet", (made, who), {"side": chance.choice(["party", "foes"]), "amount": amount}),
            ("stake", (at, who), {"amount": amount}),
            ("deal", (at, at.step), {}),
            *[("play_hand", (at, at.step), {"move": move}) for move in ("hit", "stand", "double", "split", "split")],
        ]
        if chance.random() < 0.06:
            table.gm.post(*chance.choice([("run_bout", made, 0), ("settle_bout", made)]), all="")
            made = card(table, [], [])
        route, args, data = chance.choice(tries)
        if table.gm.post(route, *args, **data).status_code == 200:
            kinds.add(data.get("move", route))
            events.append(table.last_event.number)
            if chance.random() < 0.15:
                table.gm.undo()
                events.append(table.last_event.number)
            elif chance.random() < 0.3:
                table.gm.post("undo", chance.choice(events[-5:]))
            assert not breaches(table.campaign.pk)
        hands, bets = list(table.all(Hand)), list(table.all(Bet))
        settled_hands |= {hand.pk: hand.net or 0 for hand in hands}
        live = sum(bet.stake for bet in bets if bet.returned is None)
        live += sum(hand.stake for hand in hands if hand.net is None)
        won = sum(bet.returned - bet.stake for bet in bets if bet.returned is not None) + sum(settled_hands.values())
        assert sum(table.all(Character).party().values_list("purse", flat=True)) + live == 150 + won
    assert kinds >= {"bet", "stake", "deal", "hit", "double"}


def test_a_fighter_cannot_lengthen_their_own_odds_and_cancelling_ends_the_fight(table):
    made = card(table, [table.mercedes], [foe(table, "Ox")], "armed")
    table.player.do("bet", made, table.mercedes, side="party", amount="40")
    table.player.do("put_away", table.mercedes, table.mercedes.items.get())
    table.player.do("bet", made, table.mercedes, side="party", amount="40")
    assert len({bet.profit for bet in table.all(Bet)}) == 1
    table.gm.do("run_bout", made, 0)
    table.gm.do("settle_bout", made, winner="")
    assert (table.all(Bout).get().fight.over, table.mercedes.purse) == (True, 100)


def test_a_recap_tells_a_bout_without_its_blows(table, bout):
    table.gm.do("run_bout", bout, 0, all="")
    table.gm.do("recap")
    assert ("goes to" in table.all(Page).get().text, " hits " in table.all(Page).get().text) == (True, False)


def test_reach_and_initiative_count_in_a_bout_with_a_player_character(table):
    table.gm.do("run_bout", card(table, [table.mercedes], [foe(table, "Ox", "Pike")], kind="armed"), 0)
    page = text(table.player.read("fight", table.all(Bout).get().fight))
    assert "Mercedes (Sword) must close in first" in page
    assert "Initiative" in page
