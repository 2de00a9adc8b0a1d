"""Bouts that are secret, that change after they are priced, and whose true chance is what play does."""

import math
import random
import re

import pytest
from django.db import connection

from campaigns.action import acting
from campaigns.viewer import Viewer
from characters.models import Character, Weapon
from combat.models import Bet, Bout
from combat.ring import Ring, remembered_chance
from rulebook import arena, true_chance
from rulebook.clash import Side
from rulebook.house import House
from rulebook.melee import Combatant, Contest
from rulebook.reach import FISTS
from rulebook.skill_tests import Ability
from tests.crawling import crawl, steady, text
from tests.fighting import foe, griffon
from tests.test_gambling import card


def chances(table, bout):
    return re.findall(r"True chance ([<>]?\d+%)", text(table.gm.read("bout", bout)))


def ring_of(table, bout):
    table.campaign.refresh_from_db()
    return Ring(Viewer(table.campaign, table.gm.member), Bout.objects.get(pk=bout.pk))


def hand(table, character, weapon):
    """Give a weapon, and have its new owner ready it."""
    with acting(table.gm.member):
        item = character.items.create(campaign=table.campaign, weapon=table.named(Weapon, weapon), quantity=1)
    return table.gm.do("ready", character, item)


def players_pages(table):
    pages = [steady(page.html) for page in crawl(table.player, table.url("table"), 2)]
    return [text(page) for page in (*pages, table.tv.read("tv"))]


def test_a_bout_with_a_hidden_npc_changes_nothing_for_players_until_the_gm_opens_it(table):
    mask = foe(table, "Ox", hidden=True, alias="The Mask")
    before = players_pages(table)
    made = card(table, [mask], [], "armed")
    table.gm.do("cap_stakes", made, amount="5s")
    assert players_pages(table) == before
    assert table.player.get("bout", made).status_code == 404
    assert table.player.post("bet", made, table.mercedes, side="party", amount="1").status_code == 404
    assert "Open the bets first" in table.gm.refused("bet", made, table.mercedes, side="party", amount="1")
    assert "Open the bets first" in table.gm.refused("settle_bout", made, winner="party")
    generated = made.corners.get(side="foes").character
    assert generated.hidden

    table.gm.do("open_bets", made)
    assert f"The Mask against {generated.name}." in table.player.log()
    assert "Ox" not in table.player.log() + text(table.player.read("bout", made))
    assert "opened already" in table.gm.refused("open_bets", made)
    table.gm.undo()
    assert table.player.get("bout", made).status_code == 404


def test_any_bout_can_be_prepared_in_secret_and_discarded_untold(table):
    told = table.player.log()
    made = card(table, [table.mercedes], [], prepare="on")
    assert "Prepared in secret" in table.gm.read("bout", made)
    table.gm.do("settle_bout", made, winner="")
    assert not table.all(Bout).exists()
    table.gm.undo()
    assert (table.player.log(), table.all(Bout).get().is_secret) == (told, True)


@pytest.mark.parametrize("rivals", [1, 2])
@pytest.mark.parametrize("with_a_player", [True, False])
def test_swapping_the_corners_leaves_the_true_chance_alone(table, rivals, with_a_player):
    hero = table.mercedes if with_a_player else foe(table, "Hero")
    others = [foe(table, f"Ox {number}", "Pike", notches=1) for number in range(rivals)]
    straight, swapped = card(table, [hero], others, "armed"), card(table, others, [hero], "armed")
    assert chances(table, straight) == chances(table, swapped)[::-1] != []


def test_the_true_chance_counts_initiative_and_reach(table):
    """One hit decides. Of 96 throws Mercedes beats DV 12 in 48 and ties it in 15, which she wins if she engaged."""

    def chance_against(weapon):
        made = card(table, [foe(table, weapon, weapon, set_health=1)], [table.mercedes], "armed")
        return 1 - ring_of(table, made).true_chance().of_the_first

    with acting(table.gm.member):
        table.all(Character).filter(name="Mercedes").update(set_health=1)
    wins = [63 / 96, 48 / 96]
    assert chance_against("Sword") == pytest.approx(sum(wins) / 2)
    # A pike meets a sword 4 hexes off, and the sword hurts from 2: two wins to close, and a third to hit.
    assert chance_against("Pike") == pytest.approx(sum(win**3 for win in wins) / 2)


