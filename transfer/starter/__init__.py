"""The starter world, which each new campaign gets its own copy of. The data is in the files beside this one.

A file has a table for each row, under the row's name. A foreign key or many-to-many link is written as the name of
its target, and a list of tables under a relation's name gives the rows that belong to this one.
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
    made: dict[Any, dict[str, Any]] = defaultdict(dict)
    for file, model in FILES.items():
        _create(campaign, model, [{"name": name, **values} for name, values in read(file).items()], made)


def _create(campaign: Campaign, model: Any, tables: list[dict[str, Any]], made: dict[Any, dict[str, Any]]) -> None:
    rows = [model(campaign=campaign) for _ in tables]
    later: dict[Any, list[Any]] = defaultdict(list)
    for row, table in zip(rows, tables, strict=True):
        for column, value in table.items():
            field = model._meta.get_field(column)
            if field.many_to_many or field.one_to_many:
                later[field] += [(row, one) for one in value]
            else:
                setattr(
                    row,
                    column,
                    made[field.related_model][value] if field.is_relation and isinstance(value, str) else value,
                )
    model.objects.bulk_create(rows)
    made[model] |= {getattr(row, "name", ""): row for row in rows}
    for field, pairs in later.items():
        if field.one_to_many:
            _create(campaign, field.related_model, [{**table, field.field.name: row} for row, table in pairs], made)
        else:
            for row, name in pairs:
                getattr(row, field.name).add(made[field.related_model][name])
