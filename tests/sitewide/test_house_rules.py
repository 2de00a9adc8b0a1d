"""Every house rule changes play. A field of `House` fails here until it has an effect to show."""

import re
from functools import partial
from unittest import mock

import pytest
from django.db import transaction

from campaigns.models.house import CRITICALS, SETTINGS
from characters.models import Retainer
from cities.models import CardTable
from rulebook.hexes import Hex
from rulebook.ranks import Rank
from tests.support.building import fill_builder
from tests.support.crawling import text
from tests.support.fighting import Battle, foe
from tests.support.hiring import hire
from tests.support.passing import pass_days, stay

EFFECTS = {}


def effect(name, value, usual, changed):
    """The function plays a little, and returns `usual` under the default and `changed` once the setting is `value`."""

    def note(play):
        EFFECTS[name] = play, value, usual, changed
        return play

    return note


def set_track(cast, skill, notches, tallies=0):
    cast.gm.do("set_track", cast.mercedes, cast.skill(skill), notches=notches, tallies=tallies, labels="a label")


def critical_totals(rank, cast):
    """Of the three lowest and the three highest, counted from their end."""
    set_track(cast, "Sailor", rank.notches)
    found = []
    for end, inward in ((rank.pool.lowest, 1), (rank.pool.highest, -1)):
        rolls = [
            cast.player.do("roll", cast.mercedes, cast.skill("Sailor"), real_dice=end + inward * n) for n in range(3)
        ]
        found.append(["a critical" in told for told in rolls])
    return found


for _rank in Rank:
    effect(f"criticals_{_rank.name.lower()}", 2, [[True, False, False]] * 2, [[True, True, False]] * 2)(
        partial(critical_totals, _rank)
    )


@effect("equal_tallies", value=True, usual=(2, 2), changed=(3, 0))
def second_tally_at_two_notches(cast):
    set_track(cast, "Sailor", 2, 1)
    cast.gm.do("tally", cast.mercedes, skill=cast.skill("Sailor"))
    return cast.progress("Mercedes", "Sailor")


@effect("rank_lock", value=True, usual=(3, 0), changed=(2, 3))
def third_tally_at_two_notches(cast):
    set_track(cast, "Sailor", 2, 2)
    cast.gm.do("tally", cast.mercedes, skill=cast.skill("Sailor"))
    return cast.progress("Mercedes", "Sailor")


@effect("training_days", value=45, usual=(180, 4, 60), changed=(45, 4, 60))
@effect("training_fee", value=3, usual=(180, 4, 60), changed=(180, 4, 88))
def day_notches_and_purse_after_training(cast):
    cast.gm.do("train", who=[cast.mercedes], skill=cast.skill("Athlete"))
    pass_days(cast, None)
    return cast.today, cast.progress("Mercedes", "Athlete")[0], cast.mercedes.purse


@effect("base_health", value=5, usual=(0, 1), changed=(0, 0))
@effect("health_per_rank", value=3, usual=(0, 1), changed=(0, 0))
def injuries_from_3_and_then_4_damage(cast):
    found = []
    for damage in (3, 1):
        cast.gm.do("hurt", cast.mercedes, damage=damage)
        found.append(cast.body("Mercedes").injuries)
    return tuple(found)


def day_of_healing(cast, restful_days=0):
    cast.gm.do("hurt", cast.mercedes, damage=4)
    if restful_days:
        stay(cast, cast.mercedes, "Shingle Beach", restful_days)
    while cast.mercedes.injury_list:
        pass_days(cast, None)
    return cast.today


effect("days_to_heal", 9, 28, 9)(day_of_healing)
effect("restful_healing", 3, 24, 16)(partial(day_of_healing, restful_days=4))


def clash(cast, dice, armour=None, first="Mercedes Ox"):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox", armour=armour, set_health=30)])
    battle.engage(first)
    return re.search(r"(\w+) hits \w+, who takes (\d+)", battle.roll("Mercedes", dice)).groups()


effect("least_damage", 2, ("Mercedes", "1"), ("Mercedes", "2"))(partial(clash, dice=12, armour="Plate"))
effect("add_margin", True, ("Mercedes", "3"), ("Mercedes", "7"))(partial(clash, dice=12))
effect("roller_wins_ties", True, ("Ox", "3"), ("Mercedes", "3"))(partial(clash, dice=8, first="Ox Mercedes"))


