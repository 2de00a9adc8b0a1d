"""Making, editing, retiring and deleting characters."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns.log.action import Action, Audience
from characters.actions import gear, health, naming, squads, styles, tallies
from characters.models import Call, Character, Retainer, Skill
from characters.queries.audiences import openly, privately
from characters.queries.colours import next_colour
from rulebook.errors import RuleError

LINKS = ("memberships", "styles")
KIT = ("weapon", "armour")
AFTER_RESIZING: list[Callable[[Action, Character], None]] = []
"""Filled by the apps above this one, since a fight must find room for the new body."""


def make(action: Action, notches: Mapping[Skill, int], **values: Any) -> Character:
    """A new character, without a word in the log."""
    kit = [values.pop(slot, None) for slot in KIT]
    links = {name: values.pop(name, []) for name in LINKS}
    character = Character(campaign=action.campaign, **values)
    if not character.is_npc and not character.colour:
        character.colour = next_colour(action.campaign)
    naming.claim(action, character, character.name)
    character.plain_name = values.get("plain_name") or character.plain_name
    character.save()
    for name, rows in links.items():
        getattr(character, name).add(*rows)
    for skill, count in notches.items():
        if count:
            tallies.set_notches(action, character, skill, count)
    for thing in kit:
        if thing:
            gear.outfit(action, character, thing)
    return character


def create(action: Action, notches: Mapping[Skill, int], **values: Any) -> Character:
    character = make(action, notches, **values)
    text = f"{character} joins the party."
    if character.is_npc:
        text = f"{character} enters the world."
    action.tell("people", text, openly(character), about=[character])
    return character


def edit(action: Action, character: Character, notches: Mapping[Skill, int], **values: Any) -> None:
    """Apply only what the GM changed, so that whatever happened while the form was open stands."""
    if not values and not notches:
        raise RuleError("Nothing was changed.")
    was = character.state
    old_hue = character.crest.hue
    if "name" in values and "colour" not in values:
        character.colour = old_hue  # It may have followed from the old name.
    if "max_injuries" in values:
        character.shape = ""  # Its rows no longer add up.
    if character.is_goon and "name" in values and naming.is_own_name(character, values["name"]):
        values["is_goon"] = False
    changes = [_set(action, character, column, new) for column, new in values.items()]
    character.save()
    if "player" in values:
        Character.objects.filter(service__employer=character).update(player=character.player)
    if "colour" in values:
        Character.objects.filter(service__employer=character, colour=old_hue).update(colour=character.crest.hue)
    if changes:
        text = f"The GM changes {character}: {'; '.join(changes)}."
        action.tell("people", text, privately(character), about=[character])
    if "max_injuries" in values:
        health.fit_to_new_body(action, character, was)
    if "size" in values:
        for follow_up in AFTER_RESIZING:
            follow_up(action, character)
    for skill, count in notches.items():
        tallies.override(action, character, skill, notches=count)


def _set(action: Action, character: Character, column: str, new: Any) -> str:
    """Set one thing, and return the change in words."""
    if column in LINKS:
        if column == "styles":
            styles.replace_all(character, new)
        else:
            character.memberships.set(new)
            character.public_memberships.remove(*character.public_memberships.exclude(members=character))
        return f"{column} to {', '.join(map(str, new)) or 'none'}"
    old = getattr(character, column)
    if column == "name":
        naming.claim(action, character, new)
        return f"name from {old} to {character.name}"
    setattr(character, column, new)
    if column == "benefits":
        return column
    if column == "is_goon":
        return "now listed with the goons and monsters" if new else "now listed with the named people"
    if new and column in KIT:
        gear.outfit(action, character, new)
    label = column.removeprefix("set_").replace("_", " ")
    return f"{label} from {_shown(action, column, old)} to {_shown(action, column, new)}"


def _shown(action: Action, column: str, value: Any) -> str:
    if column == "purse":
        return action.coins(value)
    if value in (None, ""):
        return "none"
    return str(value)


def activate(action: Action, character: Character) -> None:
    """Approve a player's draft, or bring someone out of retirement."""
    if character.status == Character.Status.APPLICANT:
        raise RuleError("An applicant is hired from the list of retainers.")
    text = f"{character} is back from retirement."
    if character.status == Character.Status.DRAFT:
        text = f"{character} is approved, and joins the party."
    _set_status(action, character, Character.Status.ACTIVE)
    action.tell("people", text, openly(character), about=[character])


def retire(action: Action, character: Character, to: Audience | None = None) -> None:
    if character.status == Character.Status.APPLICANT:
        raise RuleError("An applicant is sent away from the list of retainers.")
    _set_status(action, character, Character.Status.RETIRED)
    Call.drop_those_of(character)
    action.tell("people", f"{character} retires.", to or openly(character), about=[character])


def _set_status(action: Action, character: Character, status: Character.Status) -> None:
    if character.status == status:
        raise RuleError(f"{character} is already {status.label.lower()}.")
    was_draft = character.status == Character.Status.DRAFT
    character.status = status
    if was_draft:
        naming.claim(action, character, character.name)
    character.save(update_fields=["status"])


def delete(action: Action, character: Character) -> None:
    if not action.is_gm and character.status != Character.Status.DRAFT:
        raise PermissionDenied("Only the GM can delete a character who has been approved.")
    action.tell("people", f"{character} is deleted.", privately(character), about=[character])
    for retainer in Retainer.objects.filter(character=character, owed__gt=0):
        retainer.leave_debt()
        text = f"{character} is still owed {action.coins(retainer.owed)} by {retainer.employer}."
        action.tell("people", text, privately(retainer.employer), about=[retainer.employer])
    servants = Character.objects.filter(service__employer=character)
    servants.filter(status=Character.Status.APPLICANT).delete()
    servants.update(player=None)
    squads.take_out([character])
    character.delete()
