"""Drafting a city that passes the checklist, from the campaign's kinds of block and its factions."""

from collections.abc import Iterator, Sequence

from campaigns.log.action import GM, Action
from characters.models import Faction
from cities.actions import drafting
from cities.actions.drafting import shuffled
from cities.models import Block, BlockKind, City, Hook, Neighborhood
from rulebook.cities import CITY_SIZES, SUPPLIES, TOWN_SIZES
from rulebook.dice import Die, pick
from rulebook.errors import RuleError


def generate(action: Action, name: str, is_town: bool, size: int | None) -> City:
    """An empty name is invented, and a size of None is rolled for."""
    die = action.die
    size = _size(is_town, size, die)
    factions = shuffled(list(Faction.objects.filter(campaign=action.campaign, secret=False)), die)
    if not factions:
        raise RuleError("This world has no factions to hold a neighborhood. Add one in the world data.")
    kinds = shuffled(list(BlockKind.objects.filter(campaign=action.campaign)), die)
    unique_kinds, common_kinds = _set_aside(kinds, size)
    city = City.objects.create(campaign=action.campaign, name=drafting.city_name(action, name), is_town=is_town)
    block_names = drafting.block_names_taken(action)
    for number, place in enumerate(_neighborhoods(action, city, size, factions)):
        its_kinds = _with_all_supplies(unique_kinds[number], common_kinds, die)
        blocks = Block.objects.bulk_create(drafting.block(place, kind, block_names, die) for kind in its_kinds)
        Hook.objects.bulk_create(drafting.hooks(blocks, die))
    action.tell("city", f"{city} is drafted, and hidden from the players.", GM, about=[city])
    return city


def _size(is_town: bool, asked: int | None, die: Die) -> int:
    if is_town:
        noun, sizes = "town", TOWN_SIZES
    else:
        noun, sizes = "city", CITY_SIZES
    if not asked:
        return sizes[pick(die, len(sizes))]
    if asked not in sizes:
        raise RuleError(f"A {noun} has {sizes[0]} to {sizes[-1]} neighborhoods.", "size")
    return asked


def _neighborhoods(action: Action, city: City, size: int, factions: list[Faction]) -> Iterator[Neighborhood]:
    """Each is connected to one or two of those before it."""
    built: list[Neighborhood] = []
    for number, name in enumerate(shuffled(drafting.NEIGHBORHOOD_NAMES, action.die)[:size]):
        chapter = ""
        if size > len(factions):
            chapter = drafting.chapter_name(name)
        faction = factions[number % len(factions)]
        place = city.neighborhoods.create(campaign=action.campaign, name=name, faction=faction, chapter=chapter)
        place.connections.add(*shuffled(built, action.die)[: action.die(2)])
        built.append(place)
        yield place


def _supplies(kinds: Sequence[BlockKind]) -> set[str]:
    return {need for kind in kinds for need in kind.supplies}


def _set_aside(kinds: Sequence[BlockKind], count: int) -> tuple[list[BlockKind], list[BlockKind]]:
    """One kind for each neighborhood alone to have; and the rest, which are still enough to supply them all."""
    unique: list[BlockKind] = []
    common = list(kinds)
    least_needed_first = sorted(kinds, key=lambda kind: bool(kind.supplies - {"leisure"}))
    for kind in least_needed_first:
        others = [other for other in common if other != kind]
        if len(unique) < count and _supplies(others) >= set(SUPPLIES):
            unique.append(kind)
            common = others
    if len(unique) < count:
        raise RuleError(
            f"This world has too few kinds of block for {count} neighborhoods. Add some in the world data.", "size"
        )
    return unique, common


def _with_all_supplies(unique: BlockKind, common: Sequence[BlockKind], die: Die) -> list[BlockKind]:
    kinds = [unique]
    for kind in shuffled(common, die):
        if kind.supplies - _supplies(kinds):
            kinds.append(kind)
    return kinds
