"""Who may spend a day on what, and where they are taken to be."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.log.action import acting
from characters.models import Activity, Character, Faction, Retainer
from cities.models import Block, Neighborhood
from herblore.models import Dose, Preparation
from tests.support.building import edited
from tests.support.crawling import text
from tests.support.forecasts import assert_comes_on, promised
from tests.support.hiring import hire, search
from tests.support.passing import pass_days, preview, stay
from transfer.campaign_file import upgrading


def go(cast, character, **where):
    cast.gm.do("travel", who=[character], days=0, **where)


def lead(cast, notches):
    cast.gm.do("set_track", cast.mercedes, cast.skill("Leader"), notches=notches, tallies=0)


def test_a_stay_at_a_theatre_waits_for_the_unconscious(cast):
    cast.gm.do("hurt", cast.mercedes, damage=8)
    stay(cast, cast.mercedes, "The Gilded Mask", 20, "social")
    assert promised(cast, "finishes") == [48]
    assert "tallies" not in pass_days(cast, 20)
    assert (cast.all(Activity).get().done, cast.mercedes.purse) == (0, 100)
    assert "20 tallies" in pass_days(cast, 28)


def test_the_unconscious_lie_on_the_beach_until_they_wake_and_the_calendar_knows(cast):
    cast.gm.do("hurt", cast.mercedes, damage=8)
    stay(cast, cast.mercedes, "The Gilded Mask", 5, "social")
    stay(cast, cast.mercedes, "Shingle Beach", 20)
    assert (promised(cast, "Gilded Mask"), promised(cast, "Shingle Beach")) == ([19], [25])
    assert_comes_on(cast, 19, lambda: cast.all(Activity).count() == 1)
    assert_comes_on(cast, 25, lambda: not cast.all(Activity).exists())


def test_no_other_work_is_done_while_unconscious(cast):
    cast.gm.do("hurt", cast.mercedes, damage=8)
    cast.gm.do("train", who=[cast.mercedes], skill=cast.skill("Sailor"))
    cast.gm.do("plan_other", who=[cast.mercedes], days=3, label="Mend nets")
    cast.gm.do("plan_search", cast.mercedes, **search(cast, "anyone", 2))
    pass_days(cast, 20)
    assert [activity.done for activity in cast.all(Activity)] == [0, 0, 0]


def test_an_unconscious_leader_neither_hires_nor_rolls_unless_the_gm_does_it(cast):
    lead(cast, 1)
    cast.gm.do("plan_search", cast.mercedes, **search(cast, "anyone", 7))
    pass_days(cast, 7)
    cast.gm.do("hurt", cast.mercedes, damage=8)
    applicant = cast.all(Retainer).first()
    assert "is unconscious" in cast.player.refused("roll_followers", cast.mercedes, 1)
    assert "is unconscious" in cast.player.refused("hire", cast.mercedes, hire=[applicant])
    cast.gm.do("roll_followers", cast.mercedes, 1)
    cast.gm.do("hire", cast.mercedes, hire=[applicant])


def test_a_new_leader_notch_needs_its_own_week(cast):
    dockside = cast.named(Neighborhood, "Dockside")
    lead(cast, 1)
    go(cast, cast.mercedes, neighborhood=dockside)
    pass_days(cast, 7)
    go(cast, cast.mercedes, elsewhere="The desert")
    lead(cast, 2)
    pass_days(cast, 9)
    cast.player.do("roll_followers", cast.mercedes, 1)
    assert "waits for a week" in cast.player.refused("roll_followers", cast.mercedes, 2)
    go(cast, cast.mercedes, neighborhood=dockside)
    assert promised(cast, "follower roll") == [23]
    assert_comes_on(cast, 23, lambda: cast.mercedes.follower_roll_is_ready)


def test_a_notch_gained_in_mid_week_counts_from_its_own_day(cast):
    lead(cast, 1)
    go(cast, cast.mercedes, neighborhood=cast.named(Neighborhood, "Dockside"))
    pass_days(cast, 4)
    lead(cast, 2)
    pass_days(cast, 3)
    assert promised(cast, "follower roll") == [11]
    cast.player.do("roll_followers", cast.mercedes, 1)
    assert "3 of 7 days" in cast.player.read("retainers")
    assert_comes_on(cast, 11, lambda: cast.mercedes.follower_roll_is_ready)


def test_rolls_that_shared_a_week_in_the_first_release_each_keep_it(cast):
    lead(cast, 3)
    with acting(cast.gm.member):
        cast.all(Character).filter(name="Mercedes").update(days_in_a_crowd=7, leader_rolled=1)
        migration = import_module("characters.migrations.0004_debts_labels_and_crowd_days")
        migration.count_each_rolls_week(apps, SimpleNamespace(connection=connection))
    assert cast.mercedes.crowd_days == [7, 7]
    leader = {"id": 1, "days_in_a_crowd": 7, "leader_rolled": 1}
    upgrading.count_each_rolls_week(
        {
            "characters.skill": [{"id": 5, "role": "leader"}],
            "characters.character": [leader],
            "characters.track": [{"character": 1, "skill": 5, "notches": 3}],
        }
    )
    assert leader["later_crowd_days"] == [7]


@pytest.mark.parametrize("days", [8, 3])
def test_a_leader_who_was_never_placed_is_in_town_to_search(cast, days):
    lead(cast, 1)
    cast.gm.do("plan_search", cast.mercedes, **search(cast, "anyone", days))
    assert promised(cast, "follower roll") == [7]
    assert_comes_on(cast, 7, lambda: cast.mercedes.follower_roll_is_ready)


def test_a_new_hireling_is_where_their_employer_is(cast):
    go(cast, cast.mercedes, neighborhood=cast.named(Neighborhood, "The Ford"))
    porter = hire(cast, "Sailor")
    stay(cast, porter, "Shingle Beach", 2)
    assert "It is in Saltmarket" in cast.player.read("downtime")
    assert f"{porter} is at The Ford" in text(preview(cast, 2).html)


def test_a_stay_in_another_city_promises_no_rest(cast):
    go(cast, cast.mercedes, elsewhere="The open sea")
    cast.gm.do("hurt", cast.mercedes, damage=4)
    stay(cast, cast.mercedes, "Shingle Beach", 30)
    assert promised(cast, "injury") == [28]


def test_a_druid_trains_thaumaturge_in_their_own_faith(cast):
    druid = cast.add("Oak", {"Chemist": 1}, player=cast.other.member, purse=100)
    cast.gm.do("save_character", druid, **edited(cast, druid, memberships=[cast.named(Faction, "Adjraysh")]))
    panel = text(cast.other.read("train_panel", who=druid.pk))
    assert "Thaumaturge: which faith?" in panel
    assert "Empty is Adjraysh" in panel
    assert "curses" not in cast.other.read("herbs")
    assert "Train Thaumaturge (Adjraysh)" in cast.other.do("train", who=[druid], skill=cast.skill("Thaumaturge"))
    pass_days(cast, 180, "approve")
    assert "curses" in cast.other.read("herbs")


def test_a_typed_label_joins_those_that_the_skill_has(cast):
    artist = cast.skill("Artist (Dexterity)")
    cast.gm.do("set_track", cast.mercedes, artist, notches=1, tallies=0, labels="Clay")
    for medium in ("Ink", "clay"):
        cast.gm.do("train", who=[cast.mercedes], skill=artist, **{f"label{artist.pk}": medium})
    pass_days(cast, 360)
    track = cast.mercedes.track(artist)
    assert (track.notches, track.labels) == (3, "Clay, Ink")


def test_the_wage_question_offers_only_the_living(cast):
    hire(cast, "Sailor")
    cast.gm.do("money", cast.mercedes, amount="100", way="pay")
    assert "Pay from Jane" in preview(cast, 30).html
    cast.gm.do("hurt", cast.jane, damage=99)
    assert "Pay from Jane" not in preview(cast, 30).html
    answer = {f"answer-wages{cast.mercedes.pk}-0": cast.jane.pk}
    assert "Decide this first" in cast.gm.refused("pass_days", days=30, version=cast.version, **answer)


def test_the_gm_is_asked_again_when_the_one_who_was_picked_to_inherit_dies(cast):
    hire(cast, "Sailor")
    pass_days(cast, 10)
    hire(cast, "Hunter")
    cast.gm.do("hurt", cast.mercedes, damage=99)
    with acting(cast.gm.member):
        Dose.objects.create(campaign=cast.campaign, drinker=cast.jane, effect="poison", herbs=3, acts_on=35)
    asked = preview(cast, 30, str(cast.jane.pk), "dies").form().choices
    assert asked[f"answer-heir{cast.mercedes.pk}-again"] == ["dismiss"]


def test_a_dead_brewer_gains_no_tally(cast):
    brewer = cast.add("Ansel", {"Chemist": 3})
    with acting(cast.gm.member):
        recipe = {"name": "Catnip", "effect": "healing", "herbs": 1, "made_on": 0, "doses": 4}
        tonic = Preparation.objects.create(campaign=cast.campaign, owner=cast.jane, brewer=brewer, **recipe)
    dose = {"preparation": tonic, "drinker": cast.jane, "real_dice": 14}
    assert "gains a tally" in cast.gm.do("dose", **dose)
    cast.gm.do("hurt", brewer, damage=99)
    assert "tally" not in cast.gm.do("dose", **dose)


def test_a_new_block_takes_stillroom_and_care_from_its_kind(cast):
    kind = cast.all(Block).filter(kind__stillroom=True).first().kind
    block, told_otherwise = Block(kind=kind), Block(kind=kind)
    block.take_from_kind()
    told_otherwise.take_from_kind(but=["stillroom"])
    assert (block.stillroom, block.care, told_otherwise.stillroom) == (True, False, False)
