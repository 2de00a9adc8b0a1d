"""Which named things every player knows of. The rules stand once, for rows in the database and rows in undo records."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Model, Q

from campaigns.models import Campaign
from characters.models import Character, CreatureKind, Faction
from cities.models import Block, City, Neighborhood
from downtime.models import Occasion
from journal.models import Page

_PUBLIC_WHEN: dict[type[Model], dict[str, list[object]]] = {
    Page: {"audience": [Page.Audience.ALL]},
    Character: {"hidden": [False], "status": [Character.Status.ACTIVE, Character.Status.RETIRED]},
    City: {"revealed": [True]},
    Neighborhood: {"revealed": [True]},
    Block: {"revealed": [True]},
    Faction: {"secret": [False]},
    CreatureKind: {"known": [True]},
    Occasion: {"secret": [False]},
}
"""The values that each column must have. Every row of any other model is public."""

_LIES_IN: dict[type[Model], tuple[str, type[Model]]] = {
    Neighborhood: ("city", City),
    Block: ("neighborhood", Neighborhood),
}
"""A place is public only if the one around it is too. This is the foreign key to that one, and its model."""


def public_filter(model: type[Model], prefix: str = "") -> Q:
    condition = Q(**{f"{prefix}{column}__in": values for column, values in _PUBLIC_WHEN.get(model, {}).items()})
    if model in _LIES_IN:
        field_name, outer_model = _LIES_IN[model]
        condition &= public_filter(outer_model, f"{prefix}{field_name}__")
    return condition


def public_ids(campaign: Campaign, model: type[Model]) -> set[int]:
    rows = model._default_manager.filter(public_filter(model), campaign=campaign)
    return set(rows.order_by().values_list("pk", flat=True))


def was_public(model: type[Model], old_row: Mapping[str, Any]) -> bool:
    """Of a row in an undo record. A place that was deleted with the one around it counts as hidden."""
    if any(old_row[column] not in values for column, values in _PUBLIC_WHEN.get(model, {}).items()):
        return False
    if model not in _LIES_IN:
        return True
    field_name, outer_model = _LIES_IN[model]
    return outer_model._default_manager.filter(public_filter(outer_model), pk=old_row[f"{field_name}_id"]).exists()
