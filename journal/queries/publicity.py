"""Which named things every player knows of. The rules stand once, for rows in the database and rows in undo records."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import BooleanField, Expression, ExpressionWrapper, Model, Q, Value

from characters.models import Character, Condition, CreatureKind, Faction
from cities.models import Block, City, Hook, Neighborhood
from combat.models import Fight
from downtime.models import Occasion
from journal.models import Page
from threads.models import Thread
from wares.models import Good

_PUBLIC_WHEN: dict[type[Model], dict[str, list[object]]] = {
    Page: {"audience": [Page.Audience.ALL]},
    Character: {"hidden": [False], "status": [Character.Status.ACTIVE, Character.Status.RETIRED]},
    City: {"revealed": [True]},
    Neighborhood: {"revealed": [True]},
    Block: {"revealed": [True]},
    Faction: {"secret": [False]},
    CreatureKind: {"known": [True]},
    Good: {"secret": [False]},
    Condition: {"secret": [False]},
    Hook: {"revealed": [True]},
    Thread: {"secret": [False]},
    Occasion: {"secret": [False]},
}
"""The values that each column must have. Every row of any other model is public, but for those below."""

_PUBLIC_ONCE_COUNTING: dict[type[Model], str] = {Fight: "round"}
"""The column that must be above 0."""

_LIES_IN: dict[type[Model], tuple[str, type[Model]]] = {
    Neighborhood: ("city", City),
    Block: ("neighborhood", Neighborhood),
    Hook: ("block", Block),
}
"""A place is public only if the one around it is too. This is the foreign key to that one, and its model."""


def public_filter(model: type[Model], prefix: str = "") -> Q:
    condition = Q(**{f"{prefix}{column}__in": values for column, values in _PUBLIC_WHEN.get(model, {}).items()})
    if model in _PUBLIC_ONCE_COUNTING:
        condition &= Q(**{f"{prefix}{_PUBLIC_ONCE_COUNTING[model]}__gt": 0})
    if model in _LIES_IN:
        field_name, outer_model = _LIES_IN[model]
        condition &= public_filter(outer_model, f"{prefix}{field_name}__")
    return condition


def publicity(model: type[Model]) -> Expression:
    """For each row, whether it is public."""
    if condition := public_filter(model):
        return ExpressionWrapper(condition, BooleanField())
    return Value(True)


def publicity_columns(model: type[Model]) -> list[str]:
    return list(_PUBLIC_WHEN.get(model, {}))


def is_marked_public(model: type[Model], row: Mapping[str, Any]) -> bool:
    """By its own columns, whatever lies around it."""
    if model in _PUBLIC_ONCE_COUNTING:
        return bool(row[_PUBLIC_ONCE_COUNTING[model]])
    return all(row[column] in values for column, values in _PUBLIC_WHEN.get(model, {}).items())


def places_around(model: type[Model], row: Mapping[str, Any]) -> Iterator[tuple[type[Model], int]]:
    """The ids of the places that a row in an undo record lies in, from the nearest."""
    while model in _LIES_IN:
        field_name, model = _LIES_IN[model]
        pk = row[f"{field_name}_id"]
        yield model, pk
        outer_row = model._default_manager.filter(pk=pk).values().first()
        if not outer_row:
            return
        row = outer_row


def was_public(model: type[Model], old_row: Mapping[str, Any]) -> bool:
    """Of a row in an undo record. A place that was deleted with the one around it counts as hidden."""
    if not is_marked_public(model, old_row):
        return False
    if model not in _LIES_IN:
        return True
    field_name, outer_model = _LIES_IN[model]
    return outer_model._default_manager.filter(public_filter(outer_model), pk=old_row[f"{field_name}_id"]).exists()
