"""Which tables and columns a file holds. They come from the model registry, so a new table is taken in by itself."""

from datetime import datetime
from decimal import Decimal
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from campaigns.log.triggers import game_tables
from campaigns.models import Campaign, Event, Line, Member, Subject, stored_name
from journal.models import Page

FORMAT = "prodigy-campaign"
MOST_BYTES = 100_000_000

Model = Any
Row = dict[str, Any]
Tables = dict[Model, list[Row]]
"""Each table's rows. A row has its `id`, and a foreign key holds the `id` of a row in the same file."""

LEFT_OUT = {
    Member: {"user", "token", "joined", "is_screen"},
    Event: {"key", "fingerprint", "goto", "undoable"},
    Line: {"words"},
    Page: {"words", "public_words", "links", "public_links", "aliases", "tags", "public_tags"},
}
"""Credentials, what is worked out again on import, and what has a meaning only on the site that made it."""


@cache
def columns(model: Model) -> dict[str, Any]:
    """The model's fields that a file holds, by name."""
    left_out = {"campaign", *LEFT_OUT.get(model, ())}
    return {field.name: field for field in model._meta.concrete_fields if field.name not in left_out}


@cache
def links(model: Model) -> dict[str, Any]:
    """The columns that are foreign keys."""
    return {name: field for name, field in columns(model).items() if field.is_relation}


@cache
def models() -> dict[str, Model]:
    """By their names in the file. Each comes after those that it points at, and the log comes last."""
    game = sorted(game_tables().values(), key=stored_name)
    sorter = TopologicalSorter({model: [link.related_model for link in links(model).values()] for model in game})
    return {stored_name(model): model for model in (Member, *sorter.static_order(), Event, Line, Subject)}


def rows_of(model: Model, campaign: Campaign) -> Any:
    """A table with no campaign of its own belongs to the first one that it points at."""
    if hasattr(model, "campaign"):
        return model._base_manager.filter(campaign=campaign)
    first_link, *_ = links(model)
    return model._base_manager.filter(**{f"{first_link}__campaign": campaign})


def to_json(value: Any) -> Any:
    """A column's value as the file holds it."""
    if isinstance(value, dict):  # PostgreSQL keeps an object's keys in an order of its own.
        return {key: to_json(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return [to_json(item) for item in value]
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Decimal):
        return str(value)
    return value
