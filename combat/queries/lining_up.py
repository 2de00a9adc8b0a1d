"""How many a fight holds, and where its newcomers line up."""

from collections.abc import Iterator

from rulebook import hexes
from rulebook.clash import Side
from rulebook.hexes import Hex

MOST_FIGHTERS = 60
LINES_APART = 6
DIRECTIONS = {Side.PARTY: -1, Side.FOES: 1}
"""The party lines up to the left of the middle, and the foes to the right."""


def battle_line(side: Side, size: int) -> Iterator[Hex]:
    """Two files facing the other side, filled from the middle, and then whatever is near. The large stand back."""
    sign = DIRECTIONS[side]
    for file in range(2):
        for r in sorted(range(-5, 6), key=abs):
            yield Hex(sign * (LINES_APART // 2 + size + file) - r // 2, r)
    yield from hexes.outwards(Hex(sign * LINES_APART, 0))
