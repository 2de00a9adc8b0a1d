"""Orders to a whole side and to a squad, and what each viewer knows of a squad."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.log.action import acting
from characters.actions import gear
from characters.models import Item, Squad, Weapon
from combat.actions import placing
from combat.models import Fight
from combat.queries.fight_state import FightState
from rulebook.hexes import Hex
from tests.support.cast import snapshot
from tests.support.crawling import text
from tests.support.fighting import Battle, foe
from tests.support.squads_in_fights import assassins, spears, squad_of

PLACES = {"Mercedes": (-2, 0), "Ada": (-4, 0), "Bo": (-4, 1), "Cy": (-5, 2), "Ox": (3, 0), "Rat": (3, 1), "Eel": (2, 2)}
SPEARS, ASSASSINS = ("Ada", "Bo", "Cy"), ("Ox", "Rat", "Eel")
NOBODY_NEW = {"count": 1, "kind_count": 1, "rank": "Novice"}


@pytest.fixture
def battle(cast):
    return Battle(cast, [cast.mercedes, *spears(cast)], assassins(cast), **PLACES)


def turn(battle):
    return battle, battle.fight.round, battle.fight.phase


def attackers(battle):
    return {link.attacker.character.name for link in battle.fight.engagements.all()}


def farthest_from(battle, names, there):
    return max(battle[name].hex.distance(Hex(*there)) for name in names)


def test_a_side_is_played_as_one_undo_and_only_in_its_turn(cast, battle):
    assert "anything left to do" in cast.gm.refused("advance_side", *turn(battle), side="foes")
    partys_turn = turn(battle)
    battle.advance()
    assert "moved on" in cast.gm.refused("advance_side", *partys_turn, side="foes")
    assert "3 foes" in cast.gm.read("fight", battle)
    before = snapshot()

    assert cast.gm.do("advance_side", *turn(battle), side="foes").startswith("The GM sends in Ox, Rat and Eel.")
    assert "Rat" not in cast.player.log()
    assert attackers(battle) == set(ASSASSINS)
    assert "Advance and engage" not in cast.gm.read("fight", battle)
    assert "anything left to do" in cast.gm.refused("advance_side", *turn(battle), side="foes")
    cast.gm.undo()
    assert snapshot() == before


def test_a_side_leaves_out_the_unseen_and_the_latecomers(cast, battle):
    cast.gm.do("rule_fighter", battle, battle["Rat"], hidden="on")
    cast.gm.do("rule_fighter", battle, battle["Eel"], arrives=2)
    battle.advance()
    cast.gm.do("advance_side", *turn(battle), side="foes")
    assert attackers(battle) == {"Ox"}
    assert [battle[name].hex for name in ("Rat", "Eel")] == [PLACES["Rat"], PLACES["Eel"]]


def test_a_foe_whom_the_gm_has_moved_stays_there_and_attacks_if_it_can(cast, battle):
    battle.advance()
    cast.gm.do("move", battle, battle["Ox"], q=0, r=0)
    cast.gm.do("move", battle, battle["Rat"], q=4, r=1)
    cast.gm.do("advance_side", *turn(battle), side="foes")
    assert attackers(battle) == {"Ox", "Eel"}
    assert battle["Rat"].hex == (4, 1)


def test_the_partys_side_leaves_out_player_characters_and_retainers_whom_their_player_has_moved(cast, battle):
    cast.player.do("move", battle, battle["Cy"], q=-6, r=2)
    cast.gm.do("advance_side", *turn(battle), side="party")
    assert attackers(battle) == {"Ada", "Bo"}
    assert (battle["Mercedes"].hex, battle["Cy"].hex) == ((-2, 0), (-6, 2))


def test_without_a_map_either_side_is_played_and_only_by_the_gm(cast):
    battle = Battle(cast, [cast.mercedes, *spears(cast)], [foe(cast, "Ox")])
    page = cast.gm.read("fight", battle)
    assert "1 foe<" in page
    assert "3 allies<" in page
    assert "Advance and engage" not in cast.player.read("fight", battle, fighter=f"squad-{battle['Ada'].pk}")
    assert "None of them" in cast.player.refused("advance_squad", *turn(battle), battle["Ada"])
    cast.gm.do("advance_side", *turn(battle), side="party")
    assert attackers(battle) == set(SPEARS)


def test_a_player_marches_their_squad_and_sends_it_in_on_their_turn(cast, battle):
    assert cast.other.post("move_squad", battle, battle["Ada"], q=0, r=-3).status_code == 403
    assert cast.player.post("advance_squad", *turn(battle), battle["Ox"]).status_code == 403
    cast.player.do("move_squad", battle, battle["Bo"], q=-20, r=0)
    assert [battle[name].moved for name in SPEARS] == [6, 6, 6]
    cast.gm.undo()
    cast.player.do("advance_squad", *turn(battle), battle["Ada"])
    assert attackers(battle) == set(SPEARS)
    cast.gm.undo()

    battle.advance()
    assert "side's turn" in cast.player.refused("move_squad", battle, battle["Ada"], q=-5, r=0)
    assert "side's turn" in cast.player.refused("advance_squad", *turn(battle), battle["Ada"])


def test_the_gm_marches_a_squad_to_a_shaded_hex_and_places_it_around_any_other(cast, battle):
    assert "Ox moves" in cast.gm.do("move_squad", battle, battle["Ox"], q=6, r=0)
    assert farthest_from(battle, ASSASSINS, (6, 0)) == 1

    battle.engage("Mercedes Ox")
    cast.gm.do("rule_fighter", battle, battle["Eel"], hidden="on")
    cast.gm.do("move_squad", battle, battle["Ox"], q=-10, r=-10)
    assert farthest_from(battle, ASSASSINS, (-10, -10)) == 1
    assert not attackers(battle)
    assert re.search(r"The GM places Sailors \w and \w\.$", cast.player.log())
    assert "Nobody can stand there" in cast.gm.refused("move_squad", battle, battle["Ox"], q=80, r=0)


def test_a_squad_readies_the_weapons_that_it_carries(cast, battle):
    with acting(cast.gm.member) as action:
        for name in ("Ada", "Bo"):
            gear.add(action, cast.character(name), cast.named(Weapon, "Spear"))
    assert "Ready Spear" in cast.player.read("fight", battle, fighter=f"squad-{battle['Ada'].pk}")
    cast.player.do("ready_squad", battle, battle["Ada"], weapon="Spear")
    assert [cast.character(name).weapon.name for name in SPEARS] == ["Spear", "Spear", "Sword"]
    battle.advance()
    assert "None of them" in cast.player.refused("ready_squad", battle, battle["Ada"], weapon="Sword")


def test_a_squads_morale_is_called_for_and_checked_together(cast, battle):
    assert "hireling or follower" in cast.gm.refused("call_squad_morale", battle, battle["Ox"])
    assert "from Ada, Bo and Cy" in cast.gm.do("call_squad_morale", battle, battle["Ada"])
    assert "Check all 3" in cast.player.read("dashboard")
    assert "Check all" not in cast.other.read("fight", battle)

    checking = "check_squad_morale", battle, 1, battle["Ada"]
    ada, bo = (f"{battle[name].pk}-real_dice" for name in ("Ada", "Bo"))
    assert cast.player.refused(*checking, **{ada: 2, bo: 13}).startswith("Bo: ")
    cast.player.do(*checking, **{ada: 2, bo: 12})
    assert (battle["Ada"].shaken, battle["Bo"].held, battle["Cy"].checked_in) == (True, True, 1)
    assert "already been made" in cast.gm.refused(*checking)


def test_check_all_is_summed_up_first_and_tells_nobody_else_of_the_unseen(cast, battle):
    cast.gm.do("call_squad_morale", battle, battle["Ada"])
    checking = "check_squad_morale", battle, 1, battle["Ada"]
    dice = {f"{battle[name].pk}-real_dice": total for name, total in (("Ada", 12), ("Bo", 2), ("Cy", 12))}
    assert cast.player.do(*checking, **dice).startswith("Morale: Ada and Cy hold. Bo refuses to fight.")
    cast.gm.undo()

    cast.gm.do("rule_fighter", battle, battle["Cy"], hidden="on")
    heard = cast.other.log()
    del dice[f"{battle['Cy'].pk}-real_dice"]
    assert cast.player.do(*checking, **dice).startswith("Morale: Ada holds. Bo refuses to fight.")
    assert "Cy" not in cast.other.log().removeprefix(heard)


def test_after_check_all_a_phone_counts_who_holds_and_keeps_the_picked_squad_above_the_dice(cast, battle):
    cast.gm.do("call_squad_morale", battle, battle["Ada"])
    dice = {f"{battle[name].pk}-real_dice": total for name, total in (("Ada", 12), ("Bo", 2), ("Cy", 2))}
    cast.gm.do("check_squad_morale", battle, 1, battle["Ada"], **dice)
    assert "The last of 3 checks: 1 held" in text(cast.player.read("dashboard"))
    page = cast.player.read("fight", battle, fighter=f"squad-{battle['Ada'].pk}")
    assert "Squad of 3 · 2 refuse to fight" in text(page)
    assert page.index("Selected squad") < page.index("Latest result")


def test_a_player_is_not_offered_to_send_in_archers_who_have_no_arrows(cast):
    archers = squad_of(cast, "Archers", [foe(cast, name, "Bow") for name in ("Ada", "Bo")], cast.mercedes)
    with acting(cast.gm.member):
        Item.objects.filter(owner__in=archers, weapon=None).delete()
    battle = Battle(cast, archers, [foe(cast, "Ox")], Ada=(0, 0), Bo=(0, 1), Ox=(4, 0))
    assert "None of them" in cast.player.refused("advance_squad", *turn(battle), battle["Ada"])
    assert "Advance and engage" not in cast.player.read("fight", battle, fighter=f"squad-{battle['Ada'].pk}")


def test_a_step_onto_a_free_hex_reads_nothing(cast, battle):
    with acting(cast.gm.member) as action:
        state = FightState(action, battle.fight)
        ox = state.fighters[battle["Ox"].pk]
        with CaptureQueriesContext(connection) as queries:
            placing.put(action, state, ox, Hex(8, 0))
    assert [query["sql"].split()[0] for query in queries] == ["UPDATE"]


def test_players_know_their_own_squads_by_name_and_others_by_their_looks(cast, battle):
    assert "Assassins" in cast.gm.read("fight", battle)
    for page in (cast.other.read("fight", battle, fighter=f"squad-{battle['Ox'].pk}"), cast.tv.read("tv")):
        assert ">The spears</text>" in page
        assert ">Sailors</text>" in page
        assert "Assassins" not in page


def test_a_card_names_a_squad_once_and_namesakes_by_their_letters(cast):
    pirates = [foe(cast, f"Pirate {letter}") for letter in "BA"]
    battle = Battle(cast, [cast.mercedes, cast.jane, *spears(cast)], [foe(cast, "Ox"), *pirates])
    battle.engage("Jane Ox", "Ada Ox", "Bo Ox", "Cy Ox")
    for pirate in pirates:
        cast.gm.do("engage", battle, battle["Mercedes"], foe=battle[pirate.name])
    cards = text(cast.gm.read("fight", battle))
    assert "Jane and the spears against Ox" in cards
    assert "Mercedes against Pirates A and B" in cards
    assert "Pirate A or B takes" in cards


def test_only_the_partys_retainers_are_drawn_smaller(cast, battle):
    assert cast.tv.read("tv").count("scale(0.8)") == len(SPEARS)


def test_players_are_told_nothing_of_members_out_of_sight(cast, battle):
    cast.gm.do("rule_fighter", battle, battle["Eel"], hidden="on")
    assert "Squad of 2" in cast.player.read("fight", battle)
    cast.gm.do("rule_fighter", battle, battle["Rat"], hidden="on")
    assert "Sailors" not in cast.player.read("fight", battle)

    cast.gm.do("reveal_squad", battle, battle["Ox"])
    assert "Sailors" in cast.player.read("fight", battle)


def test_one_tick_brings_a_squad_to_its_own_side_and_lines_it_up_together(cast):
    hirelings, sailors = spears(cast), assassins(cast)
    cast.gm.do("hurt", sailors[2], damage=99)
    assert "Assassins (2)" in cast.gm.read("new_fight")
    picks = {"party": [cast.mercedes, cast.jane, hirelings[0]], "squads": list(cast.all(Squad))}
    cast.gm.do("create_fight", style="map", **picks, **NOBODY_NEW)
    fight = cast.all(Fight).get()
    sides = {fighter.character.name: fighter.side for fighter in fight.fighters.all()}
    assert sides == dict.fromkeys(("Mercedes", "Jane", *SPEARS), "party") | {"Ox": "foes", "Rat": "foes"}
    assert cast.gm.read("fight", fight).count('class="band hue') == 2


@pytest.mark.parametrize(("goon", "count", "squads"), [("Watchman", 3, ["Watchmen"]), ("Pirate", 1, [])])
def test_goons_who_are_made_together_are_a_squad_until_they_are_retired_with_their_fight(cast, goon, count, squads):
    cast.gm.do("create_fight", party=[cast.jane], style="mind", **(NOBODY_NEW | {"goon": goon, "count": count}))
    assert [squad.name for squad in cast.all(Squad) if squad.members.count() == count] == squads

    fight = cast.all(Fight).get()
    cast.gm.do("end_fight", fight)
    cast.gm.do("discard_fight", fight, with_foes="on")
    assert not cast.all(Squad).exists()
