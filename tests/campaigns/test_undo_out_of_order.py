"""One action is not undone alone if it and a later one were worked out from each other."""

import pytest

from characters.models import Activity
from journal.models import Page
from tests.support.admin_site import WITH_A_FEAST, set_months
from tests.support.passing import pass_days
from tests.support.undoing import days_to_heal, train
from tests.support.writing import opened, retype, words, write

DATE_CHANGES = {
    "months": lambda cast: set_months(cast, WITH_A_FEAST),
    "date": lambda cast: cast.gm.do("set_date", day=1, month=5, year=1493),
    "week": lambda cast: pass_days(cast, 7),
}


@pytest.mark.parametrize("change", DATE_CHANGES)
def test_a_change_of_the_date_stays_under_an_injury_taken_since(cast, change):
    cast.gm.do("set_date", day=10, month=2, year=1492)
    DATE_CHANGES[change](cast)
    changed = cast.last_event
    cast.gm.do("roll_dice", dice="1d6")
    cast.gm.do("hurt", cast.mercedes, damage=4)
    assert "Mercedes takes 4 damage" in cast.gm.refused("undo", changed.number)
    cast.gm.undo()
    cast.gm.undo(changed)
    assert "10 Seed, year 1492" in cast.gm.read("dashboard")


def test_so_do_the_months_under_an_event_entered_since(cast):
    set_months(cast, WITH_A_FEAST)
    changed = cast.last_event
    cast.gm.do("add_occasion", day=30, month=5, year=1493, title="The fair")
    assert "The fair" in cast.gm.refused("undo", changed.number)


def test_the_healing_rule_stays_under_an_injury_taken_since(cast):
    cast.gm.do("change_setting", "days_to_heal", value=14)
    changed = cast.last_event
    cast.gm.do("hurt", cast.mercedes, damage=4)
    assert "Mercedes takes 4 damage" in cast.gm.refused("undo", changed.number)
    cast.gm.do("change_setting", "days_to_heal", value=28)
    assert days_to_heal(cast) == [28]


@pytest.mark.parametrize(("route", "values"), [("heal", {}), ("set_healing_day", {"days": 5})])
def test_no_injury_comes_back_with_the_days_of_an_earlier_rule(cast, route, values):
    cast.gm.do("hurt", cast.mercedes, damage=4)
    cast.gm.do(route, cast.mercedes, cast.mercedes.injury_list[0], **values)
    healed = cast.last_event
    cast.gm.do("change_setting", "days_to_heal", value=14)
    assert "Days to heal" in cast.gm.refused("undo", healed.number)


def test_the_training_rule_stays_under_a_training_planned_since(cast):
    cast.gm.do("change_setting", "training_days", value=90)
    changed = cast.last_event
    train(cast)
    assert "Athlete" in cast.gm.refused("undo", changed.number)
    assert cast.all(Activity).get().days == 90


def test_another_rule_is_undone_under_both(cast):
    cast.gm.do("change_setting", "upkeep", value=9)
    changed = cast.last_event
    train(cast)
    cast.gm.do("hurt", cast.mercedes, damage=4)
    assert "Undone: House rule" in cast.gm.undo(changed)


def share(cast, page, audience, readers=()):
    form = opened(cast.gm, page)
    told = cast.gm.do("save_page", page, **{**form, "audience": audience, "readers": list(readers)})
    return told, cast.last_event


@pytest.mark.parametrize("audience", ["all", "chosen"])
def test_undoing_make_private_does_not_publish_what_was_written_since(cast, audience):
    page = write(cast.gm, "A mill.", audience=audience, readers=[cast.player.member.pk])
    told, made_private = share(cast, page, "private")
    assert told == "“Notes” is saved. It is now private."
    retype(cast.gm, page, "A mill.", "A mill, where the spy hides.")
    assert "would be read by more people" in cast.gm.refused("undo", made_private.number)


def test_undoing_a_cut_does_not_publish_it_on_a_page_shared_since(cast):
    page = write(cast.gm, "A mill, where the spy hides.", audience="private")
    retype(cast.gm, page, ", where the spy hides", "")
    cut = cast.last_event
    share(cast, page, "all")
    assert "It is now for everyone" in cast.gm.refused("undo", cut.number)
    assert words(cast.player, page) == "A mill."


def test_whatever_tells_fewer_people_is_still_undone(cast):
    page = write(cast.gm, "A mill.", audience="private")
    _, shared = share(cast, page, "all")
    retype(cast.player, page, "A mill.", "A mill. Ours!")
    cast.gm.undo(shared)
    assert cast.all(Page).get().audience == "private"

    page = write(cast.gm, "An inn.", title="Inn")
    retype(cast.gm, page, "An inn.", "A wet inn.")
    edited = cast.last_event
    told, _ = share(cast, page, "chosen", [cast.player.member.pk])
    assert told == f"“Inn” is saved. It is now for {cast.player.member.name}."
    cast.gm.undo(edited)
    assert words(cast.player, page) == "An inn."
