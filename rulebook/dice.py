"""Pools of dice: their exact odds, and throwing them or reading a total from real ones."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from math import comb, gcd

from rulebook.errors import RuleError

Die = Callable[[int], int]
"""Throws one die with that many sides."""

MOST_DICE = 50
MOST_SIDES = 1000
HOW_TO_WRITE = "Write dice like 2d6, d20+3, 1d20-1d4, d%, 3d6x10 or 4d6kh3 (keep the highest 3)."

_DASHES = str.maketrans("−–—‐‑", "-----")
_NUMBER = re.compile(r"[0-9]{1,5}")
_DICE = re.compile(
    r"""
    (?P<count>[0-9]{1,4})? \s? d \s? (?P<sides>[0-9]{1,5}|%)
    (\s? (?P<choice>keep|k|drop|d) \s? (?P<end>highest|h|lowest|l)? \s? (?P<chosen>[0-9]{1,4})?)?
    (\s? [x×*] \s? (?P<times>[1-9][0-9]{0,2}|1000))?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Handful:
    """Like dice, of which the highest or the lowest are kept. Their sum is multiplied: by -1 to take it away."""

    count: int
    sides: int
    kept: int
    keeps_highest: bool = True
    times: int = 1

    @classmethod
    def parse(cls, text: str, sign: int) -> "Handful":
        written = _DICE.fullmatch(text)
        if not written:
            raise RuleError(HOW_TO_WRITE)
        count = int(written["count"] or 1)
        sides = int(written["sides"].replace("%", "100"))
        if count < 1 or not 2 <= sides <= MOST_SIDES:
            raise RuleError(f"Roll at least one die, with 2 to {MOST_SIDES} sides.")
        times = sign * int(written["times"] or 1)
        if not written["choice"]:
            return cls(count, sides, kept=count, times=times)
        chosen = int(written["chosen"] or 1)
        end = written["end"] or ""
        if written["choice"].startswith("k"):
            kept = chosen
            keeps_highest = not end.startswith("l")
        else:
            kept = count - chosen
            keeps_highest = not end.startswith("h")
        if not 1 <= kept <= count:
            raise RuleError(f"Keep at least one die, and no more than the {count} rolled.")
        return cls(count, sides, kept=kept, keeps_highest=keeps_highest, times=times)

    def __str__(self) -> str:
        """With its sign, as a later term of a sum."""
        sign = "+" if self.times > 0 else "-"
        text = f"{sign}{self.count}d{self.sides}"
        if self.kept < self.count:
            end = "h" if self.keeps_highest else "l"
            text += f"k{end}{self.kept}"
        if abs(self.times) > 1:
            text += f"×{abs(self.times)}"
        return text

    @property
    def is_plain(self) -> bool:
        return self.kept == self.count and self.times == 1

    @property
    def extremes(self) -> tuple[int, int]:
        return self.kept * self.times, self.kept * self.sides * self.times

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces, reverse=self.keeps_highest)[: self.kept]) * self.times

    def ways(self) -> Counter[int]:
        """Face by face from the kept end, choose how many of the dice that are left show it."""
        throws = Counter({(0, 0): 1})  # By the dice placed so far, and the sum of the kept ones among them.
        for face in sorted(range(1, self.sides + 1), reverse=self.keeps_highest):
            earlier = throws
            throws = Counter()
            for (placed, total), ways in earlier.items():
                for showing in range(self.count - placed + 1):
                    counted = max(0, min(showing, self.kept - placed))
                    throws[placed + showing, total + counted * face] += ways * comb(self.count - placed, showing)
        return Counter({total * self.times: ways for (placed, total), ways in throws.items() if placed == self.count})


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
    handfuls: tuple[Handful, ...] = ()
    """Further dice, which are not simply added."""

    @classmethod
    def parse(cls, text: str) -> "Pool":
        """Read dice as people write them.

        >>> [str(Pool.parse(text)) for text in ["2D6 + d4 - 1", "3+1d6", "d% − 1d4", "4d6 drop lowest"]]
        ['2d6+1d4-1', '1d6+3', '1d100-1d4', '4d6kh3']
        """
        tidy = " ".join(text.lower().translate(_DASHES).split())
        if not tidy.startswith(("+", "-")):
            tidy = "+" + tidy
        handfuls = []
        bonus = 0
        for signed in re.findall(r"[+-][^+-]*", tidy):
            sign = -1 if signed.startswith("-") else 1
            term = signed[1:].strip()
            if _NUMBER.fullmatch(term):
                bonus += sign * int(term)
            else:
                handfuls.append(Handful.parse(term, sign))
        if not handfuls:
            raise RuleError(HOW_TO_WRITE)
        if sum(handful.count for handful in handfuls) > MOST_DICE:
            raise RuleError(f"Roll at most {MOST_DICE} dice at once.")
        plain = [handful.sides for handful in handfuls if handful.is_plain for _ in range(handful.count)]
        return cls(tuple(plain), bonus, tuple(handful for handful in handfuls if not handful.is_plain))

    def __str__(self) -> str:
        terms = [f"+{count}d{sides}" for sides, count in Counter(self.sides).items()]
        terms += map(str, self.handfuls)
        if self.bonus:
            terms.append(f"{self.bonus:+}")
        return "".join(terms).removeprefix("+")

    @property
    def dice_only(self) -> "Pool":
        """Without the bonus: what real dice can show."""
        return replace(self, bonus=0)

    @property
    def lowest(self) -> int:
        return len(self.sides) + self.bonus + sum(min(handful.extremes) for handful in self.handfuls)

    @property
    def highest(self) -> int:
        return sum(self.sides) + self.bonus + sum(max(handful.extremes) for handful in self.handfuls)

    def ways(self) -> dict[int, int]:
        """How many of the equally likely throws give each total."""
        totals = _ways(self.sides)
        for handful in self.handfuls:
            totals = _added(totals, handful.ways())
        return {total + self.bonus: ways for total, ways in totals.items()}

    def chance_of_at_least(self, total: int) -> Fraction:
        return _chance_of_at_least(self, total)

    def can_show(self, total: int, faces: Sequence[int] = ()) -> bool:
        """Of a throw of plain dice that was kept for later, and may have been made with others.

        >>> Pool((6, 4)).can_show(9, [5, 4]), Pool((6, 4)).can_show(9, [8, 1]), Pool((6, 4)).can_show(11)
        (True, False, False)
        """
        if not faces:
            return self.lowest <= total <= self.highest
        if len(faces) != len(self.sides):
            return False
        return self.can_show(total) and all(face <= sides for face, sides in zip(faces, self.sides, strict=True))

    def throw(self, die: Die, typed: int | Throw | None = None) -> Throw:
        """Throw the pool, or take the total that real dice showed, or a throw that was made earlier."""
        if isinstance(typed, Throw):
            return typed
        if typed is not None:
            self._require_possible(typed)
            return Throw(self, typed)
        faces = [die(sides) for sides in self.sides]
        total = sum(faces) + self.bonus
        for handful in self.handfuls:
            shown = [die(handful.sides) for _ in range(handful.count)]
            total += handful.total(shown)
            faces += shown
        return Throw(self, total, tuple(faces))

    def roll(self, die: Die) -> int:
        """The total of a throw."""
        if self.handfuls:
            return self.throw(die).total
        return sum(map(die, self.sides)) + self.bonus

    def _require_possible(self, total: int) -> None:
        if not self.lowest <= total <= self.highest:
            raise RuleError(f"{self} can show {self.lowest} to {self.highest}, not {total}.", "real_dice")
        step = gcd(*(handful.times for handful in self.handfuls))
        if step and not self.sides and (total - self.lowest) % step:
            raise RuleError(f"{self} goes up from {self.lowest} in steps of {step}, so not {total}.", "real_dice")


def _added(first: Counter[int], second: Counter[int]) -> Counter[int]:
    """The ways to each total of two throws together."""
    totals: Counter[int] = Counter()
    for total, ways in first.items():
        for other_total, other_ways in second.items():
            totals[total + other_total] += ways * other_ways
    return totals


@cache
def _ways(sides: tuple[int, ...]) -> Counter[int]:
    if not sides:
        return Counter({0: 1})
    return _added(_ways(sides[:-1]), Counter(range(1, sides[-1] + 1)))


@lru_cache(maxsize=1024)  # Sheets and fights ask for the same few again and again.
def _chance_of_at_least(pool: Pool, total: int) -> Fraction:
    throws = pool.ways()
    successes = sum(ways for shown, ways in throws.items() if shown >= total)
    return Fraction(successes, sum(throws.values()))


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
