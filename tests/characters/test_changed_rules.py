"""A change of a rule or of a body leaves the game as play could have left it, and says what it did."""

import pytest

from campaigns.log.action import acting
from campaigns.log.invariants import breaches
from characters.models import Activity
from tests.support.building import edited
from tests.support.crawling import visit
from tests.support.passing import pass_days
from tests.support.undoing import days_to_heal, train


def training_after(cast, *rules):
    for days in rules:
        cast.gm.do("change_setting", "training_days", value=days)
    return cast.all(Activity).get().days


def test_putting_the_healing_rule_back_puts_the_day_back(cast):
    cast.gm.do("hurt", cast.mercedes, damage=4)
    pass_days(cast, 20)
    for rule, left in ((14, 1), (5, 1), (28, 8), (30, 10)):
        cast.gm.do("change_setting", "days_to_heal", value=rule)
        assert days_to_heal(cast) == [left]


def test_a_healing_day_set_by_hand_outlasts_the_rule(cast):
    cast.gm.do("hurt", cast.mercedes, damage=8)
    cast.gm.do("set_healing_day", cast.mercedes, cast.mercedes.injury_list[0], days=5)
    cast.gm.do("change_setting", "days_to_heal", value=40)
    assert days_to_heal(cast) == [5, 40]


def test_a_training_set_by_hand_outlasts_the_rule(cast):
    cast.gm.do("change_activity", train(cast), days=60)
    assert training_after(cast, 150) == 60
    assert training_after(cast, 60, 180) == 60


def test_so_does_one_that_an_earlier_version_stored(cast):
    train(cast)
    with acting(cast.gm.member):
        cast.all(Activity).update(days=60)
    assert training_after(cast, 60, 150) == 60


def test_other_training_follows_the_rule_there_and_back(cast):
    cast.gm.do("change_activity", train(cast), days=180, fee=1)
    pass_days(cast, 20)
    assert [training_after(cast, days) for days in (150, 10, 180)] == [150, 21, 180]


@pytest.mark.parametrize(("damage", "state"), [(4, "unconscious"), (8, "dead")])
def test_lowering_the_maximum_injuries_warns_before_and_after(cast, damage, state):
    cast.gm.do("hurt", cast.mercedes, damage=damage)
    assert "Warning: " in cast.gm.read("edit_character", cast.mercedes)
    told = cast.gm.do("save_character", cast.mercedes, **edited(cast, cast.mercedes, max_injuries=1))
    assert f"this change leaves them {state}" in told
    assert f"leaves them {state}" in cast.player.log()


def test_whoever_was_roused_falls_again_at_a_raised_maximum(cast):
    slight = cast.add("Tam", max_injuries=1)
    cast.gm.do("hurt", slight, damage=2)
    cast.gm.do("rouse", slight)
    cast.gm.do("save_character", slight, **edited(cast, slight, max_injuries=2))
    assert not breaches(cast.campaign.pk)
    assert "falls unconscious" in cast.gm.do("hurt", slight, damage=2)


def test_the_authors_older_rules_are_not_called_ours(cast):
    settings = visit(cast.gm, cast.url("workshop_settings")).html.split('<li id="setting-')[1:]
    marked = [setting.partition('"')[0] for setting in settings if "the author's older rule" in setting]
    assert marked == ["equal_tallies", "rank_lock"]
