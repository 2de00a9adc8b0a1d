"""A kind of world data as a table of text, its header first."""

from typing import Any

from campaigns.models import Campaign
from characters.models import Condition, SpecialAbility, Style
from cities.models import Block
from herblore.models import Herb, Part
from journal.queries.spelling import GmSpeller
from transfer.spreadsheets import lists, owners
from transfer.spreadsheets.columns import Kind, hook_line, to_cell

RELATED: dict[Any, tuple[str, ...]] = {
    Block: ("hooks",),
    Condition: ("skills",),
    Herb: ("effects__condition", "effects__overdose", "parts"),
    SpecialAbility: owners.RELATED,
    Style: ("weapon_sets__weapons",),
}
"""What each kind's cells read, besides the links that every row has."""


def table(campaign: Campaign, kind: Kind) -> list[list[str]]:
    rows = kind.model.objects.filter(campaign=campaign).select_related().prefetch_related(*RELATED.get(kind.model, ()))
    speller = GmSpeller(campaign)
    lines = [list(kind.columns)]
    if kind.model is Herb:
        for herb in rows:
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
    if column == "skills":
        return lists.skills_cell(row.skills.all())
    if column == "weapon sets":
        return "\n".join(weapon_set.weapon_names for weapon_set in row.weapon_sets.all())
    if column == "belongs to":
        return owners.word_for(row)
    if column == "owner":
        return str(row.owner.name)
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
    if column in lists.EFFECT_LINKS:
        return lists.effect_links_cell(herb.effects.all(), lists.EFFECT_LINKS[column])
    if column not in ("part", "dose"):
        return _cell(kind, herb, column, speller)
    if not part:
        return ""
    if column == "part":
        return part.name
    return str(part.dose)
