"""The stays that a viewer can plan."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import Block, City
from cities.models.places import BlockQuerySet
from cities.queries import whereabouts


@dataclass(frozen=True, order=True)
class Benefit:
    """What a day's stay gives. The panel lists the options under these, in order."""

    position: int
    words: str


@dataclass(frozen=True)
class Option:
    """A block, and one of the descriptors that it gives tallies in, if it gives any."""

    block: Block
    descriptor: str

    @property
    def key(self) -> str:
        return f"{self.block.pk}-{self.descriptor}"

    @property
    def benefit(self) -> Benefit:
        if self.descriptor:
            return Benefit(1, f"A tally a day, in a random {self.descriptor} skill")
        if self.block.kind.restful:
            return Benefit(0, "Restful: injuries heal faster")
        return Benefit(2, "Only somewhere to be")


def options_at(block: Block) -> list[Option]:
    if not block.kind.descriptors:
        return [Option(block, "")]
    return [Option(block, descriptor) for descriptor in block.kind.descriptors]


def option_with_key(viewer: Viewer, key: str) -> Option | None:
    """Only the block that the key names is loaded."""
    named = re.match("([0-9]{1,15})-", key)
    if not named:
        return None
    blocks = _blocks(viewer, only_block=int(named[1]))
    options = {option.key: option for block in blocks for option in options_at(block)}
    return options.get(key)


def cities_for(viewer: Viewer, who: Sequence[Character], only_block: int | None) -> list[City]:
    """Those that have a block on offer. The ones where these characters are come first."""
    here = {where.city_id for where in whereabouts.of_each(who).values() if where}
    cities = City.objects.filter(pk__in=_blocks(viewer, only_block).values("neighborhood__city"))
    return sorted(cities, key=lambda city: (city.pk not in here, city.pk))


def options_in(viewer: Viewer, cities: Sequence[City], only_block: int | None) -> dict[City, list[Option]]:
    found: dict[City, list[Option]] = {city: [] for city in cities}
    for block in _blocks(viewer, only_block).filter(neighborhood__city__in=cities):
        found[block.neighborhood.city] += options_at(block)
    return found


def _blocks(viewer: Viewer, only_block: int | None) -> BlockQuerySet:
    blocks = Block.objects.seen_by(viewer)
    if only_block is None:
        return blocks
    return blocks.filter(pk=only_block)
