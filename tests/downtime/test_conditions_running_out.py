"""Conditions that last some days, and what a night does to the others."""

import pytest
from django.db import transaction

from campaigns.log.action import acting
from campaigns.log.invariants import breaches
from campaigns.models import Line
from characters.models import Condition
from combat.actions import rounds
from tests.support import admin_site
from tests.support.conditions import had_by, put_on
from tests.support.fighting import Battle, foe
from tests.support.passing import contents, pass_days, pass_single_days, preview


def test_it_ends_on_its_day_as_the_preview_said(cast):
    put_on(cast, "Sickened", cast.jane)
    shown = preview(cast, None)
    assert "Jane is no longer Sickened" in shown.html
    assert "3 days pass" in cast.gm.do("pass_days", **shown.form().values)
    assert had_by(cast.jane) == []
    cast.gm.undo()
    pass_days(cast, 2)
    assert "1 day left" in cast.other.read("sheet", cast.jane)


@pytest.mark.first_pass_only
def test_180_days_at_once_equal_180_single_days(cast):
    for name, days in {"Drunk": 1, "Sickened": 90, "Cursed": 180, "Smitten": 181}.items():
        put_on(cast, name, cast.jane, foe(cast, f"{name} pirate"), lasts="days", length=days)
    put_on(cast, "Prone", cast.mercedes)

    def outcome():
        return contents(), list(cast.all(Line).filter(kind="condition").order_by("pk").values_list("day", "text"))

    with transaction.atomic():
        pass_days(cast, 180)
        at_once = outcome()
        transaction.set_rollback(True)
    pass_single_days(cast, 180)
    assert outcome() == at_once
    assert had_by(cast.jane) == had_by(cast.character("Smitten pirate")) == ["Smitten"]
    assert had_by(cast.character("Sickened pirate")) == []
    assert "Jane is no longer Cursed" not in cast.other.log()
    assert "pirate is no longer" not in cast.other.log()


def test_a_night_ends_those_of_a_fight_for_whoever_is_in_none(cast):
    Battle(cast, [cast.jane], [foe(cast, "Pirate")])
    bandit = foe(cast, "Bandit")
    with acting(cast.gm.member) as action:
        rounds.prepare(action, "Ambush", [cast.mercedes], [bandit], has_map=False)
    put_on(cast, "Warded", cast.jane, cast.mercedes, cast.character("Bandit"))
    put_on(cast, "Inspired", cast.mercedes)
    pass_days(cast, 1)
    assert had_by(cast.jane) == had_by(cast.character("Bandit")) == ["Warded"]
    assert had_by(cast.mercedes) == ["Inspired"]


def test_its_days_stay_as_many_when_the_months_change(cast):
    pass_days(cast, 40)
    put_on(cast, "Sickened", cast.jane)
    ends_on = cast.jane.condition_list[0].ends_on
    admin_site.set_months(cast, admin_site.WITH_A_FEAST)
    assert cast.jane.condition_list[0].ends_on == ends_on + 1
    assert "3 days left" in cast.other.read("sheet", cast.jane)


def test_an_undo_cannot_bring_one_back_past_its_day(cast):
    put_on(cast, "Drunk", cast.jane)
    cast.gm.do("remove_condition", cast.named(Condition, "Drunk"), who=[cast.jane])
    taken_off = cast.last_event
    pass_days(cast, 2)
    assert "The date has changed" in cast.gm.refused("undo", taken_off.number)


@pytest.mark.parametrize(
    ("columns", "words"), [({"ends_on": 0}, "after it ran out"), ({"rounds_left": 2}, "for no known time")]
)
def test_what_no_undo_may_leave(cast, columns, words):
    put_on(cast, "Drunk", cast.jane)
    assert not breaches(cast.campaign.pk)
    with acting(cast.gm.member):
        cast.jane.conditions.update(**columns)
    assert [breach.words for breach in breaches(cast.campaign.pk).values()] == [f"Jane would be Drunk {words}"]
