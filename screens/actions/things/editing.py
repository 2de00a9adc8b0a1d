"""The GM changes and deletes creatures, factions, herbs and items, and their miracles, parts and effects."""

import re
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.text import capfirst

from campaigns.deleting import Deletion
from campaigns.log.action import Action
from campaigns.models import GameRow
from campaigns.models.ranks import holds_a_rank
from characters.actions.injury_naming import require_places_in
from characters.models import CreatureKind, Faction, Skill, Track
from characters.models.world import WorldThing
from characters.queries.names import listed
from characters.wording import counted
from herblore.models import Effect, Part
from rulebook.errors import RuleError

MOST_NAMED = 4
"""Of the rows that stand in the way of a deletion."""


def rename(action: Action, thing: WorldThing, name: str) -> None:
    was = thing.name
    if name == was:
        raise RuleError("Nothing was changed.", "name")
    thing.name = name
    require_sound(thing)
    thing.save(update_fields=["name"])
    if isinstance(thing, Faction):
        _relabel_thaumaturges(thing, was)
    action.tell("world", f"“{was}” is now called “{name}”.", about=[thing])


def _relabel_thaumaturges(faith: Faction, was: str) -> None:
    """Herb lore goes by the name of the faith in a member's label, and would otherwise be lost."""
    old_name = re.compile(rf"(?<!\w){re.escape(was)}(?!\w)", re.IGNORECASE)
    longest = Track._meta.get_field("labels").max_length
    for track in Track.objects.filter(character__memberships=faith, skill__role=Skill.Role.THAUMATURGE):
        labels = faith.name.join(old_name.split(track.labels))[:longest]
        if labels != track.labels:
            track.labels = labels
            track.save(update_fields=["labels"])


def change(action: Action, row: GameRow, values: Mapping[str, Any]) -> None:
    """Pass only the columns that the GM changed, so that what another screen changed meanwhile is kept."""
    title = _title(row)
    before = {column: _in_words(action, row, column) for column in values if getattr(row, column) != values[column]}
    if not before:
        raise RuleError("Nothing was changed.")
    for column in before:
        setattr(row, column, values[column])
    require_sound(row)
    if isinstance(row, CreatureKind) and "injury_names" in before:
        require_places_in(row)
    row.save(update_fields=list(before))
    changes = [
        f"{row._meta.get_field(column).verbose_name} {was} → {_in_words(action, row, column)}"  # type: ignore[union-attr]
        for column, was in before.items()
    ]
    action.tell("world", f"{title}: {', '.join(changes)}.", about=[row])


def add(action: Action, row: GameRow) -> None:
    require_sound(row)
    row.save()
    action.tell("world", f"{_title(row)} is added.", about=[row])


def delete(action: Action, row: GameRow) -> None:
    deletion = Deletion(type(row)._default_manager.filter(pk=row.pk))
    users = list(dict.fromkeys(str(user) for found in deletion.in_the_way for user in found))
    if len(users) > MOST_NAMED:
        users[MOST_NAMED:] = [f"{len(users) - MOST_NAMED} more"]
    if users:
        raise RuleError(f"“{row}” cannot be deleted while it is used by {listed(users)}.")
    text = f"{_title(row)} is deleted"
    if others := [_counted(found) for found in deletion.going[1:]]:
        text += f", with {listed(others)}"
    action.tell("world", f"{text}.", about=[row])
    row.delete()


def require_sound(row: GameRow) -> None:
    """The checks that the admin site makes, on the row as it would be saved."""
    try:
        row.clean()
    except ValidationError as error:
        field, problems = next(iter(error.update_error_dict({}).items()))
        raise RuleError(problems[0].messages[0], field.removeprefix(NON_FIELD_ERRORS)) from None
    try:
        row.validate_constraints()
    except ValidationError as error:
        raise RuleError(error.messages[0], "name") from None
    if isinstance(row, Part | Effect):
        _require_new_to_its_herb(row)


def _require_new_to_its_herb(row: Part | Effect) -> None:
    others = type(row).objects.filter(herb=row.herb).exclude(pk=row.pk)
    if row.name.casefold() in map(str.casefold, others.values_list("name", flat=True)):
        raise RuleError(f"{row.herb} already has “{row.name}”.", "name")


def _title(row: GameRow) -> str:
    title = f"{capfirst(row._meta.verbose_name)} “{row}”"
    if isinstance(row, Effect):
        return f"{title} of {row.herb}"
    return title


def _in_words(action: Action, row: GameRow, column: str) -> str:
    value = getattr(row, column)
    if column == "price":
        return action.coins(value)
    if value is not None and holds_a_rank(row._meta.get_field(column)):
        return action.house.ladder[value].label
    if display := getattr(row, f"get_{column}_display", None):
        return str(display() or "none")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, ""):
        return "none"
    return str(value)


def _counted(rows: list[Any]) -> str:
    kind = rows[0]._meta
    return counted(len(rows), kind.verbose_name, kind.verbose_name_plural)
