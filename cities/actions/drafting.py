"""Making up names and blocks, for a whole generated city or for one place that the GM adds."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from campaigns.log.action import Action
from characters.queries import names
from cities.models import Block, BlockKind, City, Hook, Neighborhood
from rulebook.dice import Die, pick
from rulebook.errors import RuleError

T = TypeVar("T")

NEIGHBORHOOD_NAMES = (
    "Bellgate",
    "Candlewick",
    "Cinder Rise",
    "Coopers' End",
    "Fishrow",
    "Highwalk",
    "Old Wall",
    "Ropewalk",
    "Southbank",
    "Tanpits",
    "The Shambles",
    "The Stairs",
)
LONGEST_BLOCK_NAME = 56
"""This leaves room for the letters that tell a block from its namesake."""
LONGEST_NAME_IN_A_CHAPTER = 44


def city_name(action: Action, asked: str) -> str:
    """An empty one is made up."""
    taken = {name.casefold() for name in City.objects.filter(campaign=action.campaign).values_list("name", flat=True)}
    if asked.casefold() in taken:
        raise RuleError("There is already a place of that name.", "name")
    name = asked
    if not name:
        _, name = names.invent(action.die).split()  # A person's byname, such as Saltford.
    return names.distinct(name, taken, action.die)


def neighborhood_name(city: City, die: Die) -> str:
    taken = {name.casefold() for name in city.neighborhoods.values_list("name", flat=True)}
    unused = [name for name in NEIGHBORHOOD_NAMES if name.casefold() not in taken]
    return names.distinct(_any_of(unused or NEIGHBORHOOD_NAMES, die), taken, die)


def chapter_name(neighborhood: str) -> str:
    return f"The {neighborhood.removeprefix('The ')[:LONGEST_NAME_IN_A_CHAPTER]} chapter"


def block_names_taken(action: Action) -> set[str]:
    return {name.casefold() for name in Block.objects.filter(campaign=action.campaign).values_list("name", flat=True)}


def block(place: Neighborhood, kind: BlockKind, taken: set[str], die: Die) -> Block:
    """Unsaved, with a name and residents from its kind's lines. `taken` gains its name."""
    unused = [name for name in _lines(kind.names) if name[:LONGEST_BLOCK_NAME].casefold() not in taken]
    name = _any_of(unused, die) or f"{place.name} {kind.name.lower()}"
    drafted = Block(
        campaign=place.campaign,
        neighborhood=place,
        kind=kind,
        name=names.distinct(name[:LONGEST_BLOCK_NAME], taken, die),
        purpose=kind.description,
        residents=_any_of(_lines(kind.residents), die),
    )
    drafted.take_from_kind()
    return drafted


def hooks(blocks: Sequence[Block], die: Die) -> Iterator[Hook]:
    """Unsaved: one for each block whose kind has any."""
    for place in blocks:
        if text := _any_of(_lines(place.kind.hooks), die):
            yield Hook(campaign=place.campaign, block=place, text=text)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _any_of(lines: Sequence[str], die: Die) -> str:
    if not lines:
        return ""
    return shuffled(lines, die)[0]


def shuffled(things: Sequence[T], die: Die) -> list[T]:
    rest = list(things)
    return [rest.pop(pick(die, len(rest))) for _ in things]
