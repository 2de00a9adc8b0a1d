"""Changing a house rule, and all that follows from it."""

from campaigns.log.action import EVERYONE, Action
from campaigns.models.house import setting_label
from characters.actions import activities, health, tallies
from rulebook.errors import RuleError


def change(action: Action, name: str, value: int | bool) -> None:
    rules, before = action.campaign.rules, action.house
    old = getattr(before, name)
    if value == old:
        raise RuleError("That is the rule already.", "value")
    setattr(rules, name, value)
    rules.save(update_fields=[name])
    action.house = rules.house
    label = setting_label(name, before.ladder)
    now = f"{value}, not {old}"
    if isinstance(value, bool):
        now = "on" if value else "off"
    action.tell("rules", f"House rule: “{label}” is now {now}.", EVERYONE)
    tallies.settle_everyone(action)
    if name == "days_to_heal":
        health.move_healing_days(action, value - old)
    elif name == "training_days":
        activities.retime_training(action, old)
