"""Bouts that are secret, that change after they are priced, and whose true chance is what play does."""

import math
import random
import re

import pytest
from django.db import connection

from campaigns.log.action import acting
from campaigns.models import Line
from campaigns.viewer import Viewer
from characters.models import Character, Weapon
from combat.models import Bet, Bout
from combat.queries.bout_state import BoutState, remembered_chance
from rulebook import arena, true_chance
from rulebook.clash import Side
from rulebook.house import House
from rulebook.melee import Combatant, Contest
from rulebook.reach import FISTS
from rulebook.skill_tests import Ability
from tests.support.crawling import crawl, steady, text
from tests.support.fighting import foe, griffon
from tests.support.gambling import card


def chances(cast, bout):
    return re.findall(r"True chance ([<>]?\d+%)", text(cast.gm.read("bout", bout)))


def state_of(cast, bout):
    cast.campaign.refresh_from_db()
    return BoutState(Viewer(cast.campaign, cast.gm.member), Bout.objects.get(pk=bout.pk))


def hand(cast, character, weapon):
    """Give a weapon, and have its new owner ready it."""
    with acting(cast.gm.member):
        item = character.items.create(campaign=cast.campaign, weapon=cast.named(Weapon, weapon), quantity=1)
    return cast.gm.do("ready", character, item)


def players_pages(cast):
    pages = [steady(page.html) for page in crawl(cast.player, cast.url("dashboard"), 2)]
    return [text(page) for page in (*pages, cast.tv.read("tv"))]


def test_a_bout_with_a_hidden_npc_changes_nothing_for_players_until_the_gm_opens_it(cast):
    mask = foe(cast, "Ox", hidden=True, alias="The Mask")
    before = players_pages(cast)
    made = card(cast, [mask], [], "armed")
    cast.gm.do("cap_stakes", made, amount="5s")
    assert players_pages(cast) == before
    assert cast.player.get("bout", made).status_code == 404
    assert cast.player.post("bet", made, cast.mercedes, side="party", amount="1").status_code == 404
    assert "Open the bets first" in cast.gm.refused("bet", made, cast.mercedes, side="party", amount="1")
    assert "Open the bets first" in cast.gm.refused("settle_bout", made, winner="party")
    generated = made.corners.get(side="foes").character
    assert generated.hidden

    cast.gm.do("open_bets", made)
    assert f"The Mask against {generated.name}." in cast.player.log()
    assert "Ox" not in cast.player.log() + text(cast.player.read("bout", made))
    assert "opened already" in cast.gm.refused("open_bets", made)
    cast.gm.undo()
    assert cast.player.get("bout", made).status_code == 404


def test_any_bout_can_be_prepared_in_secret_and_discarded_untold(cast):
    told = cast.player.log()
    made = card(cast, [cast.mercedes], [], prepare="on")
    assert "Prepared in secret" in cast.gm.read("bout", made)
    cast.gm.do("settle_bout", made, winner="")
    assert not cast.all(Bout).exists()
    cast.gm.undo()
    assert (cast.player.log(), cast.all(Bout).get().is_secret) == (told, True)


@pytest.mark.parametrize("rivals", [1, 2])
@pytest.mark.parametrize("with_a_player", [True, False])
def test_swapping_the_corners_leaves_the_true_chance_alone(cast, rivals, with_a_player):
    hero = cast.mercedes if with_a_player else foe(cast, "Hero")
    others = [foe(cast, f"Ox {number}", "Pike", notches=1) for number in range(rivals)]
    straight, swapped = card(cast, [hero], others, "armed"), card(cast, others, [hero], "armed")
    assert chances(cast, straight) == chances(cast, swapped)[::-1] != []


def test_the_true_chance_counts_initiative_and_reach(cast):
    """One hit decides. Of 96 throws Mercedes beats DV 12 in 48 and ties it in 15, which she wins if she engaged."""

    def chance_against(weapon):
        made = card(cast, [foe(cast, weapon, weapon, set_health=1)], [cast.mercedes], "armed")
        return 1 - state_of(cast, made).true_chance().of_the_first

    with acting(cast.gm.member):
        cast.all(Character).filter(name="Mercedes").update(set_health=1)
    wins = [63 / 96, 48 / 96]
    assert chance_against("Sword") == pytest.approx(sum(wins) / 2)
    # A pike meets a sword 4 hexes off, and the sword hurts from 2: two wins to close, and a third to hit.
    assert chance_against("Pike") == pytest.approx(sum(win**3 for win in wins) / 2)


