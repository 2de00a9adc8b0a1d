"""The starter world, which each new campaign gets its own copy of. The data is in the files beside this one.

A file has a table for each row, under the row's name. A foreign key or many-to-many link is written as the name of
its target, and a list of tables under a relation's name gives the rows that belong to this one. A row is marked as
invented, unless it says `invented = false`.
"""

import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from campaigns.models import Campaign
from characters.models import Armour, CreatureKind, Faction, Skill, Style, Trade, Weapon
from cities.models import BlockKind, City
from herblore.models import Herb

RowsByName = dict[Any, dict[str, Any]]
"""For each model, the rows made so far."""

FILES = {
    "skills": Skill,
    "weapons": Weapon,
    "armour": Armour,
    "creatures": CreatureKind,
    "factions": Faction,
    "styles": Style,
    "trades": Trade,
    "block_kinds": BlockKind,
    "cities": City,
    "herbs": Herb,
}


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def copy_into(campaign: Campaign) -> None:
    made: RowsByName = defaultdict(dict)
    for file, model in FILES.items():
        entries = [{"name": name, **values} for name, values in read(file).items()]
        _create(campaign, model, entries, made)


def _create(campaign: Campaign, model: Any, entries: list[dict[str, Any]], made: RowsByName) -> None:
    """Make a row for each entry, and add them to `made`."""
    rows = [model(campaign=campaign) for _ in entries]
    # A list's items can be stored only once their row has an id. Until then they wait here, by field, with that row.
    waiting: dict[Any, list[tuple[Any, Any]]] = defaultdict(list)
    for row, entry in zip(rows, entries, strict=True):
        if hasattr(row, "invented"):
            row.invented = True
        for column, value in entry.items():
            field = model._meta.get_field(column)
            if field.many_to_many or field.one_to_many:
                waiting[field] += [(row, item) for item in value]
            elif field.is_relation and isinstance(value, str):
                setattr(row, column, made[field.related_model][value])
            else:
                setattr(row, column, value)
    model.objects.bulk_create(rows)
    made[model] |= {getattr(row, "name", ""): row for row in rows}

    for field, items in waiting.items():
        if field.one_to_many:
            link_to_parent = field.field.name
            children = [{**child, link_to_parent: row} for row, child in items]
            _create(campaign, field.related_model, children, made)
        else:
            for row, name in items:
                getattr(row, field.name).add(made[field.related_model][name])
