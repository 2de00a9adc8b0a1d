"""What players read of a row in an undo record, and which switches keep it from them."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Model

from campaigns.text.prose import prose_fields
from characters.models import Character, Tie
from cities.models import City, Home
from downtime.models import Occasion
from herblore.models import Effect
from journal.queries.prose import HOLDERS
from journal.queries.publicity import is_marked_public, places_around, publicity_columns
from threads.models import Thread

Row = Mapping[str, Any]

_NAMING_COLUMNS = ("name", "title", "calling", "picture_id")

_PARTS: dict[type[Model], dict[str, tuple[str, ...]]] = {
    Character: {"looks_are_secret": ("looks",), "want_is_secret": ("want",)},
    City: {"map_is_secret": ("map_id",)},
    Effect: {"hidden": ("name",)},
    Home: {"secret": ()},
    Thread: {"track_is_secret": ("steps", "unit", "days_per_step")},
    Tie: {"secret": ("words",)},
}
"""Switches that keep a part of a known thing secret, each with the columns of that part."""

_LINKS = (Home, Tie)
"""Each is known only if both of its ends are."""

MODELS: dict[str, type[Model]] = {model._meta.db_table: model for model in (*HOLDERS.values(), *_PARTS, Occasion)}


class Veil(NamedTuple):
    """What hides a whole row, or with a `switch` one part of it."""

    model: type[Model]
    pk: int
    switch: str = ""

    @property
    def columns(self) -> list[str]:
        if self.switch:
            return [self.switch]
        return publicity_columns(self.model)

    def is_lifted(self, row: Row) -> bool:
        if self.switch:
            return not row[self.switch]
        return is_marked_public(self.model, row)


def own_veils(model: type[Model], pk: int) -> list[Veil]:
    return [Veil(model, pk, switch) for switch in ("", *_PARTS.get(model, {}))]


def newly_told(model: type[Model], before: Row | None, after: Row | None) -> Iterator[tuple[str, set[Veil]]]:
    """Each column in which a write leaves something new to read, with the veils that may have kept it from players."""
    if not after:
        return
    written = {column for column in after if not before or before[column] != after[column]}
    whole = Veil(model, after["id"])
    if before:
        for column in _columns_read(model):
            if column in written and after.get(column):
                yield column, {whole, *_veils_around(model, after)}
    if whole.is_lifted(after):
        for column in written.intersection(whole.columns):
            yield column, _veils_around(model, after)
    for switch, columns in _PARTS.get(model, {}).items():
        part = Veil(model, after["id"], switch)
        told = [column for column in columns if column in written and after[column]]
        if not part.is_lifted(after):
            yield from ((column, {part}) for column in told)
            continue
        if switch in written:
            told.append(switch)
        yield from ((column, {whole, *_veils_around(model, after)}) for column in told)


@cache
def _columns_read(model: type[Model]) -> list[str]:
    return [*_NAMING_COLUMNS, *(name for name, field in prose_fields(model).items() if not field.gm_only)]


def _veils_around(model: type[Model], row: Row) -> set[Veil]:
    if model not in _LINKS:
        return {Veil(*place) for place in places_around(model, row)}
    ends = [(field.related_model, row[field.attname]) for field in model._meta.fields if field.is_relation]
    return {Veil(end, pk) for end, pk in ends if pk and isinstance(end, type)}
