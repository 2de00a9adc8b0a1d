"""Making, editing, retiring and deleting characters."""

from collections.abc import Mapping
from typing import Any

from campaigns.action import GM, Action
from characters import names
from characters.actions import gear, tallies
from characters.audiences import openly, privately
from characters.models import Character, Skill
from rulebook.errors import RuleError

LINKS = ("memberships", "styles")
KIT = ("weapon", "armour")


def names_taken(action: Action, but: Character | None = None) -> set[str]:
    rows = Character.objects.filter(campaign=action.campaign).exclude(pk=(but and but.pk) or 0)
    return {name.casefold() for name in rows.values_list("name", flat=True)}


def _claim_name(action: Action, character: Character, name: str) -> str:
    """An NPC takes a letter if its name is taken. A player's character keeps the name, and an NPC makes way."""
    taken = names_taken(action, but=character)
    if character.is_npc or name.casefold() not in taken:
        return names.distinct(name, taken, action.die)
    for other in Character.objects.filter(campaign=action.campaign).exclude(pk=character.pk):
        if other.name.casefold() == name.casefold():
            # Refusing here would tell a player of a hidden NPC.
            if not other.hidden and other.status != Character.Status.APPLICANT:
                raise RuleError(f"There is already a {other}. Add something to tell them apart.", "name")
            other.name = names.distinct(other.name, taken, action.die)
            other.save(update_fields=["name"])
            action.tell("people", f"The NPC {name} is now {other}, to stay distinct.", GM, about=[other])
    return name


def make(action: Action, notches: Mapping[Skill, int], **values: Any) -> Character:
    """A new character, without a word in the log."""
    kit = [values.pop(slot, None) for slot in KIT]
    links = {name: values.pop(name, []) for name in LINKS}
    character = Character(campaign=action.campaign, **values)
    character.name = _claim_name(action, character, character.name)
    character.save()
    for name, rows in links.items():
        getattr(character, name).add(*rows)
    for skill, count in notches.items():
        if count:
            tallies.set_notches(action, character, skill, count)
    for thing in filter(None, kit):
        gear.outfit(action, character, thing)
    return character


def create(action: Action, notches: Mapping[Skill, int], **values: Any) -> Character:
    character = make(action, notches, **values)
    text = f"{character} enters the world." if character.is_npc else f"{character} joins the party."
    action.tell("people", text, openly(character), about=[character])
    return character


def edit(action: Action, character: Character, notches: Mapping[Skill, int], **values: Any) -> None:
    """Apply only what the GM changed, so that whatever happened while the form was open stands."""
    if not values and not notches:
        raise RuleError("Nothing was changed.")
    if "name" in values:
        values["name"] = _claim_name(action, character, values["name"])
    if "max_injuries" in values:
        character.shape = ""  # Its rows no longer add up.
    changes = [_set(action, character, column, new) for column, new in values.items()]
    character.save()
    if "player" in values:
        Character.objects.filter(service__employer=character).update(player=character.player)
    if changes:
        text = f"The GM changes {character}: {'; '.join(changes)}."
        action.tell("people", text, privately(character), about=[character])
    for skill, count in notches.items():
        tallies.override(action, character, skill, notches=count)


def _set(action: Action, character: Character, column: str, new: Any) -> str:
    """Set one thing, and say so."""
    if column in LINKS:
        getattr(character, column).set(new)
        return f"{column} to {', '.join(map(str, new)) or 'none'}"
    old = getattr(character, column)
    setattr(character, column, new)
    if column == "benefits":
        return column
    if new and column in KIT:
        gear.outfit(action, character, new)
    shown = [action.coins(one) if column == "purse" else "none" if one in (None, "") else one for one in (old, new)]
    return f"{column.removeprefix('set_').replace('_', ' ')} from {shown[0]} to {shown[1]}"


def activate(action: Action, character: Character) -> None:
    """Approve a player's draft, or bring someone out of retirement."""
    if character.status == Character.Status.APPLICANT:
        raise RuleError("An applicant is hired from the list of retainers.")
    was_draft = character.status == Character.Status.DRAFT
    _set_status(character, Character.Status.ACTIVE)
    text = f"{character} is approved, and joins the party." if was_draft else f"{character} is back from retirement."
    action.tell("people", text, openly(character), about=[character])


def retire(action: Action, character: Character) -> None:
    if character.status == Character.Status.APPLICANT:
        raise RuleError("An applicant is sent away from the list of retainers.")
    _set_status(character, Character.Status.RETIRED)
    character.calls.all().delete()
    action.tell("people", f"{character} retires.", openly(character), about=[character])


def _set_status(character: Character, status: Character.Status) -> None:
    if character.status == status:
        raise RuleError(f"{character} is already {status.label.lower()}.")
    character.status = status
    character.save(update_fields=["status"])


def delete(action: Action, character: Character) -> None:
    action.tell("people", f"{character} is deleted.", privately(character), about=[character])
    served = Character.objects.filter(service__employer=character)
    served.filter(status=Character.Status.APPLICANT).delete()
    served.update(player=None)
    character.delete()


def write_notes(action: Action, character: Character, column: str, text: str, was: str) -> None:
    """Save the player's notes or the GM's. If they changed since `was`, both versions are kept."""
    stored = getattr(character, column)
    both = stored not in (was, text, "")
    setattr(character, column, f"{text}\n\n(Saved elsewhere in the meantime:)\n{stored}" if both else text)
    character.save(update_fields=[column])
    action.event.is_writing = True
    whose, audience = ("The GM's notes", GM) if column == "gm_notes" else ("Notes", privately(character))
    merged = " They had changed elsewhere, so both versions are kept." if both else ""
    action.tell("notes", f"{whose} on {character} saved.{merged}", audience, about=[character])
