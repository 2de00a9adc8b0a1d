"""A change of a rule or of a body leaves the game as play could have left it, and says what it did."""

import pytest

from campaigns.action import acting
from campaigns.invariants import breaches
from characters.models import Activity
from tests.crawling import visit
from tests.passing import pass_days
from tests.test_people import edited


def days_to_heal(table):
    return [injury.heals_on - table.today for injury in table.mercedes.injury_list]


def train(table):
    table.gm.do("train", who=[table.mercedes], skill=table.skill("Athlete"))
    return table.all(Activity).get()


def training_after(table, *rules):
    for days in rules:
        table.gm.do("change_setting", "training_days", value=days)
    return table.all(Activity).get().days


def test_putting_the_healing_rule_back_puts_the_day_back(table):
    table.gm.do("hurt", table.mercedes, damage=4)
    pass_days(table, 20)
    for rule, left in ((14, 1), (5, 1), (28, 8), (30, 10)):
        table.gm.do("change_setting", "days_to_heal", value=rule)
        assert days_to_heal(table) == [left]


def test_a_healing_day_set_by_hand_outlasts_the_rule(table):
    table.gm.do("hurt", table.mercedes, damage=8)
    table.gm.do("set_healing_day", table.mercedes, table.mercedes.injury_list[0], days=5)
    table.gm.do("change_setting", "days_to_heal", value=40)
    assert days_to_heal(table) == [5, 40]


def test_a_training_set_by_hand_outlasts_the_rule(table):
    table.gm.do("change_activity", train(table), days=60)
    assert training_after(table, 150) == 60
    assert training_after(table, 60, 180) == 60


def test_so_does_one_that_an_earlier_version_stored(table):
    train(table)
    with acting(table.gm.member):
        table.all(Activity).update(days=60)
    assert training_after(table, 60, 150) == 60


def test_other_training_follows_the_rule_there_and_back(table):
    table.gm.do("change_activity", train(table), days=180, fee=1)
    pass_days(table, 20)
    assert [training_after(table, days) for days in (150, 10, 180)] == [150, 21, 180]


@pytest.mark.parametrize(("damage", "state"), [(4, "unconscious"), (8, "dead")])
def test_lowering_the_maximum_injuries_warns_before_and_after(table, damage, state):
    table.gm.do("hurt", table.mercedes, damage=damage)
    assert "Warning: " in table.gm.read("edit_character", table.mercedes)
    told = table.gm.do("save_character", table.mercedes, **edited(table, table.mercedes, max_injuries=1))
    assert f"this change leaves them {state}" in told
    assert f"leaves them {state}" in table.player.log()


def test_whoever_was_roused_falls_again_at_a_raised_maximum(table):
    slight = table.add("Tam", max_injuries=1)
    table.gm.do("hurt", slight, damage=2)
    table.gm.do("rouse", slight)
    table.gm.do("save_character", slight, **edited(table, slight, max_injuries=2))
    assert not breaches(table.campaign.pk)
    assert "falls unconscious" in table.gm.do("hurt", slight, damage=2)


def test_the_authors_older_rules_are_not_called_ours(table):
    settings = visit(table.gm, table.url("house_rules")).html.split('<li id="setting-')[1:]
    marked = [setting.partition('"')[0] for setting in settings if "the author's older rule" in setting]
    assert marked == ["equal_tallies", "rank_lock"]
