"""Random tokens on the campaign's row, which tell whether something that was worked out earlier still holds.

There is one for each table, one for each character, and one for everything. An action renews those that its undo
records name. Version numbers would not do: a preview that is rolled back and a restored backup both reuse them.
Tokens never leave the server, since they would tell players which tables a secret action wrote.
"""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db.models import Model

from campaigns.log.triggers import game_tables
from campaigns.models import Calendar, Campaign, Change, Event, HouseRules, Line, Subject

EVERYTHING = "everything"
CHARACTER_TOKENS = 61
"""Characters share this many, by their ids, so that the row stays small among thousands of NPCs."""
MOST_CHANGES_READ = 200
"""An action that wrote more rows renews every token, which is quicker than reading them."""

LOG: tuple[type[Model], ...] = (Event, Line, Subject)
IN_EVERY_VIEWER: tuple[type[Model], ...] = (Calendar, HouseRules)

Stamp = tuple[str, str, str]
"""The tokens of the tables that are read whole, of the given characters, and of the tables of their own rows."""


@dataclass(frozen=True)
class Reads:
    """The models that a function reads. It is made by adding up `rows`, `own_rows` and their like."""

    any_rows: frozenset[type[Model]] = frozenset()
    own_rows: frozenset[type[Model]] = frozenset()
    but_for_damage: frozenset[type[Model]] = frozenset()
    own_but_for_damage: frozenset[type[Model]] = frozenset()
    settled: frozenset[type[Model]] = frozenset()

    def __or__(self, other: "Reads") -> "Reads":
        return Reads(
            any_rows=self.any_rows | other.any_rows,
            own_rows=self.own_rows | other.own_rows,
            but_for_damage=self.but_for_damage | other.but_for_damage,
            own_but_for_damage=self.own_but_for_damage | other.own_but_for_damage,
            settled=self.settled | other.settled,
        )

    @property
    def are_of_given_characters(self) -> bool:
        return bool(self.own_rows or self.own_but_for_damage)

    def for_anyone(self) -> "Reads":
        """For a function that finds out for itself which characters to read."""
        return Reads(
            any_rows=self.any_rows | self.own_rows,
            but_for_damage=self.but_for_damage | self.own_but_for_damage,
            settled=self.settled,
        )


def rows(*models: type[Model]) -> Reads:
    return Reads(any_rows=frozenset(models))


def own_rows(*models: type[Model]) -> Reads:
    """The given characters themselves, and rows that have a foreign key to one of them."""
    return Reads(own_rows=frozenset(models))


def rows_but_for_damage(model: type[Model]) -> Reads:
    """Any rows, but not the model's `DAMAGE_COLUMNS`, which change more often than all the others together."""
    return Reads(but_for_damage=frozenset([model]))


def own_rows_but_for_damage(model: type[Model]) -> Reads:
    return Reads(own_but_for_damage=frozenset([model]))


def settled_lines() -> Reads:
    """Lines of the log, which no action changes once they are written, so they need no token.

    The function's arguments must hold each line's time as well as its id, since a restored backup reuses ids.
    """
    return Reads(settled=frozenset([Line]))


class Cover:
    """The tokens that cover some reads. They come with the campaign's row, so they are older than any row read now."""

    def __init__(self, reads: Reads) -> None:
        self._tables = [EVERYTHING, *_table_names({*reads.any_rows, *IN_EVERY_VIEWER}, reads.but_for_damage)]
        self._own_tables = _table_names(reads.own_rows, reads.own_but_for_damage)

    def stamp(self, campaign: Campaign, character_ids: Iterable[int]) -> Stamp:
        characters = [_character_token(pk) for pk in character_ids]
        return _joined(campaign, self._tables), _joined(campaign, characters), _joined(campaign, self._own_tables)


@cache
def cover_of(reads: Reads) -> Cover:
    """Remembered, since search and links wrap a function in `cached` for each kind, at every request."""
    return Cover(reads)


def still_holds(then: Stamp, now: Stamp) -> bool:
    """Someone's own rows can have changed only if both their token and one of those tables' tokens have."""
    tables, characters, own_tables = then
    tables_now, characters_now, own_tables_now = now
    return tables == tables_now and (characters == characters_now or own_tables == own_tables_now)


def renewed(campaign: Campaign, event: Event) -> dict[str, str]:
    """The campaign's tokens after this action."""
    token = secrets.token_urlsafe(9)
    if not event.undoable:  # It wrote what has no undo records, such as a player's name.
        return {EVERYTHING: token}
    changes = Change.objects.filter(event=event).values_list("table_name", "old", "new")[: MOST_CHANGES_READ + 1]
    if len(changes) > MOST_CHANGES_READ:
        return {EVERYTHING: token}
    names = {model._meta.db_table for model in LOG}
    for table, old, new in changes:
        names.add(table)
        if _is_more_than_damage(table, old, new):
            names.add(_but_for_damage_token(table))
        for image in filter(None, (old, new)):
            names.update(_character_token(image[column]) for column in _character_columns(table) if image[column])
    return {**campaign.tokens, **dict.fromkeys(names, token)}


def _table_names(whole: Iterable[type[Model]], but_for_damage: Iterable[type[Model]]) -> list[str]:
    tables = {model._meta.db_table for model in whole}
    tables |= {_but_for_damage_token(model._meta.db_table) for model in but_for_damage}
    return sorted(tables)


def _joined(campaign: Campaign, names: list[str]) -> str:
    tokens = campaign.tokens
    return " ".join([tokens.get(name, "") for name in names])


def _but_for_damage_token(table: str) -> str:
    return f"{table} but for damage"


def _is_more_than_damage(table: str, old: dict[str, Any] | None, new: dict[str, Any] | None) -> bool:
    """False for a table without `DAMAGE_COLUMNS`, which needs no second token."""
    damage_columns = getattr(game_tables()[table], "DAMAGE_COLUMNS", ())
    if not damage_columns:
        return False
    if old is None or new is None:
        return True
    return any(old[column] != new[column] for column in new if column not in damage_columns)


def _character_token(pk: int) -> str:
    return f"character {pk % CHARACTER_TOKENS}"


@cache
def _character_columns(table: str) -> list[str]:
    """The columns of a table that hold a character's id. Its model is in an app above this one, and marks itself."""
    model = game_tables()[table]
    columns = []
    if hasattr(model, "HAS_OWN_TOKENS"):
        columns.append("id")
    for field in model._meta.concrete_fields:
        if hasattr(field.related_model, "HAS_OWN_TOKENS"):
            columns.append(field.attname)
    return columns