@pytest.mark.parametrize("sizes", [(1, 1), (1, 3), (2, 1), (2, 3)])
@pytest.mark.parametrize("players_in_both_corners", [False, True])
def test_the_true_chance_plays_a_bout_as_the_table_does(table, sizes, players_in_both_corners, monkeypatch):
    """Given the rolls of a real bout, the model uses up exactly those, and names the same winner."""
    if sum(sizes) % 2 == 0:
        table.gm.do("change_setting", "add_margin", value="on")
    heroes = [table.mercedes, table.add("Ada", {"Combatant (Strength)": 1}, "Spear", set_health=7)][: sizes[0]]
    rivals = [
        foe(table, weapon, weapon, notches=notches, set_health=health)
        for weapon, notches, health in [("Pike", 3, 9), ("Dagger", 1, 5), ("Sword", 3, 4)][: sizes[1]]
    ]
    if players_in_both_corners:
        rivals[-1] = table.add("Bo", {"Combatant (Strength)": 3}, "Pike", set_health=6)
    made = card(table, rivals, heroes, "armed", wagered=2)
    ring, leads, settle, teams = ring_of(table, made), [], Contest.settle, []

    def recorded(*args):
        outcome = settle(*args)
        leads.append(outcome.roll.total - outcome.against)
        return outcome

    monkeypatch.setattr(Contest, "settle", recorded)
    monkeypatch.setattr(true_chance, "_of_a_fight", lambda contenders, house, die: teams.extend(contenders))
    monkeypatch.setattr("combat.ring.remembered_chance", remembered_chance.__wrapped__)
    ring.true_chance()
    table.gm.do("run_bout", made, 0)
    fight = table.all(Bout).get().fight
    for round_ in range(1, 100):
        table.gm.do("resolve_all", fight, round_)
        if ring_of(table, made).loser():
            break
        table.gm.do("advance", fight, round_, 0)
    table.gm.do("end_fight", fight)

    model = true_chance.MaplessFight(teams, Side(fight.first), ring.house)
    party_wins = model.play(lambda odds: leads.pop(0), true_chance.MOST_STEPS) is Side.PARTY
    assert (party_wins, leads) == (table.all(Bout).get().winner == ring.partys_corner, [])


def test_a_player_character_in_the_second_corner_fights_on_the_partys_side_and_is_paid_for(table):
    made = card(table, [foe(table, "Ox", set_health=1)], [table.mercedes], "armed")
    table.other.do("bet", made, table.jane, side="foes", amount="10")
    table.gm.do("run_bout", made, 0)
    fight = table.all(Bout).get().fight
    assert fight.fighters.get(side="party").character == table.mercedes
    table.player.do("roll_clash", fight, 1, fight.fighters.first(), real_dice=12)
    assert "goes to Mercedes. Jane wins" in table.gm.do("end_fight", fight)


def test_with_players_in_both_corners_neither_is_listed_as_a_foe(table):
    table.gm.do("run_bout", card(table, [table.mercedes], [table.jane]), 0)
    page = text(table.other.read("fight", table.all(Bout).get().fight))
    assert re.search(r"The other side\s+Jane", page)
    assert "The foes" not in page


@pytest.mark.parametrize("kind", ["armed", "death"])
def test_a_creature_felled_by_its_top_injury_loses_the_bout(table, kind):
    made = card(table, [table.mercedes], [griffon(table)], kind, wagered=2)
    table.gm.do("open_bets", made)
    table.other.do("bet", made, table.jane, side="party", amount="10")
    table.gm.do("run_bout", made, 0)
    fight = table.all(Bout).get().fight
    hub, beast = fight.fighters.all()
    table.gm.do("set_closed", fight, hub, foe=beast, closed="on")
    table.gm.do("rule_fighter", fight, hub, side="party", arrives=1, flanked="none", maneuver=3, exposed=0)
    told = table.gm.do("roll_clash", fight, 1, hub, real_dice=13, aim=f"{beast.pk}-0-0", set_damage=10)
    assert "an injury, and falls unconscious" in told
    assert "The bout is decided" in table.gm.read("fight", fight)
    assert "Jane wins" in table.gm.do("end_fight", fight)


def test_the_gm_is_warned_when_a_fighter_changes_weapon_after_the_bets_close(table):
    made = card(table, [table.jane], [foe(table, "Ox")], "armed")
    assert chances(table, made) == ["0%", "100%"]
    assert "⚠" not in table.gm.do("run_bout", made, 0)
    warning = r"Jane was priced with .*Bow \(damage \d, range \d+\), but has .*Sword"
    assert re.search(warning, hand(table, table.jane, "Sword"))
    for page in (("bout", made), ("fight", table.all(Bout).get().fight)):
        assert re.search(warning, text(table.gm.read(*page)))
        assert "was priced" not in table.other.read(*page)


