"""Where each side's fighters start on a map that was saved."""

from collections.abc import Collection, Iterator

from combat.models import Layout
from rulebook import hexes
from rulebook.clash import Side
from rulebook.hexes import Hex

FARTHEST_SPILL = 8


def of_side(layout: Layout, side: str, blocked: Collection[Hex]) -> Iterator[Hex]:
    """The saved places, and then those that are a short walk from the first, so that a crowd keeps to its room.

    It is empty for a map that has none. A place may be taken or blocked by now.
    """
    stored = layout.party_starts if side == Side.PARTY else layout.foes_starts
    saved = [Hex(q, r) for q, r in stored]
    yield from saved
    if saved:
        yield from hexes.walk(saved[0], FARTHEST_SPILL, blocked)
