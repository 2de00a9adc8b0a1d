"""What a GM can ask a pack for. The rest comes because it is needed."""

from typing import Any

from campaigns.models import Campaign
from campaigns.text.alphabet import name_order
from characters.models import Condition, CreatureKind, SpecialAbility, Style, Trade
from characters.models.abilities import OWNERS
from cities.models import City
from combat.models import GroundKind, SavedMap
from transfer.campaign_file.format import Model

CHOOSABLE: dict[str, Model] = {
    "cities": City,
    "creatures": CreatureKind,
    "trades": Trade,
    "styles": Style,
    "conditions": Condition,
    "abilities": SpecialAbility,
    "ground": GroundKind,
    "maps": SavedMap,
}


def offered(campaign: Campaign, model: Model) -> list[Any]:
    """One person's own abilities travel only with that person."""
    rows = model.objects.filter(campaign=campaign)
    if model is SpecialAbility:
        abilities = rows.filter(character=None).prefetch_related(*OWNERS)
        return sorted(abilities, key=lambda ability: name_order(label(ability)))
    return list(rows)


def label(row: Any) -> str:
    if isinstance(row, SpecialAbility):
        return f"{row.owner}: {row}"
    return str(row)