@pytest.mark.parametrize("sizes", [(1, 1), (1, 3), (2, 1), (2, 3)])
@pytest.mark.parametrize("players_in_both_corners", [False, True])
def test_the_true_chance_plays_a_bout_as_the_table_does(cast, sizes, players_in_both_corners, monkeypatch):
    """Given the rolls of a real bout, the model uses up exactly those, and names the same winner."""
    if sum(sizes) % 2 == 0:
        cast.gm.do("change_setting", "add_margin", value="on")
    heroes = [cast.mercedes, cast.add("Ada", {"Combatant (Strength)": 1}, "Spear", set_health=7)][: sizes[0]]
    rivals = [
        foe(cast, weapon, weapon, notches=notches, set_health=health)
        for weapon, notches, health in [("Pike", 3, 9), ("Dagger", 1, 5), ("Sword", 3, 4)][: sizes[1]]
    ]
    if players_in_both_corners:
        rivals[-1] = cast.add("Bo", {"Combatant (Strength)": 3}, "Pike", set_health=6)
    made = card(cast, rivals, heroes, "armed", wagered=2)
    bout_state, leads, settle, teams = state_of(cast, made), [], Contest.settle, []

    def recorded(*args):
        outcome = settle(*args)
        leads.append(outcome.roll.total - outcome.against)
        return outcome

    monkeypatch.setattr(Contest, "settle", recorded)
    monkeypatch.setattr(true_chance, "_of_a_fight", lambda contenders, house, die: teams.extend(contenders))
    monkeypatch.setattr("combat.queries.bout_state.remembered_chance", remembered_chance.__wrapped__)
    bout_state.true_chance()
    cast.gm.do("run_bout", made, 0)
    fight = cast.all(Bout).get().fight
    for round_ in range(1, 100):
        cast.gm.do("resolve_all", fight, round_)
        if state_of(cast, made).loser():
            break
        cast.gm.do("advance", fight, round_, 0)
    cast.gm.do("end_fight", fight)

    monkeypatch.setattr(Contest, "lead", lambda contest, die: leads.pop(0))
    party_wins = true_chance.as_a_fight(teams, Side(fight.first), bout_state.house).play(None).winner is Side.PARTY
    assert (party_wins, leads) == (cast.all(Bout).get().winner == bout_state.partys_corner, [])


def test_a_player_character_in_the_second_corner_fights_on_the_partys_side_and_is_paid_for(cast):
    made = card(cast, [foe(cast, "Ox", set_health=1)], [cast.mercedes], "armed")
    cast.other.do("bet", made, cast.jane, side="foes", amount="10")
    cast.gm.do("run_bout", made, 0)
    fight = cast.all(Bout).get().fight
    assert fight.fighters.get(side="party").character == cast.mercedes
    cast.player.do("roll_clash", fight, 1, fight.fighters.first(), real_dice=12)
    assert "goes to Mercedes. Jane wins" in cast.gm.do("end_fight", fight)


def test_with_players_in_both_corners_neither_is_listed_as_a_foe(cast):
    cast.gm.do("run_bout", card(cast, [cast.mercedes], [cast.jane]), 0)
    page = text(cast.other.read("fight", cast.all(Bout).get().fight))
    assert re.search(r"The other side\s+Jane", page)
    assert "The foes" not in page


@pytest.mark.parametrize("kind", ["armed", "death"])
def test_a_creature_felled_by_its_top_injury_loses_the_bout(cast, kind):
    made = card(cast, [cast.mercedes], [griffon(cast)], kind, wagered=2)
    cast.gm.do("open_bets", made)
    cast.other.do("bet", made, cast.jane, side="party", amount="10")
    cast.gm.do("run_bout", made, 0)
    fight = cast.all(Bout).get().fight
    hub, beast = fight.fighters.all()
    cast.gm.do("set_closed", fight, hub, foe=beast, closed="on")
    cast.gm.do("rule_fighter", fight, hub, side="party", arrives=1, flanked="none", maneuver=3, exposed=0)
    told = cast.gm.do("roll_clash", fight, 1, hub, real_dice=13, aim=f"{beast.pk}-0-0", set_damage=10)
    assert "an injury (Head), and falls unconscious" in told
    assert "The bout is decided" in cast.gm.read("fight", fight)
    assert "Jane wins" in cast.gm.do("end_fight", fight)


def test_the_gm_is_warned_when_a_fighter_changes_weapon_after_the_bets_close(cast):
    made = card(cast, [cast.jane], [foe(cast, "Ox")], "armed")
    assert chances(cast, made) == ["0%", "100%"]
    assert "⚠" not in cast.gm.do("run_bout", made, 0)
    warning = r"Jane was priced with .*Bow \(damage \d, range \d+\), but has .*Sword"
    assert re.search(warning, hand(cast, cast.jane, "Sword"))
    for page in (("bout", made), ("fight", cast.all(Bout).get().fight)):
        assert re.search(warning, text(cast.gm.read(*page)))
        assert "was priced" not in cast.other.read(*page)


