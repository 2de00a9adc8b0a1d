"""How many a fight holds, and where its newcomers line up."""

from collections.abc import Collection, Iterator

from combat.models import Fight
from combat.queries import starting_places
from rulebook import hexes
from rulebook.clash import Side
from rulebook.hexes import Hex

MOST_FIGHTERS = 60
LINES_APART = 6
DIRECTIONS = {Side.PARTY: -1, Side.FOES: 1}
"""The party lines up to the left of the middle, and the foes to the right."""


def places_for_newcomer(
    fight: Fight, blocked: Collection[Hex], side: Side, size: int, beside: Collection[Hex]
) -> Iterator[Hex]:
    """On a map that was saved, its starting places come first. Next is the line `beside` their squad."""
    yield from starting_places.of_side(fight, side, blocked)
    if not size:  # A large body covers all its neighbours.
        yield from _in_the_lines_order(side, {there for mate in beside for there in mate.neighbours() if there.on_map})
    yield from battle_line(side, size)


def _in_the_lines_order(side: Side, places: set[Hex]) -> Iterator[Hex]:
    for there in battle_line(side, size=0):
        if not places:
            return
        if there in places:
            places.remove(there)
            yield there


def battle_line(side: Side, size: int) -> Iterator[Hex]:
    """Two files facing the other side, filled from the middle, and then whatever is near. The large stand back."""
    sign = DIRECTIONS[side]
    for file in range(2):
        for r in sorted(range(-5, 6), key=abs):
            yield Hex(sign * (LINES_APART // 2 + size + file) - r // 2, r)
    yield from hexes.outwards(Hex(sign * LINES_APART, 0))
