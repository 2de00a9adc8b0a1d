"""Tables to roll on: which row the dice pick, and how likely each row is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from rulebook.dice import Die, Pool, Throw
from rulebook.errors import RuleError

MOST_ROWS = 1000
MOST_DICE = 10
MOST_PIPS = 1000
"""The sides of a table's dice, added up."""
MOST_WEIGHT = 10_000
"""Of all its rows together."""
MOST_THROWS = 20_000
"""In search of a row that is not struck out."""


@dataclass(frozen=True)
class AddedDice:
    pool: Pool

    def __str__(self) -> str:
        if len(self.pool.sides) == 1:
            return str(self.pool).removeprefix("1")
        return str(self.pool)

    @property
    def totals(self) -> Sequence[int]:
        return range(self.pool.lowest, self.pool.highest + 1)

    @property
    def bonus(self) -> int:
        return self.pool.bonus

    def ways(self) -> dict[int, int]:
        if len(self.pool.sides) == 1:  # Weights make dice of any size, whose ways are not worth keeping.
            return dict.fromkeys(self.totals, 1)
        return self.pool.ways()

    def throw(self, die: Die, typed: int | None) -> Throw:
        """Real dice are typed without the bonus, and the throw is without it too."""
        if typed == 0 and self.pool.sides in ((10,), (100,), (1000,)):
            typed = self.pool.sides[0]  # Those dice show their highest as 0 or 00.
        return self.pool.dice_only.throw(die, typed)


@dataclass(frozen=True)
class TensAndOnes:
    """Two dice that are read as the digits of one number, as in d66."""

    sides: int
    bonus = 0

    def __str__(self) -> str:
        return f"d{self.sides}{self.sides}"

    @property
    def totals(self) -> Sequence[int]:
        faces = range(1, self.sides + 1)
        return [10 * tens + ones for tens, ones in product(faces, faces)]

    def ways(self) -> dict[int, int]:
        return dict.fromkeys(self.totals, 1)

    def throw(self, die: Die, typed: int | None) -> Throw:
        pool = Pool((self.sides, self.sides))
        if typed is None:
            tens, ones = die(self.sides), die(self.sides)
            return Throw(pool, 10 * tens + ones, (tens, ones))
        if typed not in self.totals:
            shown = f"11 to {self.totals[-1]}, with each digit from 1 to {self.sides}"
            raise RuleError(f"{self} can show {shown}, not {typed}.", "real_dice")
        return Throw(pool, typed)


Dice = AddedDice | TensAndOnes


