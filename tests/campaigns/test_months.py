"""Editing the months keeps written dates, and keeps what is due as many days away."""

import pytest

from campaigns.models import Calendar, Event, Line
from downtime.models import Occasion
from rulebook.calendar import date_of, parse
from rulebook.month_changes import MonthChange
from tests.support.admin_site import USUAL, WITH_A_FEAST, set_months
from tests.support.cast import snapshot


def written(cast, model):
    calendar = cast.all(Calendar).get()
    return [str(calendar.date(day)) for day in cast.all(model).order_by("pk").values_list("day", flat=True)]


@pytest.fixture
def in_1492(cast):
    cast.gm.do("set_date", day=29, month=1, year=1492)
    cast.gm.do("roll_dice", dice="1d6")
    cast.gm.do("set_date", day=10, month=2, year=1492)
    cast.gm.do("add_occasion", day=30, month=5, year=1493, title="The fair")
    cast.gm.do("hurt", cast.mercedes, damage=4)
    return cast


def test_a_new_month_moves_no_written_date_and_nothing_that_is_due(in_1492):
    cast = in_1492
    lines, events = written(cast, Line), written(cast, Event)
    set_months(cast, WITH_A_FEAST)
    calendar = cast.all(Calendar).get()
    assert (calendar.months, str(calendar.date(calendar.today))) == (WITH_A_FEAST, "10 Seed, year 1492")
    assert written(cast, Occasion) == ["30 Hay, year 1493"]
    assert written(cast, Line) == [*lines, "10 Seed, year 1492"]
    assert written(cast, Event) == [*events, "10 Seed, year 1492"]
    assert cast.mercedes.injury_list[0].heals_on - cast.today == 28


@pytest.mark.parametrize("months", [WITH_A_FEAST, [[name, 7] for name, _ in USUAL], [["Only", 100]]])
@pytest.mark.parametrize("way", ["undo", "rewind"])
def test_taking_it_back_restores_every_date_even_those_that_were_gone(in_1492, months, way):
    cast = in_1492
    before, lines, events = snapshot(), written(cast, Line), written(cast, Event)
    set_months(cast, months)
    cast.gm.do(way, cast.last_event.number, version=cast.version)
    assert snapshot() == before
    assert (written(cast, Line)[: len(lines)], written(cast, Event)[: len(events)]) == (lines, events)
    assert written(cast, Line)[-1] == "10 Seed, year 1492"


def test_a_date_that_is_gone_is_announced(in_1492):
    set_months(in_1492, [[name, 7] for name, _ in USUAL])
    assert "today is 7 Seed, year 1492, not 10 Seed, year 1492" in in_1492.player.log()
    assert "“The fair” moves to 7 Hay, year 1493" in in_1492.gm.log()
    assert "The fair" not in in_1492.player.log()


def test_nothing_is_undone_alone_across_a_change_of_the_months(in_1492):
    cast = in_1492
    cast.gm.do("heal", cast.mercedes, cast.mercedes.injury_list[0])
    healed = cast.last_event
    set_months(cast, WITH_A_FEAST)
    assert "changed: months" in cast.gm.refused("undo", healed.number)
    cast.gm.undo()
    cast.gm.undo(healed)
    assert cast.mercedes.injury_list[0].heals_on - cast.today == 28


@pytest.mark.parametrize(
    ("months", "was", "becomes"),
    [
        ("Spring 30, Summer 30, Autumn 30", "5 Thaw, year 3", "5 Summer, year 3"),
        ("Frost 30, Feast 1, Melt 30, Seed 30", "5 Thaw, year 3", "5 Melt, year 3"),
        ("Seed 30, frost 30, Thaw 30", "5 Frost, year 3", "5 frost, year 3"),
        ("Frost 31, Seed 30", "5 Thaw, year 3", "31 Frost, year 3"),
        ("Thaw 30, Seed 30", "5 Frost, year 3", "1 Thaw, year 3"),
        ("Frost 30, Thaw 28, Seed 30", "30 Thaw, year 3", "28 Thaw, year 3"),
    ],
)
def test_a_month_is_known_by_its_name_or_its_place(months, was, becomes):
    new = [(name, int(days)) for name, days in map(str.split, months.split(", "))]
    change = MonthChange(USUAL[:3], new)
    assert str(date_of(change.day_for(parse(was, change.old, 1)), new)) == becomes
