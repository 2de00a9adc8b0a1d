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
from characters.models import Armour, Condition, CreatureKind, Faction, Skill, Style, Trade, Weapon
from cities.models import BlockKind, City
from combat.models import GroundKind
from herblore.models import Effect, Herb
from transfer.starter import abilities
from wares.models import Good, KindWare
from wares.models.stalls import naming
from wares.queries.articles import every_article

RowsByName = dict[Any, dict[str, Any]]
"""For each model, the rows made so far."""

FILES = {
    "skills": Skill,
    "conditions": Condition,
    "weapons": Weapon,
    "armour": Armour,
    "creatures": CreatureKind,
    "factions": Faction,
    "styles": Style,
    "trades": Trade,
    "block_kinds": BlockKind,
    "cities": City,
    "herbs": Herb,
    "goods": Good,
    "ground": GroundKind,
}


@cache
def read(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def copy_into(campaign: Campaign) -> None:
    made: RowsByName = defaultdict(dict)
    for file, model in FILES.items():
        entries = [{"name": name, **values} for name, values in read(file).items()]
        _create(campaign, model, entries, made)
    add_missing_default_wares(campaign)
    add_missing_abilities(campaign)


def add_missing_abilities(campaign: Campaign) -> int:
    return abilities.add_missing(campaign, read("abilities"))


def add_missing_goods(campaign: Campaign) -> int:
    return _add_missing(campaign, "goods")


def add_missing_conditions(campaign: Campaign) -> int:
    return _add_missing(campaign, "conditions")


def add_missing_ground(campaign: Campaign) -> int:
    """Call it after `add_missing_conditions`, since kinds of ground name those."""
    conditions = {row.name.casefold(): row for row in Condition.objects.filter(campaign=campaign)}
    entries = _missing_entries(campaign, "ground")
    for entry in entries:
        entry["condition"] = conditions.get(entry.get("condition", "").casefold())
    _create(campaign, GroundKind, entries, defaultdict(dict))
    return len(entries)


def link_herbs_to_conditions(campaign: Campaign) -> int:
    """For the starter's effects that have no condition yet. All goes by name. Returns how many were linked."""
    conditions = {row.name.casefold(): row for row in Condition.objects.filter(campaign=campaign)}
    entries = {
        (herb.casefold(), entry["name"]): entry for herb, values in read("herbs").items() for entry in values["effects"]
    }
    linked = []
    for effect in Effect.objects.filter(campaign=campaign, condition=None, overdose=None).select_related("herb"):
        entry = entries.get((effect.herb.name.casefold(), effect.name.casefold()), {})
        effect.condition = conditions.get(entry.get("condition", "").casefold())
        effect.overdose = conditions.get(entry.get("overdose", "").casefold())
        if effect.condition or effect.overdose:
            linked.append(effect)
    return Effect.objects.bulk_update(linked, ["condition", "overdose"])


def _add_missing(campaign: Campaign, file: str) -> int:
    """For a file whose rows name no others. Returns how many were added."""
    entries = _missing_entries(campaign, file)
    _create(campaign, FILES[file], entries, defaultdict(dict))
    return len(entries)


def _missing_entries(campaign: Campaign, file: str) -> list[dict[str, Any]]:
    """A row that the campaign has by name is left as it is."""
    model: Any = FILES[file]
    taken = {name.casefold() for name in model.objects.filter(campaign=campaign).values_list("name", flat=True)}
    return [{"name": name, **values} for name, values in read(file).items() if name.casefold() not in taken]


def add_missing_default_wares(campaign: Campaign) -> int:
    """Kinds and articles go by name, and those that the campaign lacks are passed over. Returns how many were added."""
    kinds = {kind.name.casefold(): kind for kind in BlockKind.objects.filter(campaign=campaign)}
    articles = {str(article).casefold(): article for article in every_article(campaign)}
    stored = KindWare.objects.filter(campaign=campaign).select_related(*KindWare.RELATED)
    present = {(row.kind_id, row.article) for row in stored}
    rows = []
    for kind_name, entries in read("default_wares").items():
        for entry in entries:
            values = {"name": entry} if isinstance(entry, str) else dict(entry)
            kind, article = kinds.get(kind_name.casefold()), articles.get(values.pop("name").casefold())
            if kind and article and (kind.pk, article) not in present:
                rows.append(KindWare(campaign=campaign, kind=kind, **naming(article), **values))
    return len(KindWare.objects.bulk_create(rows))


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
