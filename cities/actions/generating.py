"""Drafting a city that passes the checklist, from the campaign's kinds of block and its factions."""

from collections.abc import Sequence
from typing import TypeVar

from campaigns.log.action import GM, Action
from characters.models import Faction
from characters.queries import names
from cities.models import Block, BlockKind, City, Neighborhood
from rulebook.cities import CITY_SIZES, SUPPLIES, TOWN_SIZES
from rulebook.dice import Die, pick
from rulebook.errors import RuleError

T = TypeVar("T")
QUARTERS = (
    "Bellgate, Candlewick, Cinder Rise, Coopers' End, Fishrow, Highwalk, "
    "Old Wall, Ropewalk, Southbank, Tanpits, The Shambles, The Stairs"
)


def _shuffled(things: Sequence[T], die: Die) -> list[T]:
    rest = list(things)
    return [rest.pop(pick(die, len(rest))) for _ in things]


def _a_line(text: str, die: Die) -> str:
    return next(iter(_shuffled([line.strip() for line in text.splitlines() if line.strip()], die)), "")


def _covers(kinds: Sequence[BlockKind]) -> bool:
    return set(SUPPLIES) <= {need for kind in kinds for need in kind.supplies}


def _set_aside(kinds: list[BlockKind], count: int) -> list[BlockKind]:
    """Take from `kinds` one for each neighborhood alone to have, and leave enough to supply them all."""
    own: list[BlockKind] = []
    for kind in sorted(kinds, key=lambda one: bool(one.supplies - {"leisure"})):
        if len(own) < count and _covers([one for one in kinds if one != kind]):
            kinds.remove(kind)
            own.append(kind)
    if len(own) < count:
        raise RuleError(
            f"This world has too few kinds of block for {count} neighborhoods. Add some in the world data.", "size"
        )
    return own


def generate(action: Action, name: str, is_town: bool, size: int | None) -> City:
    die, sizes = action.die, TOWN_SIZES if is_town else CITY_SIZES
    if size and size not in sizes:
        raise RuleError(f"A {'town' if is_town else 'city'} has {sizes[0]} to {sizes[-1]} neighborhoods.", "size")
    size = size or sizes[pick(die, len(sizes))]
    factions = _shuffled(list(Faction.objects.filter(campaign=action.campaign, secret=False)), die)
    if not factions:
        raise RuleError("This world has no factions to hold a neighborhood. Add one in the world data.")
    common = _shuffled(list(BlockKind.objects.filter(campaign=action.campaign)), die)
    own = _set_aside(common, size)
    taken = {one.casefold() for one in City.objects.filter(campaign=action.campaign).values_list("name", flat=True)}
    if name.casefold() in taken:
        raise RuleError("There is already a place of that name.", "name")
    name = names.distinct(name or names.invent(die).split()[1], taken, die)
    city = City.objects.create(campaign=action.campaign, name=name, is_town=is_town)
    built: list[Neighborhood] = []
    used = {one.casefold() for one in Block.objects.filter(campaign=action.campaign).values_list("name", flat=True)}
    for number, quarter in enumerate(_shuffled(QUARTERS.split(", "), die)[:size]):
        chapter = f"The {quarter.removeprefix('The ')} chapter" if size > len(factions) else ""
        place = city.neighborhoods.create(
            campaign=action.campaign, name=quarter, faction=factions[number % len(factions)], chapter=chapter
        )
        place.connections.add(*_shuffled(built, die)[: die(2)])
        built.append(place)
        kinds = [own[number]]
        for kind in _shuffled(common, die):
            if kind.supplies - {need for one in kinds for need in one.supplies}:
                kinds.append(kind)
        Block.objects.bulk_create(_block(place, kind, used, die) for kind in kinds)
    action.tell("city", f"{city} is drafted, and hidden from the players.", GM, about=[city])
    return city


def _block(place: Neighborhood, kind: BlockKind, used: set[str], die: Die) -> Block:
    unused = "\n".join(line for line in kind.names.splitlines() if line.strip()[:56].casefold() not in used)
    name = _a_line(unused, die) or f"{place.name} {kind.name.lower()}"
    block = Block(
        campaign=place.campaign,
        neighborhood=place,
        kind=kind,
        name=names.distinct(name[:56], used, die),
        purpose=kind.description,
        residents=_a_line(kind.residents, die),
        hooks=_a_line(kind.hooks, die),
    )
    block.take_from_kind()
    return block
