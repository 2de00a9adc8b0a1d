import random

import pytest

from campaigns.log.invariants import breaches
from characters.models import Character
from cities.models import Block, CardTable, Hand, Neighborhood
from combat.models import Bet, Bout
from journal.models import Page
from rulebook import blackjack
from tests.support.crawling import crawl, steady, text, visit
from tests.support.depth import seeds
from tests.support.fighting import foe
from tests.support.gambling import card, play, rig
from tests.support.racing import at_once


@pytest.fixture
def bout(cast):
    """The skin fight of the worked case: combat numbers 4 and 2."""
    fighters = [
        foe(cast, name, notches=n, set_health=4, strength=aptitude, dexterity=1, mindfulness=1)
        for name, n, aptitude in (("Ox", 4, 4), ("Rat", 1, 2))
    ]
    return card(cast, fighters[:1], fighters[1:])


def test_players_see_numbers_and_payouts_and_only_the_gm_the_working_and_the_chance(cast, bout):
    player, gm = text(cast.player.read("bout", bout)), text(cast.gm.read("bout", bout))
    assert all(words in player for words in ("Combat number 4.00", "1s wins 5b", "1s wins 2s"))
    assert not any(words in player for words in ("True chance", "aptitude"))
    assert all(words in gm for words in ("True chance", "exact", "4 notches × aptitude 4"))


def test_a_bet_leaves_the_purse_locks_its_odds_and_pays(cast, bout):
    cast.player.do("bet", bout, cast.mercedes, side="party", amount="1s")
    cast.gm.do("bet", bout, cast.jane, side="foes", amount="1s")
    assert cast.other.post("bet", bout, cast.mercedes, side="foes", amount="1").status_code == 404
    assert (cast.mercedes.purse, cast.jane.purse) == (90, 40)
    cast.gm.do("set_track", cast.character("Rat"), cast.skill("Combatant (Strength)"), notches=2, tallies=0)
    for blow in range(4):
        told = cast.gm.do("run_bout", bout, blow, real_dice=12, rival_dice=3)
        assert "closed" in cast.player.refused("bet", bout, cast.mercedes, side="party", amount="1")
    assert "goes to Ox. Mercedes wins 5b. Jane loses 1s." in told
    assert (cast.mercedes.purse, cast.jane.purse) == (105, 40)


def test_the_cap_counts_all_of_a_bettors_stakes_and_cancelling_refunds_them(cast, bout):
    cast.gm.do("cap_stakes", bout, amount="3s")
    for side in ("party", "foes"):
        cast.player.do("bet", bout, cast.mercedes, side=side, amount="12")
    assert "has staked 2s 4b" in cast.player.refused("bet", bout, cast.mercedes, side="foes", amount="7")
    cast.gm.do("settle_bout", bout, winner="")
    assert cast.mercedes.purse == 100
    assert "already cancelled" in cast.gm.refused("settle_bout", bout, winner="foes")


@pytest.mark.parametrize(
    ("kind", "size", "injuries"), [("skin", 1, {1}), ("armed", 1, {2}), ("armed", 3, {2}), ("death", 2, {2, 3})]
)
def test_a_generated_bout_always_ends_at_the_wagered_injury(cast, kind, size, injuries):
    cast.gm.do("change_setting", "least_damage", value=0)
    for _ in range(4):
        made = card(cast, [], [], kind, size=size, wagered=2)
        assert ("simulated" in cast.gm.read("bout", made)) is (size > 1)
        cast.gm.do("run_bout", made, 0, all="")
        made.refresh_from_db()
        losers = [corner.character for corner in made.corners.exclude(side=made.winner)]
        assert made.stage == "settled"
        assert max(len(loser.injury_list) for loser in losers) in injuries
        assert kind == "death" or any(loser.damage == 0 and loser.injury_list for loser in losers)


def test_a_bout_with_a_player_character_is_a_fight_whose_result_settles_the_bets(cast):
    made = card(cast, [cast.mercedes], [foe(cast, "Ox", armour="Plate", hidden=True, alias="The Mask")])
    cast.gm.do("open_bets", made)
    cast.other.do("bet", made, cast.jane, side="party", amount="10")
    cast.gm.do("run_bout", made, 0)
    fight = cast.all(Bout).get().fight
    hub = fight.fighters.first()
    assert "If you win The Mask takes 1 " in text(cast.player.read("fight", fight))
    for round_ in (1, 2):
        cast.player.do("roll_clash", fight, round_, hub, real_dice=12)
        cast.gm.do("advance", fight, round_, 0)
    assert "The bout is decided" in cast.gm.read("fight", fight)
    assert "Jane wins" in cast.gm.do("end_fight", fight)
    assert "Ox" not in cast.other.log() + text(cast.other.read("bout", made))


