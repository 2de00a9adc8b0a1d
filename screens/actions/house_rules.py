"""Changing the house rules, and all that follows from it."""

from collections.abc import Sequence

from campaigns.log.action import EVERYONE, Action
from campaigns.models.house import CRITICALS, SETTINGS
from characters.actions import activities, health, tallies
from cities.actions.searches import follow_the_rules
from rulebook import searches
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.presets import AS_PUBLISHED, Preset
from rulebook.skill_tests import too_many_criticals
from screens.actions import rank_changes
from screens.queries.workshop import differences


def change(action: Action, after: House, heading: str = "") -> None:
    """Any number of settings, ranks and searches at once. A `heading` begins the log's line."""
    before = action.house
    changes = differences.between(before, after)
    if not changes:
        raise RuleError("That is the rule already.", "value")
    for name, rank in zip(CRITICALS, after.ladder, strict=True):
        if reason := too_many_criticals(after.criticals(rank), rank.pool):
            raise RuleError(reason, name)
    if after.ladder != before.ladder:
        rank_changes.require_room_for(action, after.ladder)
    for fault in searches.faults(after.searches):
        raise fault
    _store(action, after)
    if not heading:
        heading = "House rule" if len(changes) == 1 else "House rules"
    action.tell("rules", f"{heading}: {differences.in_one_line(changes, before.ladder)}.", EVERYONE)
    tallies.settle_everyone(action)
    if after.ladder != before.ladder:
        rank_changes.follow(action, before.ladder)
    if after.days_to_heal != before.days_to_heal:
        health.move_healing_days(action, after.days_to_heal - before.days_to_heal)
    if after.training_days != before.training_days:
        activities.retime_training(action, before.training_days)
    follow_the_rules(action, before)


def put_in_force(action: Action, presets: Sequence[Preset]) -> None:
    """Keeping the published rules changes nothing, but it does answer a new campaign's question."""
    after = action.house
    for preset in presets:
        after = preset.applied_to(after)
    names = _named(presets)
    if after != action.house:
        change(action, after, f"The table plays by {names}")
    elif AS_PUBLISHED in presets and not action.campaign.rules.are_chosen:
        _store(action, after)
        action.tell("rules", f"The table plays by {names}.", EVERYONE)
    else:
        raise RuleError(f"The table plays by {names} already.")


def take_off(action: Action, presets: Sequence[Preset]) -> None:
    after = action.house
    for preset in presets:
        after = preset.taken_off(after)
    if after == action.house:
        raise RuleError(f"There is nothing of {_named(presets)} to take off.")
    change(action, after, f"The table gives up {_named(presets)}")


def _named(presets: Sequence[Preset]) -> str:
    return " and ".join(f"“{preset.name}”" for preset in presets)


def _store(action: Action, house: House) -> None:
    rules = action.campaign.rules
    for name in SETTINGS:
        setattr(rules, name, getattr(house, name))
    rules.ranks = house.ladder.as_json()
    rules.searches = searches.as_json(house.searches)
    rules.are_chosen = True
    rules.save()
    action.house = rules.house
