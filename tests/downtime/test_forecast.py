"""The dates that the care panel and the calendar promise are the ones that come."""

import re

import pytest

from cities.models import Block, Neighborhood
from herblore.models import Part
from tests.support.crawling import text
from tests.support.forecasts import assert_comes_on, promised
from tests.support.passing import pass_days, stay


@pytest.mark.parametrize(
    ("beach_days", "ward", "without", "day"),
    [(0, None, 28, 21), (0, "The Seven Basins", 28, 14), (3, None, 25, 18), (4, "The Seven Basins", 24, 12)],
)
def test_care_and_restful_days(cast, ansel, beach_days, ward, without, day):
    if beach_days:
        stay(cast, cast.mercedes, "Shingle Beach", beach_days)
    block = cast.named(Block, ward).pk if ward else ""
    panel = text(cast.gm.read("care_panel", ansel, patients=cast.mercedes.pk, block=block))
    assert re.search(rf"recovers on {day + 1} Frost, year 1, in place of {without + 1} Frost", panel)
    cast.gm.do("care", ansel, patients=[cast.mercedes], block=block)
    assert promised(cast, "Ansel begins “Care for Mercedes”") == [2]
    assert promised(cast, "injury") == promised(cast, "injury", cast.player) == [day]
    pass_days(cast, 4, "waive")
    assert promised(cast, "injury") == [day]
    assert_comes_on(cast, day, lambda: not cast.mercedes.injury_list)


def test_care_that_is_only_proposed_paused_or_without_doses_promises_nothing(cast, ansel):
    cast.other.do("care", ansel, patients=[cast.mercedes])
    assert promised(cast, "injury") == [28]
    cast.gm.do("approve_plans", ansel)
    assert promised(cast, "injury") == [21]
    brew, care = ansel.activities.all()
    for activity in (care, brew):
        cast.gm.do("pause_activity", activity, pause="on")
        assert promised(cast, "injury") == [28]
        cast.gm.undo()


def test_two_chemists_in_one_week_count_once(cast, ansel):
    bo, cayenne = cast.add("Bo", {"Chemist": 3}), cast.all(Part).get(herb__name="Cayenne")
    cast.gm.do("grant_herbs", bo, part=cayenne, ounces=20)
    cast.gm.do("brew", bo, parts=[cayenne], doses=14)
    for chemist in (ansel, bo):
        cast.gm.do("care", chemist, patients=[cast.mercedes])
    assert promised(cast, "injury") == [21]
    assert_comes_on(cast, 21, lambda: not cast.mercedes.injury_list)


@pytest.mark.parametrize(("road", "trains", "day"), [(0, False, 7), (3, False, 10), (0, True, 187), (3, True, 190)])
def test_the_follower_roll(cast, road, trains, day):
    cast.gm.do("travel", who=[cast.mercedes], days=road, neighborhood=cast.named(Neighborhood, "Dockside"))
    if trains:
        cast.gm.do("train", who=[cast.mercedes], skill=cast.skill("Leader"))
    else:
        cast.gm.do("set_track", cast.mercedes, cast.skill("Leader"), notches=1, tallies=0)
    assert "Mercedes&#39;s follower roll" in cast.player.read("calendar", day=day)
    assert promised(cast, "follower roll", cast.other) == []
    pass_days(cast, 4)
    assert promised(cast, "follower roll") == [day]
    assert_comes_on(cast, day, lambda: cast.mercedes.follower_roll_is_ready)


def test_a_follower_roll_has_no_date_away_from_crowds(cast):
    cast.gm.do("set_track", cast.mercedes, cast.skill("Leader"), notches=1, tallies=0)
    assert promised(cast, "follower roll") == []
    cast.gm.do("plan_other", who=[cast.mercedes], days=2)
    stay(cast, cast.mercedes, "The Wet Dog", 1)
    assert promised(cast, "follower roll") == [9]
    assert_comes_on(cast, 9, lambda: cast.mercedes.follower_roll_is_ready)
    cast.gm.undo()
    cast.gm.do("travel", who=[cast.mercedes], days=0, elsewhere="An island")
    assert promised(cast, "follower roll") == []
