"""A kind of world data as a table of text, its header first."""

from typing import Any

from campaigns.models import Campaign
from cities.models import Block
from herblore.models import Herb
from transfer.spreadsheets.columns import Kind, to_cell


def effects_cell(herb: Herb, hidden: bool) -> str:
    return ", ".join(effect.name for effect in herb.effects.all() if effect.hidden == hidden)


def cell(kind: Kind, row: Any, column: str, part: Any = None) -> str:
    if isinstance(row, Block) and column in ("city", "neighborhood"):
        return row.neighborhood.city.name if column == "city" else row.neighborhood.name
    if isinstance(row, Herb) and column.endswith("effects"):
        return effects_cell(row, column != "effects")
    if isinstance(row, Herb) and column in ("part", "dose"):
        return str(part.name if column == "part" else part.dose) if part else ""
    field = kind.field(column)
    return to_cell(field, getattr(row, field.name))


def table(campaign: Campaign, kind: Kind) -> list[list[str]]:
    """A herb has a row for each part."""
    rows = kind.model.objects.filter(campaign=campaign).select_related()
    if kind.model is Herb:
        rows = rows.prefetch_related("effects", "parts")
    pairs = [(row, part) for row in rows for part in (row.parts.all() if kind.model is Herb else None) or [None]]
    return [list(kind.columns), *([cell(kind, row, column, part) for column in kind.columns] for row, part in pairs)]
