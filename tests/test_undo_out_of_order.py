"""One action is not undone alone if it and a later one were worked out from each other."""

import pytest

from characters.models import Activity
from play.models import Page
from tests.passing import pass_days
from tests.test_changed_rules import days_to_heal, train
from tests.test_months import WITH_A_FEAST, set_months
from tests.writing import opened, retype, words, write

DATE_CHANGES = {
    "months": lambda table: set_months(table, WITH_A_FEAST),
    "date": lambda table: table.gm.do("set_date", day=1, month=5, year=1493),
    "week": lambda table: pass_days(table, 7),
}


@pytest.mark.parametrize("change", DATE_CHANGES)
def test_a_change_of_the_date_stays_under_an_injury_taken_since(table, change):
    table.gm.do("set_date", day=10, month=2, year=1492)
    DATE_CHANGES[change](table)
    changed = table.last_event
    table.gm.do("roll_dice", dice="1d6")
    table.gm.do("hurt", table.mercedes, damage=4)
    assert "Mercedes takes 4 damage" in table.gm.refused("undo", changed.number)
    table.gm.undo()
    table.gm.undo(changed)
    assert "10 Seed, year 1492" in table.gm.read("table")


def test_so_do_the_months_under_an_event_entered_since(table):
    set_months(table, WITH_A_FEAST)
    changed = table.last_event
    table.gm.do("add_occasion", day=30, month=5, year=1493, title="The fair")
    assert "The fair" in table.gm.refused("undo", changed.number)


def test_the_healing_rule_stays_under_an_injury_taken_since(table):
    table.gm.do("change_setting", "days_to_heal", value=14)
    changed = table.last_event
    table.gm.do("hurt", table.mercedes, damage=4)
    assert "Mercedes takes 4 damage" in table.gm.refused("undo", changed.number)
    table.gm.do("change_setting", "days_to_heal", value=28)
    assert days_to_heal(table) == [28]


@pytest.mark.parametrize(("route", "values"), [("heal", {}), ("set_healing_day", {"days": 5})])
def test_no_injury_comes_back_with_the_days_of_an_earlier_rule(table, route, values):
    table.gm.do("hurt", table.mercedes, damage=4)
    table.gm.do(route, table.mercedes, table.mercedes.injury_list[0], **values)
    healed = table.last_event
    table.gm.do("change_setting", "days_to_heal", value=14)
    assert "Days to heal" in table.gm.refused("undo", healed.number)


def test_the_training_rule_stays_under_a_training_planned_since(table):
    table.gm.do("change_setting", "training_days", value=90)
    changed = table.last_event
    train(table)
    assert "Athlete" in table.gm.refused("undo", changed.number)
    assert table.all(Activity).get().days == 90


def test_another_rule_is_undone_under_both(table):
    table.gm.do("change_setting", "upkeep", value=9)
    changed = table.last_event
    train(table)
    table.gm.do("hurt", table.mercedes, damage=4)
    assert "Undone: House rule" in table.gm.undo(changed)


def share(table, page, audience, readers=()):
    form = opened(table.gm, page)
    told = table.gm.do("save_page", page, **{**form, "audience": audience, "readers": list(readers)})
    return told, table.last_event


@pytest.mark.parametrize("audience", ["all", "chosen"])
def test_undoing_make_private_does_not_publish_what_was_written_since(table, audience):
    page = write(table.gm, "A mill.", audience=audience, readers=[table.player.member.pk])
    told, made_private = share(table, page, "private")
    assert told == "“Notes” is saved. It is now private."
    retype(table.gm, page, "A mill.", "A mill, where the spy hides.")
    assert "would be read by more people" in table.gm.refused("undo", made_private.number)


def test_undoing_a_cut_does_not_publish_it_on_a_page_shared_since(table):
    page = write(table.gm, "A mill, where the spy hides.", audience="private")
    retype(table.gm, page, ", where the spy hides", "")
    cut = table.last_event
    share(table, page, "all")
    assert "It is now for everyone" in table.gm.refused("undo", cut.number)
    assert words(table.player, page) == "A mill."


def test_whatever_tells_fewer_people_is_still_undone(table):
    page = write(table.gm, "A mill.", audience="private")
    _, shared = share(table, page, "all")
    retype(table.player, page, "A mill.", "A mill. Ours!")
    table.gm.undo(shared)
    assert table.all(Page).get().audience == "private"

    page = write(table.gm, "An inn.", title="Inn")
    retype(table.gm, page, "An inn.", "A wet inn.")
    edited = table.last_event
    told, _ = share(table, page, "chosen", [table.player.member.pk])
    assert told == f"“Inn” is saved. It is now for {table.player.member.name}."
    table.gm.undo(edited)
    assert words(table.player, page) == "An inn."
