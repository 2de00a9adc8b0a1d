"""Called shots. A creature with 3 or more maximum injuries has them in a pyramid, and the attacker picks one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rulebook.errors import RuleError
from rulebook.skill_tests import Modifier

LEAST_INJURIES = 3

Spot = tuple[int, int]
"""An injury's row, with 0 on top, and its place from the left."""


def default_shape(injuries: int) -> list[int]:
    """The tallest pyramid that fits, with the surplus in the bottom row.

    >>> default_shape(8)
    [1, 2, 5]
    """
    if injuries < LEAST_INJURIES:
        raise RuleError(f"A pyramid needs {LEAST_INJURIES} or more maximum injuries.")
    rows = [1]
    while sum(rows) + len(rows) + 1 <= injuries:
        rows.append(len(rows) + 1)
    rows[-1] += injuries - sum(rows)
    return rows


def parse_shape(text: str) -> list[int]:
    """Rows as the GM types them, from the top.

    >>> parse_shape("3, 4")
    [3, 4]
    """
    parts = text.replace(",", " ").replace("/", " ").split()
    if len(parts) < 2 or not all(_is_row_length(part) for part in parts):
        raise RuleError("Write two or more rows from the top, like “1, 3”, or “3, 4” for three heads.")
    rows = [int(part) for part in parts]
    if any(above >= below for above, below in pairwise(rows)):
        raise RuleError("Each row must be longer than the row above it.")
    return rows


def _is_row_length(text: str) -> bool:
    """A number from 1 to 99."""
    return text.isascii() and text.isdigit() and len(text) <= 2 and int(text) > 0


@dataclass(frozen=True)
class Pyramid:
    health: int
    left: tuple[tuple[int, ...], ...]
    """The damage that each injury can still take. At 0 it has left the pyramid."""

    @classmethod
    def whole(cls, rows: Sequence[int], health: int) -> "Pyramid":
        return cls(health, tuple((health,) * length for length in rows))

    @property
    def standing(self) -> list[Spot]:
        return [(row, place) for row, line in enumerate(self.left) for place, left in enumerate(line) if left]

    @property
    def unconscious(self) -> bool:
        return not any(self.left[0])

    @property
    def bottom(self) -> Spot | None:
        """Where a normal attack lands, and excess rolls to: the lowest row's most damaged injury, then leftmost."""

        def order(spot: Spot) -> tuple[int, int, int]:
            row, place = spot
            return -row, self.left[row][place], place

        return min(self.standing, key=order, default=None)

    def target_of(self, aim: Spot | None) -> Spot | None:
        """Where a blow lands: on the injury that it is aimed at, if that still stands, or else at the bottom."""
        if aim in self.standing:
            return aim
        return self.bottom

    def with_left(self, spot: Spot, left: int) -> "Pyramid":
        rows = [list(line) for line in self.left]
        row, place = spot
        rows[row][place] = left
        return replace(self, left=tuple(map(tuple, rows)))

    def modifiers(self, row: int, maneuver: int = 0) -> list[Modifier]:
        """One rank harder for every injury standing in a lower row. A maneuver never eases it below a normal attack."""
        below = sum(other_row > row for other_row, _ in self.standing)
        noun = "injury" if below == 1 else "injuries"
        return [
            Modifier(f"called shot past {below} lower {noun}", major=below),
            Modifier("maneuver", major=-min(maneuver, below), ruling=True),
        ]

    def hit(self, spot: Spot | None, damage: int) -> "Pyramid":
        """Damage fills the injury, and its excess rolls to the bottom. The blow that takes the top loses its excess."""
        pyramid = self
        target = self.target_of(spot)
        while damage and target:
            row, place = target
            taken = min(damage, pyramid.left[row][place])
            pyramid = pyramid.with_left(target, pyramid.left[row][place] - taken)
            if pyramid.unconscious:
                break
            damage -= taken
            target = pyramid.bottom
        return pyramid
