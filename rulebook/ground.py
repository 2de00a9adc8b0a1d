"""⚖ What the hexes of a map are like underfoot, and how many of them a creature covers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from rulebook.conditions import Condition
from rulebook.hexes import Hex

LARGEST_SIZE = 2
"""A creature's size is the radius of its body, in hexes."""


@dataclass(frozen=True)
class Footing:
    """What one hex is like."""

    steps: int | None = 1
    """What entering it costs, which is at least 1. None if it is blocked."""
    condition: Condition | None = None
    """On whoever stands there."""


OPEN = Footing()
BLOCKED = Footing(steps=None)


@lru_cache(maxsize=8192)  # A rehearsal asks for the same few again and again.
def covered(centre: Hex, size: int) -> frozenset[Hex]:
    """Every hex within `size` of the centre, on the map or off it.

    >>> [len(covered(Hex(0, 0), size)) for size in range(3)]
    [1, 7, 19]
    """
    across = range(-size, size + 1)
    return frozenset(Hex(centre.q + q, centre.r + r) for q in across for r in across if abs(q + r) <= size)


def gap(centre: Hex, size: int, other_centre: Hex, other_size: int) -> int:
    """The distance between two bodies' nearest hexes. It is 0 if they overlap.

    >>> gap(Hex(0, 0), 1, Hex(4, 0), 2)
    1
    """
    return max(0, centre.distance(other_centre) - size - other_size)


@dataclass(frozen=True)
class Ground:
    """A hex that it does not list is open."""

    footings: Mapping[Hex, Footing] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(frozenset(self.footings.items()))

    def at(self, there: Hex) -> Footing:
        return self.footings.get(there, OPEN)

    @cached_property
    def blocked(self) -> frozenset[Hex]:
        return frozenset(there for there, footing in self.footings.items() if footing.steps is None)

    def fits(self, centre: Hex, size: int) -> bool:
        """Whether a body lies wholly on open ground, with its centre on the map."""
        return centre.on_map and self.blocked.isdisjoint(covered(centre, size))

    def exits(self, here: Hex, size: int) -> list[tuple[Hex, int]]:
        """The neighbours that a body can step to, each with its cost. It pays for the hex that its centre enters."""
        if (here, size) not in self._exits:
            fitting = [there for there in here.neighbours() if self.fits(there, size)]
            self._exits[here, size] = [(there, self.at(there).steps or 1) for there in fitting]
        return self._exits[here, size]

    @cached_property
    def _exits(self) -> dict[tuple[Hex, int], list[tuple[Hex, int]]]:
        return {}
