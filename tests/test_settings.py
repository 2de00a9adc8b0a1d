"""Every house rule changes play. A field of `House` fails here until it has an effect to show."""

import re
from dataclasses import fields
from functools import partial
from unittest import mock

import pytest
from django.db import transaction

from characters.models import Retainer
from cities.models import CardTable
from rulebook.hexes import Hex
from rulebook.house import House
from rulebook.ranks import Rank
from tests.crawling import text, visit
from tests.fighting import Battle, foe
from tests.passing import pass_days, stay
from tests.test_people import fill_builder
from tests.test_retainers import hire

EFFECTS = {}


def effect(name, value, usual, changed):
    """The function plays a little, and returns `usual` under the default and `changed` once the setting is `value`."""

    def note(play):
        EFFECTS[name] = play, value, usual, changed
        return play

    return note


def set_track(table, skill, notches, tallies=0):
    table.gm.do("set_track", table.mercedes, table.skill(skill), notches=notches, tallies=tallies, labels="a label")


def critical_totals(rank, table):
    """Of the three lowest and the three highest, counted from their end."""
    set_track(table, "Sailor", rank.notches)
    found = []
    for end, inward in ((rank.pool.lowest, 1), (rank.pool.highest, -1)):
        rolls = [
            table.player.do("roll", table.mercedes, table.skill("Sailor"), real_dice=end + inward * n) for n in range(3)
        ]
        found.append(["a critical" in told for told in rolls])
    return found


for _rank in Rank:
    effect(f"criticals_{_rank.name.lower()}", 2, [[True, False, False]] * 2, [[True, True, False]] * 2)(
        partial(critical_totals, _rank)
    )


@effect("equal_tallies", True, (2, 2), (3, 0))
def second_tally_at_two_notches(table):
    set_track(table, "Sailor", 2, 1)
    table.gm.do("tally", table.mercedes, skill=table.skill("Sailor"))
    return table.progress("Mercedes", "Sailor")


@effect("rank_lock", True, (3, 0), (2, 3))
def third_tally_at_two_notches(table):
    set_track(table, "Sailor", 2, 2)
    table.gm.do("tally", table.mercedes, skill=table.skill("Sailor"))
    return table.progress("Mercedes", "Sailor")


@effect("training_days", 45, (180, 4, 60), (45, 4, 60))
@effect("training_fee", 3, (180, 4, 60), (180, 4, 88))
def day_notches_and_purse_after_training(table):
    table.gm.do("train", who=[table.mercedes], skill=table.skill("Athlete"))
    pass_days(table, None)
    return table.today, table.progress("Mercedes", "Athlete")[0], table.mercedes.purse


@effect("base_health", 5, (0, 1), (0, 0))
@effect("health_per_rank", 3, (0, 1), (0, 0))
def injuries_from_3_and_then_4_damage(table):
    found = []
    for damage in (3, 1):
        table.gm.do("hurt", table.mercedes, damage=damage)
        found.append(table.body("Mercedes").injuries)
    return tuple(found)


def day_of_healing(table, restful_days=0):
    table.gm.do("hurt", table.mercedes, damage=4)
    if restful_days:
        stay(table, table.mercedes, "Shingle Beach", restful_days)
    while table.mercedes.injury_list:
        pass_days(table, None)
    return table.today


effect("days_to_heal", 9, 28, 9)(day_of_healing)
effect("restful_healing", 3, 24, 16)(partial(day_of_healing, restful_days=4))


def clash(table, dice, armour=None, first="Mercedes Ox"):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox", armour=armour, set_health=30)])
    battle.engage(first)
    return re.search(r"(\w+) hits \w+, who takes (\d+)", battle.roll("Mercedes", dice)).groups()


effect("least_damage", 2, ("Mercedes", "1"), ("Mercedes", "2"))(partial(clash, dice=12, armour="Plate"))
effect("add_margin", True, ("Mercedes", "3"), ("Mercedes", "7"))(partial(clash, dice=12))
effect("roller_wins_ties", True, ("Ox", "3"), ("Mercedes", "3"))(partial(clash, dice=8, first="Ox Mercedes"))


