"""Giving the starter world's conditions, abilities, styles and ground to a campaign that was made without them."""

from campaigns.log.action import Action
from characters.queries.names import listed
from characters.wording import counted
from rulebook.errors import RuleError
from transfer import starter
from transfer.actions.starter_styles import fill_in_styles


def add_starter_rules(action: Action) -> None:
    added = []
    if conditions := starter.add_missing_conditions(action.campaign):
        added.append(counted(conditions, "condition"))
    # Styles come before the abilities that they own.
    if styles := fill_in_styles(action):
        added.append(f"texts and weapon sets for {counted(len(styles), 'style')}")
    if abilities := starter.add_missing_abilities(action.campaign):
        added.append(counted(abilities, "ability", "abilities"))
    if links := starter.link_herbs_to_conditions(action.campaign):
        added.append(f"conditions for {counted(links, 'effect')} of herbs")
    if ground := starter.add_missing_ground(action.campaign):
        added.append(counted(ground, "kind of ground", "kinds of ground"))
    if not added:
        raise RuleError("This campaign already has all of those.")
    action.tell("world", f"Added from the starter world: {listed(added)}.")