def test_a_change_before_the_bets_close_moves_the_true_chance_and_can_be_priced_again(cast):
    made = card(cast, [cast.jane], [foe(cast, "Ox")], "armed")
    assert "as they were priced" in cast.gm.refused("price_again", made)
    cast.player.do("bet", made, cast.mercedes, side="party", amount="40")
    hand(cast, cast.jane, "Dagger")
    assert chances(cast, made)[0] != "0%"
    cast.gm.do("price_again", made)
    cast.player.do("bet", made, cast.mercedes, side="party", amount="40")
    assert len({bet.profit for bet in cast.all(Bet)}) == 2
    assert "was priced" not in cast.gm.read("bout", made)
    cast.gm.do("set_track", cast.character("Ox"), cast.skill("Athlete"), notches=3, tallies=0)
    assert "Ox was priced with health 2, but has health 4" in cast.gm.do("run_bout", made, 0)


def test_a_long_bout_is_simulated_once_and_never_in_an_action(cast, monkeypatch):
    giants = [foe(cast, f"Giant {number}", set_health=200, max_injuries=30) for number in range(4)]
    simulations, simulate, outside = [], true_chance._winners_between_npcs, len(connection.atomic_blocks)

    def counted(*args):
        simulations.append(len(connection.atomic_blocks))
        return simulate(*args)

    monkeypatch.setattr(true_chance, "_winners_between_npcs", counted)
    remembered_chance.cache_clear()
    made = card(cast, giants[:2], giants[2:], "death")
    for _ in range(2):
        assert "simulated" in cast.gm.read("bout", made)
        cast.player.do("bet", made, cast.mercedes, side="party", amount="1")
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


def test_running_it_all_stops_at_a_bound_and_counts_a_rank_gained_on_the_way(cast, monkeypatch):
    monkeypatch.setattr("combat.actions.bouts.MOST_BLOWS_AT_ONCE", 2)
    ox, rat = (foe(cast, name, notches=2, set_health=50) for name in ("Ox", "Rat"))
    with acting(cast.gm.member):
        ox.tracks.update(tallies=2)
    made, pools, settle = card(cast, [ox], [rat]), [], Contest.settle

    def recorded(rolls, *args):
        pools.append(str(rolls.roller.ability.rank.pool))
        return settle(rolls, *args)

    monkeypatch.setattr(Contest, "settle", recorded)
    assert "2 blows have not decided it" in cast.gm.do("run_bout", made, 0, all="", real_dice=10)
    assert pools == ["1d6+1d4", "1d6+2d4"]


def test_a_bout_that_nobody_can_win_has_no_true_chance(cast, monkeypatch):
    monkeypatch.setattr(true_chance, "MOST_CLASHES", 500)
    made = card(cast, [cast.jane], [foe(cast, "Archer", "Bow")], "armed")
    assert "would hardly ever end" in cast.gm.read("bout", made)


def test_a_bout_too_big_for_a_fight_is_refused_when_made(cast):
    with acting(cast.gm.member):
        crowd = Character.objects.bulk_create(
            Character(campaign=cast.campaign, name=f"Extra {number}", is_npc=True) for number in range(79)
        )
    reason = cast.gm.refused("make_card", kind="skin", first=[cast.mercedes, *crowd[:39]], second=crowd[39:])
    assert "at most 60 fighters. This one has 80" in reason


def test_the_tv_shows_a_bout_that_has_lost_a_corner(cast):
    made = card(cast, [foe(cast, "Ox")], [foe(cast, "Rat")], "armed")
    with acting(cast.gm.member):
        cast.character("Rat").delete()
    assert made.name in cast.tv.read("tv")


def test_only_the_gm_is_shown_the_dice_of_a_blow_between_npcs(cast):
    made = card(cast, [foe(cast, "Ox", set_health=9)], [foe(cast, "Rat", set_health=9)])
    cast.gm.do("run_bout", made, 0, real_dice=5, rival_dice=9)
    (shown,) = [line.roll for line in Line.objects.seen_by(cast.gm.member) if line.roll]
    assert (shown.who, shown.dice_total, shown.total - shown.against, shown.outcome) == ("Rat", 9, 4, "Hit")
    assert "Rat hits Ox" in cast.player.log()
    assert not [line for line in Line.objects.seen_by(cast.player.member) if line.roll]


def test_the_odds_that_players_see_are_those_of_the_payouts(cast):
    made = card(cast, [foe(cast, "Ox", notches=6)], [foe(cast, "Rat", notches=1)])
    favourite, outsider = map(int, re.findall(r"The odds (\d+)%", text(cast.player.read("bout", made))))
    assert favourite + outsider == 100
    assert state_of(cast, made).profit(Side.FOES, 100) == pytest.approx(100 * favourite / outsider, rel=0.03)


def test_the_list_of_bouts_names_each_fighter_as_the_reader_knows_them(cast):
    made = card(cast, [foe(cast, "Ox", hidden=True, alias="The Mask")], [cast.mercedes])
    cast.gm.do("open_bets", made)
    assert "Ox against Mercedes" in cast.gm.read("games")
    assert "The Mask against Mercedes" in cast.player.read("games")
