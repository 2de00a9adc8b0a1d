"""Pools of dice: their exact odds, and throwing them or reading a total from real ones."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod

from rulebook.errors import RuleError

Die = Callable[[int], int]
"""Throws one die with that many sides."""

MOST_DICE = 50
MOST_SIDES = 1000


@dataclass(frozen=True)
class Throw:
    """A pool's total. `faces` is empty when the total was typed in from real dice."""

    pool: "Pool"
    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.pool} ({', '.join(map(str, self.faces)) or 'real dice'})"


@dataclass(frozen=True)
class Pool:
    """Dice that are added up, each given by its number of sides, with a fixed bonus."""

    sides: tuple[int, ...]
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Pool":
        """Read dice as people write them.

        >>> str(Pool.parse("2D6 + d4 - 1"))
        '2d6+1d4-1'
        """
        compact = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace("−", "-"))
        dice, number = r"[0-9]{0,4}d[0-9]{1,5}", r"[0-9]{1,5}"
        if not re.fullmatch(rf"{dice}(\+{dice}|[+-]{number})*", compact):
            raise RuleError("Write dice like 2d6, d20 or 1d6+2d4+3.")
        sides: list[int] = []
        bonus = 0
        for part in re.findall(r"[+-]?[^+-]+", compact):
            count, is_dice, size = part.lstrip("+").partition("d")
            if not is_dice:
                bonus += int(count)
            elif int(count or 1) < 1 or not 2 <= int(size) <= MOST_SIDES:
                raise RuleError(f"Roll at least one die, with 2 to {MOST_SIDES} sides.")
            else:
                sides += [int(size)] * int(count or 1)
        if len(sides) > MOST_DICE:
            raise RuleError(f"Roll at most {MOST_DICE} dice at once.")
        return cls(tuple(sides), bonus)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for sides, count in Counter(self.sides).items())
        return f"{dice}{self.bonus:+}" if self.bonus else dice

    @property
    def lowest(self) -> int:
        return len(self.sides) + self.bonus

    @property
    def highest(self) -> int:
        return sum(self.sides) + self.bonus

    def ways(self) -> dict[int, int]:
        """How many of the equally likely throws give each total."""
        return {total + self.bonus: ways for total, ways in _ways(self.sides).items()}

    def chance_of_at_least(self, total: int) -> Fraction:
        return Fraction(sum(ways for shown, ways in self.ways().items() if shown >= total), prod(self.sides))

    def throw(self, die: Die, typed: int | Throw | None = None) -> Throw:
        """Throw the pool, or take the total that real dice showed, or a throw that was made earlier."""
        if isinstance(typed, Throw):
            return typed
        if typed is None:
            faces = tuple(die(sides) for sides in self.sides)
            return Throw(self, sum(faces) + self.bonus, faces)
        if not self.lowest <= typed <= self.highest:
            raise RuleError(f"{self} can show {self.lowest} to {self.highest}, not {typed}.", "real_dice")
        return Throw(self, typed)


@cache
def _ways(sides: tuple[int, ...]) -> Counter[int]:
    if not sides:
        return Counter({0: 1})
    totals: Counter[int] = Counter()
    for total, ways in _ways(sides[:-1]).items():
        for face in range(1, sides[-1] + 1):
            totals[total + face] += ways
    return totals


def pick(die: Die, count: int) -> int:
    """A random index into `count` things."""
    return die(count) - 1


def percent(chance: Fraction | float) -> str:
    """A chance for people to read. Only the impossible is 0%, and only the certain is 100%.

    >>> [percent(Fraction(*f)) for f in [(0, 1), (1, 300), (5, 48), (299, 300), (1, 1)]]
    ['0%', '<1%', '10%', '>99%', '100%']
    """
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"