def dice_named(name: str) -> Dice:
    """
    >>> [str(dice_named(name)) for name in ["1D6", "2d6", "d%", "d66", "1d8 + 1"]]
    ['d6', '2d6', 'd100', 'd66', 'd8+1']
    """
    pool = Pool.parse(name)
    if pool in (Pool((44,)), Pool((66,)), Pool((88,))):
        return TensAndOnes(pool.sides[0] // 11)
    if pool.handfuls:
        raise RuleError(f"A table's dice are added up, like 2d6 or d8+1, so it cannot use {pool}.")
    if len(pool.sides) > MOST_DICE or sum(pool.sides) > MOST_PIPS:
        raise RuleError(f"A table takes at most {MOST_DICE} dice, with {MOST_PIPS:,} sides in all, so not {pool}.")
    return AddedDice(pool)


@dataclass(frozen=True)
class Span:
    """The totals from one number to another. An end that is None is open, as in "11+"."""

    low: int | None
    high: int | None

    @property
    def ends(self) -> list[int]:
        return [end for end in (self.low, self.high) if end is not None]


@dataclass(frozen=True)
class Row:
    name: str
    """How a message speaks of it."""
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class Pick:
    row: int
    """Counted from 0."""
    throw: Throw
    total: int


@dataclass(frozen=True)
class RandomTable:
    """Every total that its dice can show belongs to one row. Make it with `weighted` or `ranged`."""

    dice: Dice
    rows: tuple[Row, ...]
    struck: frozenset[int] = frozenset()
    """The rows on which the dice are thrown again."""

    def without(self, struck: Collection[int]) -> "RandomTable":
        if struck and not any(self.totals_of(row) for place, row in enumerate(self.rows) if place not in struck):
            raise RuleError("Every row that could come up is struck out. Restore one, or add another.")
        return replace(self, struck=frozenset(struck))

    def pick(self, die: Die, typed: int | None = None) -> Pick:
        owners = {total: place for place, row in enumerate(self.rows) for total in self.totals_of(row)}
        for _ in range(MOST_THROWS):
            throw = self.dice.throw(die, typed)
            total = throw.total + self.dice.bonus
            if owners[total] not in self.struck:
                return Pick(owners[total], throw, total)
            if typed is not None:
                raise RuleError(
                    f"That is {self.rows[owners[total]].name}, which is struck out. Roll again.", "real_dice"
                )
        raise RuleError("The dice keep landing on rows that are struck out. Restore some.")

    def totals_of(self, row: Row) -> list[int]:
        return _totals_of(row, self.dice)

    def chances(self) -> list[Fraction]:
        ways = self.dice.ways()
        counts = [sum(ways[total] for total in self.totals_of(row)) for row in self.rows]
        for place in self.struck:
            counts[place] = 0
        throws = sum(counts)
        return [Fraction(count, throws) for count in counts]


def weighted(weights: Sequence[tuple[str, int]]) -> RandomTable:
    """From each row's name and weight. Its one die has a side for each unit of weight.

    >>> [str(chance) for chance in weighted([("rain", 3), ("snow", 0), ("sun", 1)]).chances()]
    ['3/4', '0', '1/4']
    """
    _require_few_enough(len(weights))
    rows = []
    total = 0
    for name, weight in weights:
        rows.append(Row(name, (Span(total + 1, total + weight),)))
        total += weight
        if total > MOST_WEIGHT:
            raise RuleError(f"The weights may add up to {MOST_WEIGHT:,}, and {name} takes them past that.")
    if not total:
        raise RuleError(f"Every weight is 0, from {rows[0].name} on, so nothing can come up. Raise one.")
    return RandomTable(AddedDice(Pool((total,))), tuple(rows))


def ranged(dice: Dice, rows: Sequence[Row]) -> RandomTable:
    """Refuses a gap, an overlap, and a number that the dice cannot show."""
    _require_few_enough(len(rows))
    totals = dice.totals
    owners: dict[int, Row] = {}
    for row in rows:
        for span in row.spans:
            _require_within_reach(row, span, dice)
        for total in _totals_of(row, dice):
            if total in owners:
                raise RuleError(f"{total} is in both {owners[total].name} and {row.name}. Give it to one of them.")
            owners[total] = row
    for place, total in enumerate(totals):
        if total in owners:
            continue
        if place:
            beside = f"after {owners[totals[place - 1]].name}"
        else:
            beside = f"before {rows[0].name}"
        raise RuleError(f"{dice} can show {total}, and no row has it. The gap is {beside}.")
    return RandomTable(dice, tuple(rows))


def _require_few_enough(rows: int) -> None:
    if rows > MOST_ROWS:
        raise RuleError(f"A table to roll on has at most {MOST_ROWS:,} rows, so row {MOST_ROWS + 1:,} is too many.")


def _require_within_reach(row: Row, span: Span, dice: Dice) -> None:
    """A row like "13+" may be out of reach, since books write those for rolls with a modifier."""
    if span.low is None or span.high is None:
        return
    if span.low > span.high:
        raise RuleError(f"The range of {row.name} runs backwards. Put the lower number first.")
    totals = dice.totals
    for end in span.ends:
        if end not in totals:
            raise RuleError(f"{dice} shows {totals[0]} to {totals[-1]} and never {end}, which {row.name} has.")


def _totals_of(row: Row, dice: Dice) -> list[int]:
    totals = dice.totals
    found: set[int] = set()
    for span in row.spans:
        low, high = totals[0], totals[-1]
        if span.low is not None:
            low = max(low, span.low)
        if span.high is not None:
            high = min(high, span.high)
        found.update(total for total in range(low, high + 1) if total in totals)
    return sorted(found)