def test_two_bets_sent_at_once_cannot_overdraw_a_purse(live, server):
    made = card(live, [], [])
    url = live.url("bet", made, live.jane)
    statuses = at_once(
        server, [(url, who, {"side": "foes", "amount": "40", "key": n}) for n, who in enumerate((live.gm, live.other))]
    )
    assert (sorted(statuses), live.jane.purse) == ([200, 422], 10)


def test_the_arena_is_reached_from_its_block(cast):
    cast.gm.do("reveal_place", "neighborhood", cast.named(Neighborhood, "The Bastion"))
    form = visit(cast.gm, f"{cast.url('games')}?block={cast.named(Block, 'The Sand Ring').pk}").form("make_card")
    assert "Skin fight at The Sand Ring" in cast.gm.do("make_card", kind="skin", **form.values)


@pytest.fixture
def blackjack_table(cast):
    cast.gm.do("open_table")
    return cast.all(CardTable).get()


def test_a_round_with_a_split_a_double_and_the_gm_standing_in(cast, blackjack_table, monkeypatch):
    rig(monkeypatch, "A A  10 9  6 10  K 8 2  2")
    cast.player.do("stake", blackjack_table, cast.mercedes, amount="10")
    cast.other.do("stake", blackjack_table, cast.jane, amount="5")
    play(cast.other, "deal")
    assert "not your turn" in cast.other.refused("play_hand", blackjack_table, 1, move="stand")
    play(cast.player, "split")
    assert "already moved on" in cast.gm.refused("play_hand", blackjack_table, 1, move="hit")
    assert "cannot split" in cast.player.refused("play_hand", blackjack_table, 2, move="split")
    play(cast.player, "double")
    assert "Finish the round" in cast.gm.refused("close_table", blackjack_table)
    assert "(18). Mercedes wins 1s. Mercedes wins 2s. Jane wins 5b." in play(cast.gm, "stand")
    assert (cast.mercedes.purse, cast.jane.purse) == (130, 55)


def offered(someone, cards):
    return [
        form.values["amount"]
        for form in visit(someone, someone.cast.url("card_table", cards)).forms
        if "amount" in form.values
    ]


@pytest.mark.parametrize("moves", [["double"], ["split", "double", "double"]])
def test_the_last_round_and_your_own_stake_stay_while_others_stake_again(cast, blackjack_table, monkeypatch, moves):
    rig(monkeypatch, "5 5  10 9  10 8" + " 2" * 12)
    cast.player.do("stake", blackjack_table, cast.mercedes, amount="7")
    cast.other.do("stake", blackjack_table, cast.jane, amount="5")
    play(cast.gm, "deal", *moves, "stand")
    cast.other.do("stake", blackjack_table, cast.jane, amount="3")
    assert offered(cast.gm, blackjack_table) == [["3b"], ["7b"]]
    assert offered(cast.player, blackjack_table) == [["7b"]]
    for page in (cast.player.read("card_table", blackjack_table), cast.tv.read("tv")):
        assert all(words in text(page) for words in ("Dealer · 18", "Mercedes · 1s 4b", "next round: Jane 3b."))
    assert "Stake first" in cast.player.refused("deal", blackjack_table, cast.all(CardTable).get().step)
    play(cast.other, "deal")
    assert [(hand.character.name, hand.stake) for hand in cast.all(Hand)] == [("Jane", 3)]


def test_the_unconscious_neither_stake_nor_bet_but_get_their_stake_back(cast, blackjack_table, bout):
    cast.player.do("stake", blackjack_table, cast.mercedes, amount="7")
    cast.gm.do("hurt", cast.mercedes, damage=8)
    assert "is unconscious" in cast.player.refused("stake", blackjack_table, cast.mercedes, amount="8")
    assert "is unconscious" in cast.player.refused("bet", bout, cast.mercedes, side="party", amount="1")
    cast.player.do("stake", blackjack_table, cast.mercedes, amount="0")
    assert cast.mercedes.purse == 100


def test_the_dealer_checks_for_a_natural(cast, blackjack_table, monkeypatch):
    rig(monkeypatch, "5 6  A K")
    cast.player.do("stake", blackjack_table, cast.mercedes, amount="10")
    assert "Mercedes loses 1s" in play(cast.player, "deal")


