"""“Add one”: makes up whatever a city lacks by one piece of the game's advice."""

from collections import Counter
from collections.abc import Sequence

from campaigns.log.action import Action
from characters.models import Faction
from characters.queries import names
from cities.actions import building, drafting
from cities.models import BlockKind, City, Neighborhood
from cities.queries.advice import Shortfall, shortfalls
from cities.queries.atlas import Atlas
from rulebook.cities import Advice, Quarter, falling_short, own_kinds
from rulebook.errors import RuleError


def follow(action: Action, city: City, key: str) -> None:
    """`key` is a `Shortfall`'s."""
    quarters = Atlas(action, city).quarters()
    mendable = {shortfall.key: shortfall for shortfall in shortfalls(quarters, city.is_town) if shortfall.remedy}
    if key not in mendable:
        raise RuleError(f"{city} no longer lacks that.")
    shortfall = mendable[key]
    if shortfall.quarter:
        _mend(action, city.neighborhoods.get(pk=shortfall.quarter.id), shortfall, quarters)
    elif shortfall.need == "city":
        building.change_city(action, city, is_town=False)
    else:
        latest = list(city.neighborhoods.order_by("-pk")[:1])
        building.add_neighborhood(action, city, faction=_least_settled_group(action, quarters), connections=latest)


def _mend(action: Action, place: Neighborhood, shortfall: Shortfall, quarters: Sequence[Quarter]) -> None:
    assert shortfall.quarter
    match shortfall.advice:
        case Advice.GROUP:
            faction = _least_settled_group(action, quarters)
            if not faction:
                raise RuleError("This world has no faction that players know of. Make one first.")
            building.change_neighborhood(action, place, faction=faction)
        case Advice.CHAPTER:
            taken = {quarter.chapter.casefold() for quarter in quarters}
            chapter = names.distinct(drafting.chapter_name(place.name), taken, action.die)
            building.change_neighborhood(action, place, chapter=chapter)
        case Advice.SUPPLY:
            building.add_block(action, place, _kind_to_supply(action, shortfall.need, shortfall.quarter, quarters))
        case Advice.OWN_BLOCK:
            building.add_block(action, place, _kind_that_none_has(action, shortfall.quarter, quarters))
        case _:
            cut_off = falling_short(quarters)[Advice.STREETS]
            reached = [quarter for quarter in quarters if quarter not in cut_off]
            quietest = min(reached, key=lambda quarter: len(quarter.links))
            building.change_neighborhood(action, place, connect=[place.city.neighborhoods.get(pk=quietest.id)])


def _least_settled_group(action: Action, quarters: Sequence[Quarter]) -> Faction | None:
    """Of the factions that are no secret, one that holds the fewest of these."""
    held = Counter(quarter.group for quarter in quarters)
    factions = drafting.shuffled(list(Faction.objects.filter(campaign=action.campaign, secret=False)), action.die)
    return min(factions, key=lambda faction: held[str(faction)], default=None)


def _kinds(action: Action) -> list[BlockKind]:
    return drafting.shuffled(list(BlockKind.objects.filter(campaign=action.campaign)), action.die)


def _kind_to_supply(action: Action, need: str, quarter: Quarter, quarters: Sequence[Quarter]) -> BlockKind:
    """If it can, it leaves each other neighborhood a kind of its own."""
    kinds = [kind for kind in _kinds(action) if need in kind.supplies]
    if not kinds:
        raise RuleError(f"No kind of block has {need}. Make one under “New block”.")
    others_own = [own_kinds(other, quarters) for other in quarters if other is not quarter]
    return min(kinds, key=lambda kind: {kind.name} in others_own)


def _kind_that_none_has(action: Action, quarter: Quarter, quarters: Sequence[Quarter]) -> BlockKind:
    """If it can, one that also supplies something that is lacking."""
    in_use = {name for other in quarters for name in other.block_kinds}
    kinds = [kind for kind in _kinds(action) if kind.name not in in_use]
    if not kinds:
        raise RuleError("The city has every kind of block already. Make a new kind under “New block”.")
    return max(kinds, key=lambda kind: bool(kind.supplies & set(quarter.needs)))