@effect("default_speed", 8, 6, 8)
def farthest_move(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox")], Mercedes=(0, 0), Ox=(0, 15))
    for q in range(10, 0, -1):
        table.player.post("move", battle, battle["Mercedes"], q=q, r=0)
    return battle["Mercedes"].hex.distance(Hex(0, 0))


@effect("longer_reach_stops", False, (1, "Ox"), (3, ""))
def walking_up_to_a_spear(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox", "Spear")], Mercedes=(0, 0), Ox=(4, 0))
    for q in (3, 1):
        if table.player.post("move", battle, battle["Mercedes"], q=q, r=0).status_code == 200:
            break
    return battle["Mercedes"].q, "".join(map(str, battle.field.engaged_with(battle["Mercedes"])))


@effect("felling_blow_stops", True, "dead", "unconscious")
def state_after_a_blow_of_30(table):
    table.gm.do("hurt", table.mercedes, damage=30)
    return table.mercedes.state


@effect("professional_skills", 3, 422, 200)
def building_with_three_professional_skills(table):
    raised = [table.skill(name) for name in ("Ascetic", "Athlete", "Orator")]
    return table.gm.post("build", raised=raised, **fill_builder(table.gm, "Tam", ("Priest", []))).status_code


@effect("wage_per_notch", 4, 5, 14)
@effect("upkeep", 6, 5, 9)
def a_hirelings_month(table):
    hire(table, "Sailor", "Sailor", "Hunter")
    pass_days(table, 30)
    return 100 - table.mercedes.purse


def holds_on_an_8(table, retainer):
    battle = Battle(table, [retainer], [foe(table, "Ox")])
    table.gm.do("call_morale", battle, battle[retainer.name])
    return "holds" in table.player.do("check_morale", battle, battle[retainer.name], real_dice=8)


@effect("hireling_morale", 8, False, True)
def a_hireling_holds(table):
    return holds_on_an_8(table, hire(table, "Sailor"))


@effect("follower_morale", 8, False, True)
def a_follower_holds(table):
    set_track(table, "Leader", 1)
    table.gm.do("roll_followers", table.mercedes, 1, real_dice=1)
    return holds_on_an_8(table, table.all(Retainer).get().character)


@effect("natural_pays_double", True, 107, 110)
def purse_after_a_natural_on_5_bronze(table):
    table.gm.do("open_table")
    cards = table.all(CardTable).get()
    table.player.do("stake", cards, table.mercedes, amount="5")
    with mock.patch("cities.actions.casino._draw", side_effect=["A♣", "K♣", "9♣", "9♣"]):
        table.player.do("deal", cards, 0)
    return table.mercedes.purse


@effect("bronze_per_silver", 12, (220, "2g 2s"), (244, "2g 4b"))
@effect("silver_per_gold", 20, (220, "2g 2s"), (320, "1g 12s"))
def purse_after_a_gold_and_2_silver(table):
    table.gm.do("money", table.mercedes, amount="1g 2s", way="receive")
    return table.mercedes.purse, re.search(r'id="purse">([^<]+)', table.player.read("table"))[1]


@pytest.mark.parametrize("name", [field.name for field in fields(House)])
def test_a_setting_takes_effect(table, name):
    assert name in EFFECTS, f"Show what {name} does, with @effect."
    play, value, usual, changed = EFFECTS[name]
    assert usual != changed
    with transaction.atomic():
        assert play(table) == usual
        transaction.set_rollback(True)
    rules = text(table.player.read("rules"))
    offered = [form.url for form in visit(table.gm, table.url("house_rules")).forms]
    assert table.url("change_setting", name) in offered
    table.gm.do("change_setting", name, value=value)
    assert text(table.player.read("rules")) != rules
    assert play(table) == changed