@effect("default_speed", value=8, usual=6, changed=8)
def farthest_move(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Mercedes=(0, 0), Ox=(0, 15))
    for q in range(10, 0, -1):
        cast.player.post("move", battle, battle["Mercedes"], q=q, r=0)
    return battle["Mercedes"].hex.distance(Hex(0, 0))


@effect("longer_reach_stops", value=False, usual=(1, "Ox"), changed=(3, ""))
def walking_up_to_a_spear(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox", "Spear")], Mercedes=(0, 0), Ox=(4, 0))
    for q in (3, 1):
        if cast.player.post("move", battle, battle["Mercedes"], q=q, r=0).status_code == 200:
            break
    return battle["Mercedes"].q, "".join(map(str, battle.state.engaged_with(battle["Mercedes"])))


@effect("felling_blow_stops", value=True, usual="dead", changed="unconscious")
def state_after_a_blow_of_30(cast):
    cast.gm.do("hurt", cast.mercedes, damage=30)
    return cast.mercedes.state


@effect("professional_skills", value=3, usual=422, changed=200)
def building_with_three_professional_skills(cast):
    raised = [cast.skill(name) for name in ("Ascetic", "Athlete", "Orator")]
    return cast.gm.post("build", raised=raised, **fill_builder(cast.gm, "Tam", ("Priest", []))).status_code


@effect("wage_per_notch", value=4, usual=5, changed=14)
@effect("upkeep", value=6, usual=5, changed=9)
def a_hirelings_month(cast):
    hire(cast, "Sailor", "Sailor", "Hunter")
    pass_days(cast, 30)
    return 100 - cast.mercedes.purse


def holds_on_an_8(cast, retainer):
    battle = Battle(cast, [retainer], [foe(cast, "Ox")])
    cast.gm.do("call_morale", battle, battle[retainer.name])
    return "holds" in cast.player.do("check_morale", battle, battle[retainer.name], real_dice=8)


@effect("hireling_morale", value=8, usual=False, changed=True)
def a_hireling_holds(cast):
    return holds_on_an_8(cast, hire(cast, "Sailor"))


@effect("follower_morale", value=8, usual=False, changed=True)
def a_follower_holds(cast):
    set_track(cast, "Leader", 1)
    cast.gm.do("roll_followers", cast.mercedes, 1, real_dice=1)
    return holds_on_an_8(cast, cast.all(Retainer).get().character)


@effect("natural_pays_double", value=True, usual=107, changed=110)
def purse_after_a_natural_on_5_bronze(cast):
    cast.gm.do("open_table")
    cards = cast.all(CardTable).get()
    cast.player.do("stake", cards, cast.mercedes, amount="5")
    with mock.patch("cities.actions.casino._draw", side_effect=["A♣", "K♣", "9♣", "9♣"]):
        cast.player.do("deal", cards, 0)
    return cast.mercedes.purse


@effect("bronze_per_silver", value=12, usual=(220, "2g 2s"), changed=(244, "2g 4b"))
@effect("silver_per_gold", value=20, usual=(220, "2g 2s"), changed=(320, "1g 12s"))
def purse_after_a_gold_and_2_silver(cast):
    cast.gm.do("money", cast.mercedes, amount="1g 2s", way="receive")
    return cast.mercedes.purse, re.search(r'id="purse">([^<]+)', cast.player.read("dashboard"))[1]


@pytest.mark.parametrize("name", SETTINGS)
def test_a_setting_takes_effect(cast, name):
    assert name in EFFECTS, f"Show what {name} does, with @effect."
    play, value, usual, changed = EFFECTS[name]
    assert usual != changed
    with transaction.atomic():
        assert play(cast) == usual
        transaction.set_rollback(True)
    rules = text(cast.player.read("rules"))
    tab = "workshop_ranks" if name in CRITICALS else "workshop_settings"
    assert f'name="{name}"' in cast.gm.read(tab), f"Add {name} to AREAS, in screens/workshop_forms.py."
    cast.gm.do("change_setting", name, value=value)
    rules_page_changed = text(cast.player.read("rules")) != rules
    assert rules_page_changed, f"Show {name} in templates/screens/rules/."
    assert play(cast) == changed