def test_a_change_before_the_bets_close_moves_the_true_chance_and_can_be_priced_again(table):
    made = card(table, [table.jane], [foe(table, "Ox")], "armed")
    assert "as they were priced" in table.gm.refused("price_again", made)
    table.player.do("bet", made, table.mercedes, side="party", amount="40")
    hand(table, table.jane, "Dagger")
    assert chances(table, made)[0] != "0%"
    table.gm.do("price_again", made)
    table.player.do("bet", made, table.mercedes, side="party", amount="40")
    assert len({bet.profit for bet in table.all(Bet)}) == 2
    assert "was priced" not in table.gm.read("bout", made)
    table.gm.do("set_track", table.character("Ox"), table.skill("Athlete"), notches=3, tallies=0)
    assert "Ox was priced with health 2, but has health 4" in table.gm.do("run_bout", made, 0)


def test_a_long_bout_is_simulated_once_and_never_in_an_action(table, monkeypatch):
    giants = [foe(table, f"Giant {number}", set_health=200, max_injuries=30) for number in range(4)]
    simulations, simulate, outside = [], true_chance._winners_between_npcs, len(connection.atomic_blocks)

    def counted(*args):
        simulations.append(len(connection.atomic_blocks))
        return simulate(*args)

    monkeypatch.setattr(true_chance, "_winners_between_npcs", counted)
    remembered_chance.cache_clear()
    made = card(table, giants[:2], giants[2:], "death")
    for _ in range(2):
        assert "simulated" in table.gm.read("bout", made)
        table.player.do("bet", made, table.mercedes, side="party", amount="1")
    assert simulations == [outside]


def test_counting_blows_in_bulk_gives_the_chance_that_single_blows_do(monkeypatch):
    fighter = Combatant(0, Side.PARTY, Ability(3, 3), FISTS, 0, is_players=False)
    first, second = ([true_chance.Contender(fighter, endurance, endurance)] for endurance in (1000, 970))
    monkeypatch.setattr(arena, "MOST_STATES", 0)
    dice = random.Random(0)
    chance = true_chance.true_chance(first, second, House(), lambda sides: dice.randint(1, sides))
    # The first wins if at least 970 of 1,969 fair tosses go its way.
    exact = sum(math.comb(1969, won) for won in range(970, 1970)) / 2**1969
    assert chance.bouts_simulated > 1000
    assert chance.of_the_first == pytest.approx(exact, abs=chance.margin / 100)


def test_running_it_all_stops_at_a_bound_and_counts_a_rank_gained_on_the_way(table, monkeypatch):
    monkeypatch.setattr("combat.actions.bouts.MOST_BLOWS_AT_ONCE", 2)
    ox, rat = (foe(table, name, notches=2, set_health=50) for name in ("Ox", "Rat"))
    with acting(table.gm.member):
        ox.tracks.update(tallies=2)
    made, pools, settle = card(table, [ox], [rat]), [], Contest.settle

    def recorded(rolls, *args):
        pools.append(str(rolls.roller.ability.rank.pool))
        return settle(rolls, *args)

    monkeypatch.setattr(Contest, "settle", recorded)
    assert "2 blows have not decided it" in table.gm.do("run_bout", made, 0, all="", real_dice=10)
    assert pools == ["1d6+1d4", "1d6+2d4"]


def test_a_bout_that_nobody_can_win_has_no_true_chance(table, monkeypatch):
    monkeypatch.setattr(true_chance, "MOST_STEPS", 5000)
    made = card(table, [table.jane], [foe(table, "Archer", "Bow")], "armed")
    assert "would hardly ever end" in table.gm.read("bout", made)


def test_a_bout_too_big_for_a_fight_is_refused_when_made(table):
    with acting(table.gm.member):
        crowd = Character.objects.bulk_create(
            Character(campaign=table.campaign, name=f"Extra {number}", is_npc=True) for number in range(79)
        )
    reason = table.gm.refused("make_card", kind="skin", first=[table.mercedes, *crowd[:39]], second=crowd[39:])
    assert "at most 60 fighters. This one has 80" in reason


def test_the_tv_shows_a_bout_that_has_lost_a_corner(table):
    made = card(table, [foe(table, "Ox")], [foe(table, "Rat")], "armed")
    with acting(table.gm.member):
        table.character("Rat").delete()
    assert made.name in table.tv.read("tv")
