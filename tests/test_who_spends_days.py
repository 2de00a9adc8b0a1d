"""Who may spend a day on what, and where they are taken to be."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.action import acting
from characters.models import Activity, Character, Faction, Retainer
from cities.models import Block, Neighborhood
from herblore.models import Dose, Preparation
from play.archive import upgrading
from tests.crawling import text
from tests.passing import pass_days, preview, stay
from tests.test_forecast import assert_comes_on, promised
from tests.test_people import edited
from tests.test_retainers import hire, search


def go(table, character, **where):
    table.gm.do("travel", who=[character], days=0, **where)


def lead(table, notches):
    table.gm.do("set_track", table.mercedes, table.skill("Leader"), notches=notches, tallies=0)


def test_a_stay_at_a_theatre_waits_for_the_unconscious(table):
    table.gm.do("hurt", table.mercedes, damage=8)
    stay(table, table.mercedes, "The Gilded Mask", 20, "social")
    assert promised(table, "finishes") == [48]
    assert "tallies" not in pass_days(table, 20)
    assert (table.all(Activity).get().done, table.mercedes.purse) == (0, 100)
    assert "20 tallies" in pass_days(table, 28)


def test_the_unconscious_lie_on_the_beach_until_they_wake_and_the_calendar_knows(table):
    table.gm.do("hurt", table.mercedes, damage=8)
    stay(table, table.mercedes, "The Gilded Mask", 5, "social")
    stay(table, table.mercedes, "Shingle Beach", 20)
    assert (promised(table, "Gilded Mask"), promised(table, "Shingle Beach")) == ([19], [25])
    assert_comes_on(table, 19, lambda: table.all(Activity).count() == 1)
    assert_comes_on(table, 25, lambda: not table.all(Activity).exists())


def test_no_other_work_is_done_while_unconscious(table):
    table.gm.do("hurt", table.mercedes, damage=8)
    table.gm.do("train", who=[table.mercedes], skill=table.skill("Sailor"))
    table.gm.do("plan_other", who=[table.mercedes], days=3, label="Mend nets")
    table.gm.do("plan_search", table.mercedes, **search(table, "anyone", 2))
    pass_days(table, 20)
    assert [activity.done for activity in table.all(Activity)] == [0, 0, 0]


def test_an_unconscious_leader_neither_hires_nor_rolls_unless_the_gm_does_it(table):
    lead(table, 1)
    table.gm.do("plan_search", table.mercedes, **search(table, "anyone", 7))
    pass_days(table, 7)
    table.gm.do("hurt", table.mercedes, damage=8)
    applicant = table.all(Retainer).first()
    assert "is unconscious" in table.player.refused("roll_followers", table.mercedes, 1)
    assert "is unconscious" in table.player.refused("hire", table.mercedes, hire=[applicant])
    table.gm.do("roll_followers", table.mercedes, 1)
    table.gm.do("hire", table.mercedes, hire=[applicant])


def test_a_new_leader_notch_needs_its_own_week(table):
    dockside = table.named(Neighborhood, "Dockside")
    lead(table, 1)
    go(table, table.mercedes, neighborhood=dockside)
    pass_days(table, 7)
    go(table, table.mercedes, elsewhere="The desert")
    lead(table, 2)
    pass_days(table, 9)
    table.player.do("roll_followers", table.mercedes, 1)
    assert "waits for a week" in table.player.refused("roll_followers", table.mercedes, 2)
    go(table, table.mercedes, neighborhood=dockside)
    assert promised(table, "follower roll") == [23]
    assert_comes_on(table, 23, lambda: table.mercedes.follower_roll_is_ready)


def test_a_notch_gained_in_mid_week_counts_from_its_own_day(table):
    lead(table, 1)
    go(table, table.mercedes, neighborhood=table.named(Neighborhood, "Dockside"))
    pass_days(table, 4)
    lead(table, 2)
    pass_days(table, 3)
    assert promised(table, "follower roll") == [11]
    table.player.do("roll_followers", table.mercedes, 1)
    assert "3 of 7 days" in table.player.read("retainers")
    assert_comes_on(table, 11, lambda: table.mercedes.follower_roll_is_ready)


def test_rolls_that_shared_a_week_in_the_first_release_each_keep_it(table):
    lead(table, 3)
    with acting(table.gm.member):
        table.all(Character).filter(name="Mercedes").update(days_in_a_crowd=7, leader_rolled=1)
        migration = import_module("characters.migrations.0004_debts_labels_and_crowd_days")
        migration.count_each_rolls_week(apps, SimpleNamespace(connection=connection))
    assert table.mercedes.crowd_days == [7, 7]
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
def test_a_leader_who_was_never_placed_is_in_town_to_search(table, days):
    lead(table, 1)
    table.gm.do("plan_search", table.mercedes, **search(table, "anyone", days))
    assert promised(table, "follower roll") == [7]
    assert_comes_on(table, 7, lambda: table.mercedes.follower_roll_is_ready)


def test_a_new_hireling_is_where_their_employer_is(table):
    go(table, table.mercedes, neighborhood=table.named(Neighborhood, "The Ford"))
    porter = hire(table, "Sailor")
    stay(table, porter, "Shingle Beach", 2)
    assert "It is in Saltmarket" in table.player.read("downtime")
    assert f"{porter} is at The Ford" in text(preview(table, 2).html)


def test_a_stay_in_another_city_promises_no_rest(table):
    go(table, table.mercedes, elsewhere="The open sea")
    table.gm.do("hurt", table.mercedes, damage=4)
    stay(table, table.mercedes, "Shingle Beach", 30)
    assert promised(table, "injury") == [28]


def test_a_druid_trains_thaumaturge_in_their_own_faith(table):
    druid = table.add("Oak", {"Chemist": 1}, player=table.other.member, purse=100)
    table.gm.do("save_character", druid, **edited(table, druid, memberships=[table.named(Faction, "Adjraysh")]))
    panel = text(table.other.read("train_panel", who=druid.pk))
    assert "Thaumaturge: which faith?" in panel
    assert "Empty is Adjraysh" in panel
    assert "curses" not in table.other.read("herbs")
    assert "Train Thaumaturge (Adjraysh)" in table.other.do("train", who=[druid], skill=table.skill("Thaumaturge"))
    pass_days(table, 180, "approve")
    assert "curses" in table.other.read("herbs")


def test_a_typed_label_joins_those_that_the_skill_has(table):
    artist = table.skill("Artist (Dexterity)")
    table.gm.do("set_track", table.mercedes, artist, notches=1, tallies=0, labels="Clay")
    for medium in ("Ink", "clay"):
        table.gm.do("train", who=[table.mercedes], skill=artist, **{f"label{artist.pk}": medium})
    pass_days(table, 360)
    track = table.mercedes.track(artist)
    assert (track.notches, track.labels) == (3, "Clay, Ink")


def test_the_wage_question_offers_only_the_living(table):
    hire(table, "Sailor")
    table.gm.do("money", table.mercedes, amount="100", way="pay")
    assert "Pay from Jane" in preview(table, 30).html
    table.gm.do("hurt", table.jane, damage=99)
    assert "Pay from Jane" not in preview(table, 30).html
    answer = {f"answer-wages{table.mercedes.pk}-0": table.jane.pk}
    assert "Decide this first" in table.gm.refused("pass_days", days=30, version=table.version, **answer)


def test_the_gm_is_asked_again_when_the_one_who_was_picked_to_inherit_dies(table):
    hire(table, "Sailor")
    pass_days(table, 10)
    hire(table, "Hunter")
    table.gm.do("hurt", table.mercedes, damage=99)
    with acting(table.gm.member):
        Dose.objects.create(campaign=table.campaign, drinker=table.jane, effect="poison", herbs=3, acts_on=35)
    asked = preview(table, 30, str(table.jane.pk), "dies").form().choices
    assert asked[f"answer-heir{table.mercedes.pk}-again"] == ["dismiss"]


def test_a_dead_brewer_gains_no_tally(table):
    brewer = table.add("Ansel", {"Chemist": 3})
    with acting(table.gm.member):
        recipe = {"name": "Catnip", "effect": "healing", "herbs": 1, "made_on": 0, "doses": 4}
        tonic = Preparation.objects.create(campaign=table.campaign, owner=table.jane, brewer=brewer, **recipe)
    dose = {"preparation": tonic, "drinker": table.jane, "real_dice": 14}
    assert "gains a tally" in table.gm.do("dose", **dose)
    table.gm.do("hurt", brewer, damage=99)
    assert "tally" not in table.gm.do("dose", **dose)


def test_a_new_block_takes_stillroom_and_care_from_its_kind(table):
    kind = table.all(Block).filter(kind__stillroom=True).first().kind
    block, told_otherwise = Block(kind=kind), Block(kind=kind)
    block.take_from_kind()
    told_otherwise.take_from_kind(but=["stillroom"])
    assert (block.stillroom, block.care, told_otherwise.stillroom) == (True, False, False)
