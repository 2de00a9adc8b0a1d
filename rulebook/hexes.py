"""The map: hexes of one yard, in axial coordinates."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

RADIUS = 30
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Hex(NamedTuple):
    q: int
    r: int

    def distance(self, other: "Hex") -> int:
        """In steps, so neighbours are 1 apart."""
        q, r = self.q - other.q, self.r - other.r
        return max(abs(q), abs(r), abs(q + r))

    def neighbours(self) -> list["Hex"]:
        return [Hex(self.q + q, self.r + r) for q, r in _STEPS]

    @property
    def on_map(self) -> bool:
        return self.distance(Hex(0, 0)) <= RADIUS


class Flank(StrEnum):
    NONE = "none"
    MINOR = "minor"
    MAJOR = "major"


def flanking(hub: Hex, attackers: Iterable[Hex]) -> Flank:
    """By the widest angle between two attackers: minor from 60°, and major at 180°. Exact, in whole numbers."""
    found = Flank.NONE
    directions = [Hex(attacker.q - hub.q, attacker.r - hub.r) for attacker in attackers]
    for a, b in combinations(directions, 2):
        dot = _dot(a, b)
        are_in_line = a.q * b.r == a.r * b.q
        if dot < 0 and are_in_line:
            return Flank.MAJOR
        if dot <= 0 or 4 * dot**2 <= _dot(a, a) * _dot(b, b):  # The cosine is at most a half.
            found = Flank.MINOR
    return found


def _dot(a: Hex, b: Hex) -> int:
    """Twice the dot product; the axes are 60° apart."""
    return 2 * (a.q * b.q + a.r * b.r) + a.q * b.r + a.r * b.q


def walk(start: Hex, speed: int, walls: Collection[Hex] = (), stops: Collection[Hex] = ()) -> dict[Hex, int]:
    """Every hex within `speed` steps, nearest first, with its steps. Walls cannot be entered; stops cannot be left."""
    steps = {start: 0}
    queue = deque([start])
    while queue:
        here = queue.popleft()
        if steps[here] < speed and (here == start or here not in stops):
            for there in here.neighbours():
                if there not in steps and there not in walls and there.on_map:
                    steps[there] = steps[here] + 1
                    queue.append(there)
    return steps


def outwards(centre: Hex) -> Iterator[Hex]:
    """The whole map, nearest to `centre` first."""
    if centre.on_map:
        yield centre
    for radius in range(1, 2 * RADIUS + 1):
        here = Hex(centre.q, centre.r - radius)
        for q, r in _STEPS:
            for _ in range(radius):
                if here.on_map:
                    yield here
                here = Hex(here.q + q, here.r + r)
