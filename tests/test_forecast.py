"""The dates that the care panel and the calendar promise are the ones that come."""

import re

import pytest

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from cities.models import Block, Neighborhood
from herblore.models import Part
from play.agenda import agenda, followed
from play.forecast import schedules
from tests.crawling import text
from tests.passing import pass_days, stay


def promised(table, words, someone=None):
    viewer = Viewer(Campaign.objects.get(pk=table.campaign.pk), (someone or table.gm).member)
    dues = agenda(viewer, schedules(viewer, followed(viewer), proposals=False), table.today, table.today + 360)
    return [due.day for due in dues if words in due.text]


def assert_comes_on(table, day, has_come):
    pass_days(table, day - table.today - 1, "waive")
    assert not has_come()
    pass_days(table, 1, "waive")
    assert has_come()


@pytest.fixture
def ansel(table):
    """He needs 2 days to brew the doses for Mercedes, whose injury heals on day 28."""
    chemist = table.add("Ansel", {"Chemist": 3}, player=table.other.member, purse=100)
    cayenne = table.all(Part).get(herb__name="Cayenne")
    table.gm.do("grant_herbs", chemist, part=cayenne, ounces=20)
    table.gm.do("brew", chemist, parts=[cayenne], doses=14)
    table.gm.do("hurt", table.mercedes, damage=4)
    return chemist


@pytest.mark.parametrize(
    ("beach_days", "ward", "without", "day"),
    [(0, None, 28, 21), (0, "The Seven Basins", 28, 14), (3, None, 25, 18), (4, "The Seven Basins", 24, 12)],
)
def test_care_and_restful_days(table, ansel, beach_days, ward, without, day):
    if beach_days:
        stay(table, table.mercedes, "Shingle Beach", beach_days)
    block = table.named(Block, ward).pk if ward else ""
    panel = text(table.gm.read("care_panel", ansel, patients=table.mercedes.pk, block=block))
    assert re.search(rf"recovers on {day + 1} Frost, year 1, in place of {without + 1} Frost", panel)
    table.gm.do("care", ansel, patients=[table.mercedes], block=block)
    assert promised(table, "Ansel begins “Care for Mercedes”") == [2]
    assert promised(table, "injury") == promised(table, "injury", table.player) == [day]
    pass_days(table, 4, "waive")
    assert promised(table, "injury") == [day]
    assert_comes_on(table, day, lambda: not table.mercedes.injury_list)


def test_care_that_is_only_proposed_paused_or_without_doses_promises_nothing(table, ansel):
    table.other.do("care", ansel, patients=[table.mercedes])
    assert promised(table, "injury") == [28]
    table.gm.do("approve_plans", ansel)
    assert promised(table, "injury") == [21]
    brew, care = ansel.activities.all()
    for activity in (care, brew):
        table.gm.do("pause_activity", activity, pause="on")
        assert promised(table, "injury") == [28]
        table.gm.undo()


def test_two_chemists_in_one_week_count_once(table, ansel):
    bo, cayenne = table.add("Bo", {"Chemist": 3}), table.all(Part).get(herb__name="Cayenne")
    table.gm.do("grant_herbs", bo, part=cayenne, ounces=20)
    table.gm.do("brew", bo, parts=[cayenne], doses=14)
    for chemist in (ansel, bo):
        table.gm.do("care", chemist, patients=[table.mercedes])
    assert promised(table, "injury") == [21]
    assert_comes_on(table, 21, lambda: not table.mercedes.injury_list)


@pytest.mark.parametrize(("road", "trains", "day"), [(0, False, 7), (3, False, 10), (0, True, 187), (3, True, 190)])
def test_the_follower_roll(table, road, trains, day):
    table.gm.do("travel", who=[table.mercedes], days=road, neighborhood=table.named(Neighborhood, "Dockside"))
    if trains:
        table.gm.do("train", who=[table.mercedes], skill=table.skill("Leader"))
    else:
        table.gm.do("set_track", table.mercedes, table.skill("Leader"), notches=1, tallies=0)
    assert "Mercedes&#x27;s follower roll" in table.player.read("calendar", day=day)
    assert promised(table, "follower roll", table.other) == []
    pass_days(table, 4)
    assert promised(table, "follower roll") == [day]
    assert_comes_on(table, day, lambda: table.mercedes.follower_roll_is_ready)


def test_a_follower_roll_has_no_date_away_from_crowds(table):
    table.gm.do("set_track", table.mercedes, table.skill("Leader"), notches=1, tallies=0)
    assert promised(table, "follower roll") == []
    table.gm.do("plan_other", who=[table.mercedes], days=2)
    stay(table, table.mercedes, "The Wet Dog", 1)
    assert promised(table, "follower roll") == [9]
    assert_comes_on(table, 9, lambda: table.mercedes.follower_roll_is_ready)
    table.gm.undo()
    table.gm.do("travel", who=[table.mercedes], days=0, elsewhere="An island")
    assert promised(table, "follower roll") == []
