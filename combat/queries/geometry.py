"""Hexes and boxes in the map's own units."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from rulebook.hexes import Hex

# A hex is 36 wide, and rows are 30 apart. static/js/fight/camera.js and the map's patterns use the same figures.
WIDTH = 36
ROW = 30

Point = tuple[int, int]

CORNERS = ((18, -10), (18, 10), (0, 20), (-18, 10), (-18, -10), (0, -20), (18, -10))
"""From a hex's middle, clockwise. Each pair is the edge towards one of its neighbours, in their order."""


def centre(at: Hex) -> Point:
    return WIDTH * at.q + WIDTH // 2 * at.r, ROW * at.r


def outline(hexes: Iterable[Hex]) -> str:
    """Any number of hexes as one SVG path."""
    return "".join(f"M{x} {y - 20}l18 10v20l-18 10-18-10v-20z" for x, y in map(centre, hexes))


def border(hexes: Set[Hex]) -> str:
    """Only the edges that have no such hex beyond them, as one SVG path. Holes wind the other way, so stay unfilled."""
    next_corner = {}
    for here in sorted(hexes):
        x, y = centre(here)
        for beyond, (start, end) in zip(here.neighbours(), pairwise(CORNERS), strict=True):
            if beyond not in hexes:
                next_corner[x + start[0], y + start[1]] = (x + end[0], y + end[1])
    loops = []
    while next_corner:
        first, corner = next_corner.popitem()
        steps = [_step(first, corner)]
        while (following := next_corner.pop(corner)) != first:
            steps.append(_step(corner, following))
            corner = following
        loops.append(f"M{first[0]} {first[1]}l{' '.join(steps)}z")
    return "".join(loops)


def _step(start: Point, end: Point) -> str:
    return f"{end[0] - start[0]} {end[1] - start[1]}"


def dots(hexes: Iterable[Hex]) -> str:
    return "".join(f"M{x} {y}h0" for x, y in map(centre, hexes))


def line(hexes: Iterable[Hex]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in map(centre, hexes))


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, middle: Point, width: int, height: int) -> "Box":
        left, top = middle[0] - width // 2, middle[1] - height // 2
        return cls(left, top, left + width, top + height)

    @classmethod
    def holding(cls, boxes: Sequence["Box"]) -> "Box":
        if not boxes:
            return cls.around((0, 0), WIDTH, ROW)
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    def __str__(self) -> str:
        """As an SVG's view box."""
        return f"{self.left} {self.top} {self.width} {self.height}"

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )
