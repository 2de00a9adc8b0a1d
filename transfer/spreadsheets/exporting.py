"""A kind of world data as a table of text, its header first."""

from typing import Any

from campaigns.models import Campaign
from cities.models import Block
from herblore.models import Herb, Part
from journal.queries.spelling import GmSpeller
from transfer.spreadsheets.columns import Kind, hook_line, to_cell


def table(campaign: Campaign, kind: Kind) -> list[list[str]]:
    rows = kind.model.objects.filter(campaign=campaign).select_related()
    speller = GmSpeller(campaign)
    lines = [list(kind.columns)]
    if kind.model is Block:
        rows = rows.prefetch_related("hooks")
    if kind.model is Herb:
        for herb in rows.prefetch_related("effects", "parts"):
            lines += _herb_lines(kind, herb, speller)
    else:
        for row in rows:
            lines.append([_cell(kind, row, column, speller) for column in kind.columns])
    return lines


def _cell(kind: Kind, row: Any, column: str, speller: GmSpeller) -> str:
    if isinstance(row, Block) and column == "city":
        return row.neighborhood.city.name
    if isinstance(row, Block) and column == "neighborhood":
        return row.neighborhood.name
    if isinstance(row, Block) and column == "hooks":
        return "\n".join(hook_line(hook, speller) for hook in row.hooks.all())
    field = kind.field(column)
    return to_cell(field, getattr(row, field.name), speller)


def _herb_lines(kind: Kind, herb: Herb, speller: GmSpeller) -> list[list[str]]:
    """A herb has a line for each part, and one line if it has no parts."""
    parts: list[Part | None] = [*herb.parts.all()]
    return [[_herb_cell(kind, herb, part, column, speller) for column in kind.columns] for part in parts or [None]]


def _herb_cell(kind: Kind, herb: Herb, part: Part | None, column: str, speller: GmSpeller) -> str:
    if column in ("effects", "hidden effects"):
        hidden = column == "hidden effects"
        return ", ".join(effect.name for effect in herb.effects.all() if effect.hidden == hidden)
    if column not in ("part", "dose"):
        return _cell(kind, herb, column, speller)
    if not part:
        return ""
    if column == "part":
        return part.name
    return str(part.dose)
