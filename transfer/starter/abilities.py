"""Copies the starter's abilities into a campaign, new or old. Owners, skills and conditions go by name."""

from typing import Any

from campaigns.models import Campaign
from characters.models import Condition, CreatureKind, Faction, Skill, SpecialAbility, Style, Trade

LINKED = {
    "faith": Faction,
    "style": Style,
    "trade": Trade,
    "creature": CreatureKind,
    "skill": Skill,
    "opposing_skill": Skill,
    "condition": Condition,
}
"""The columns whose values are names, with the model that each names."""


def add_missing(campaign: Campaign, by_kind_of_owner: dict[str, Any]) -> int:
    """Returns how many were added. One is passed over if the campaign lacks anything that it names.

    An ability that the campaign has by name is left as it is, unless it is still the starter's bare text.
    """
    ids = {model: _ids_by_name(campaign, model) for model in set(LINKED.values())}
    stored = list(SpecialAbility.objects.filter(campaign=campaign))
    new = []
    completed = 0
    for kind, owners in by_kind_of_owner.items():
        present = {(getattr(row, f"{kind}_id"), row.name.casefold()): row for row in stored}
        for owner, abilities in owners.items():
            for name, entry in abilities.items():
                values = _with_ids({kind: owner, **entry}, ids)
                if not values:
                    continue
                row = present.get((values[f"{kind}_id"], name.casefold()))
                if not row:
                    new.append(SpecialAbility(campaign=campaign, name=name, invented=True, **values))
                elif row.invented and row.is_plain_text and row.text == entry["text"]:
                    completed += SpecialAbility.objects.filter(pk=row.pk).update(**values)
    return len(SpecialAbility.objects.bulk_create(new)) + completed


def _ids_by_name(campaign: Campaign, model: Any) -> dict[str, int]:
    return {name.casefold(): pk for name, pk in model.objects.filter(campaign=campaign).values_list("name", "pk")}


def _with_ids(entry: dict[str, Any], ids: dict[Any, dict[str, int]]) -> dict[str, Any] | None:
    values = {}
    for column, value in entry.items():
        if column not in LINKED:
            values[column] = value
        elif pk := ids[LINKED[column]].get(value.casefold()):
            values[f"{column}_id"] = pk
        else:
            return None
    return values