def test_the_hole_card_and_the_shoe_never_reach_a_player(cast, blackjack_table, monkeypatch):
    cast.player.do("stake", blackjack_table, cast.mercedes, amount="10")
    rig(monkeypatch, "5 6  9 Q")
    play(cast.player, "deal")
    pages = [steady(page.html) for page in crawl(cast.player, cast.url("dashboard"))]
    assert any("9♣" in page for page in pages)
    assert not any("Q♣" in page or "♥" in page for page in pages)


def test_results_from_real_cards(cast):
    cast.gm.do("casino_results", **{f"net{cast.mercedes.pk}": "+3s 4b", f"net{cast.jane.pk}": "-12"})
    assert (cast.mercedes.purse, cast.jane.purse) == (134, 38)
    assert "short" in cast.gm.refused("casino_results", **{f"net{cast.mercedes.pk}": "1", f"net{cast.jane.pk}": "-39"})


@pytest.mark.parametrize("seed", seeds())
def test_every_coin_is_accounted_for(cast, blackjack_table, seed, monkeypatch):
    """Purses and live stakes always add up to the start plus what settled bets and hands say that the house paid."""
    chance, made, settled_hands = random.Random(seed), card(cast, [], []), {}
    monkeypatch.setattr("campaigns.log.action.chance", chance)
    monkeypatch.setattr(blackjack, "new_shoe", lambda: ["8♠", "8♥", "A♦", "3♣", "K♠"] * 30)  # Rich in pairs.
    bettors, kinds, events = [cast.mercedes, cast.jane], set(), []
    for _ in range(150):
        at, who, amount = cast.all(CardTable).get(), chance.choice(bettors), str(chance.randint(0, 9))
        tries = [
            ("bet", (made, who), {"side": chance.choice(["party", "foes"]), "amount": amount}),
            ("stake", (at, who), {"amount": amount}),
            ("deal", (at, at.step), {}),
            *[("play_hand", (at, at.step), {"move": move}) for move in ("hit", "stand", "double", "split", "split")],
        ]
        if chance.random() < 0.06:
            cast.gm.post(*chance.choice([("run_bout", made, 0), ("settle_bout", made)]), all="")
            made = card(cast, [], [])
        route, args, data = chance.choice(tries)
        if cast.gm.post(route, *args, **data).status_code == 200:
            kinds.add(data.get("move", route))
            events.append(cast.last_event.number)
            if chance.random() < 0.15:
                cast.gm.undo()
                events.append(cast.last_event.number)
            elif chance.random() < 0.3:
                cast.gm.post("undo", chance.choice(events[-5:]))
            assert not breaches(cast.campaign.pk)
        hands, bets = list(cast.all(Hand)), list(cast.all(Bet))
        settled_hands |= {hand.pk: hand.net or 0 for hand in hands}
        live = sum(bet.stake for bet in bets if bet.returned is None)
        live += sum(hand.stake for hand in hands if hand.net is None)
        won = sum(bet.returned - bet.stake for bet in bets if bet.returned is not None) + sum(settled_hands.values())
        assert sum(cast.all(Character).party().values_list("purse", flat=True)) + live == 150 + won
    assert kinds >= {"bet", "stake", "deal", "hit", "double"}


def test_a_fighter_cannot_lengthen_their_own_odds_and_cancelling_ends_the_fight(cast):
    made = card(cast, [cast.mercedes], [foe(cast, "Ox")], "armed")
    cast.player.do("bet", made, cast.mercedes, side="party", amount="40")
    cast.player.do("put_away", cast.mercedes, cast.mercedes.items.get())
    cast.player.do("bet", made, cast.mercedes, side="party", amount="40")
    assert len({bet.profit for bet in cast.all(Bet)}) == 1
    cast.gm.do("run_bout", made, 0)
    cast.gm.do("settle_bout", made, winner="")
    assert (cast.all(Bout).get().fight.over, cast.mercedes.purse) == (True, 100)


def test_a_recap_tells_a_bout_without_its_blows(cast, bout):
    cast.gm.do("run_bout", bout, 0, all="")
    cast.gm.do("recap")
    recap = cast.all(Page).get().text
    assert (" beat " in recap or " lost to " in recap, " hits " in recap) == (True, False)


def test_reach_and_initiative_count_in_a_bout_with_a_player_character(cast):
    cast.gm.do("run_bout", card(cast, [cast.mercedes], [foe(cast, "Ox", "Pike")], kind="armed"), 0)
    page = text(cast.player.read("fight", cast.all(Bout).get().fight))
    assert "Mercedes (Sword) must close in first" in page
    assert "Initiative" in page
