"""A campaign's own six ranks. They start as printed, in `rulebook.ranks`."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.ranks import OLDER_NAMES, Rank

FIRST, SECOND, THIRD, FOURTH, FIFTH, LAST = range(len(Rank))
"""A rank is stored as its place. As printed, these are Novice to Sage."""

LONGEST_NAME = 16
MOST_OTHER_NAMES = 4
HIGHEST_TOP = 30
HIGHEST_DV = 99
MOST_DICE = 10
MOST_SIDES = 20


@dataclass(frozen=True)
class Rung:
    """One row of the table of ranks."""

    name: str
    other_names: tuple[str, ...]
    notches: int
    """The fewest that give this rank."""
    pool: Pool
    dv: int

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.other_names)


class OwnRank(int):
    """A rank of a changed table. Like a printed `Rank`, it is the number of its place, and has the same properties."""

    ladder: "Ladder"

    @classmethod
    def on(cls, ladder: "Ladder", place: int) -> Self:
        rank = cls(place)
        rank.ladder = ladder
        return rank

    @property
    def label(self) -> str:
        return self.ladder.rungs[self].name

    @property
    def notches(self) -> int:
        return self.ladder.rungs[self].notches

    @property
    def pool(self) -> Pool:
        return self.ladder.rungs[self].pool

    @property
    def dv(self) -> int:
        return self.ladder.rungs[self].dv


AnyRank = Rank | OwnRank


@dataclass(frozen=True)
class Ladder:
    """Make one with `of_rows`, which checks it.

    >>> PRINTED.of(7).label, PRINTED.top, [PRINTED.dv_at(place) for place in (-1, 2, 6)]
    ('Expert', 15, [3, 12, 26])
    """

    rungs: tuple[Rung, ...]

    @classmethod
    def of_rows(cls, rungs: Iterable[Rung]) -> "Ladder":
        """Refuses with the first of its `faults`."""
        rungs = tuple(rungs)
        for fault in faults(rungs):
            raise fault
        return cls(rungs)

    @classmethod
    def from_json(cls, stored: Sequence[Mapping[str, Any]]) -> "Ladder":
        """What `as_json` gave, which is not checked again."""
        if not stored:
            return PRINTED
        rungs = [
            Rung(row["name"], tuple(row["other_names"]), row["notches"], Pool(tuple(row["dice"])), row["dv"])
            for row in stored
        ]
        return cls(tuple(rungs))

    def as_json(self) -> list[dict[str, Any]]:
        """The printed table is stored as no rows."""
        if self.is_printed:
            return []
        return [
            {
                "name": rung.name,
                "other_names": list(rung.other_names),
                "notches": rung.notches,
                "dice": list(rung.pool.sides),
                "dv": rung.dv,
            }
            for rung in self.rungs
        ]

    @cached_property
    def is_printed(self) -> bool:
        return self == PRINTED

    @cached_property
    def _least_notches(self) -> list[int]:
        return [rung.notches for rung in self.rungs]

    def __getitem__(self, place: int) -> AnyRank:
        place = range(len(self.rungs))[place]
        if self.is_printed:
            return Rank(place)
        return OwnRank.on(self, place)

    def __iter__(self) -> Iterator[AnyRank]:
        return (self[place] for place in range(len(self.rungs)))

    @property
    def top(self) -> int:
        """The most notches that anyone can have."""
        return self.rungs[LAST].notches

    def of(self, notches: int) -> AnyRank:
        """The highest rank whose notches these reach."""
        return self[bisect_right(self._least_notches, notches) - 1]

    def after(self, rank: AnyRank) -> AnyRank | None:
        if rank == LAST:
            return None
        return self[rank + 1]

    def named(self, name: str) -> AnyRank:
        """A rank by any of its names, whatever the case and spacing."""
        for place, rung in enumerate(self.rungs):
            if _key(name) in map(_key, rung.names):
                return self[place]
        raise RuleError(f"“{name}” is not a rank. Use {', '.join(rung.name for rung in self.rungs)}.")

    @property
    def dv_past_the_last(self) -> int:
        """What each rank past the last adds."""
        return self.rungs[LAST].dv - self.rungs[FIFTH].dv

    @property
    def dv_under_the_first(self) -> int:
        """What each rank below the first takes off."""
        return self.rungs[SECOND].dv - self.rungs[FIRST].dv

    def dv_at(self, place: int) -> int:
        """Major modifiers can move a task off either end of the table."""
        if place > LAST:
            return self.rungs[LAST].dv + self.dv_past_the_last * (place - LAST)
        if place < FIRST:
            return self.rungs[FIRST].dv + self.dv_under_the_first * place
        return self.rungs[place].dv


def _printed(rank: Rank) -> Rung:
    older_names = tuple(older.title() for older, name in OLDER_NAMES.items() if name == rank.name)
    return Rung(rank.label, older_names, rank.notches, rank.pool, rank.dv)


PRINTED = Ladder(tuple(_printed(rank) for rank in Rank))


def ladder_of(rank: AnyRank) -> Ladder:
    if isinstance(rank, OwnRank):
        return rank.ladder
    return PRINTED


def faults(rungs: Sequence[Rung]) -> Iterator[RuleError]:
    """All that is wrong with a table. Each names its field by column and place, as in "dv_2"."""
    if len(rungs) != len(Rank):
        yield RuleError(f"There are {len(Rank)} ranks, not {len(rungs)}.")
        return
    for place, rung in enumerate(rungs):
        lower = rungs[:place]
        reasons = {
            "name": _why_not_a_name(rung.name, _names_in(lower)),
            "other_names": _why_not_other_names(rung, rungs, place),
            "notches": _why_not_notches(rung.notches, lower),
            "dice": _why_not_dice(rung.pool),
            "dv": _why_not_a_dv(rung.dv, lower),
        }
        for column, reason in reasons.items():
            if reason:
                yield RuleError(reason, f"{column}_{place}")


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _names_in(rungs: Iterable[Rung]) -> list[str]:
    return [rung.name for rung in rungs]


def _why_not_a_name(name: str, taken: Iterable[str]) -> str:
    if not name[:1].isalpha():
        return "Give the rank a name that begins with a letter."
    if len(name) > LONGEST_NAME:
        return f"A rank's name has at most {LONGEST_NAME} characters."
    if _key(name) in map(_key, taken):
        return f"“{name}” already names a rank."
    return ""


def _why_not_other_names(rung: Rung, rungs: Sequence[Rung], place: int) -> str:
    if len(rung.other_names) > MOST_OTHER_NAMES:
        return f"A rank has at most {MOST_OTHER_NAMES} other names."
    taken = _names_in(rungs) + [name for lower in rungs[:place] for name in lower.other_names]
    for name in rung.other_names:
        if reason := _why_not_a_name(name, taken):
            return reason
        taken.append(name)
    return ""


def _why_not_notches(notches: int, lower: Sequence[Rung]) -> str:
    if not lower and notches != 0:
        return "The first rank starts at 0 notches."
    if lower and notches <= lower[-1].notches:
        return f"Notches must rise from rank to rank, so give more than {lower[-1].name}'s {lower[-1].notches}."
    if notches > HIGHEST_TOP:
        return f"A rank takes at most {HIGHEST_TOP} notches."
    return ""


def _why_not_dice(pool: Pool) -> str:
    if pool.bonus or pool.handfuls or not pool.sides or min(pool.sides) < 2:
        return "A rank's dice are simply added, like 2d6+1d4. The aptitude is its only bonus."
    if len(pool.sides) > MOST_DICE or max(pool.sides) > MOST_SIDES:
        return f"That is too large for exact odds. Use at most {MOST_DICE} dice, of at most {MOST_SIDES} sides."
    return ""


def _why_not_a_dv(dv: int, lower: Sequence[Rung]) -> str:
    if not 1 <= dv <= HIGHEST_DV:
        return f"A DV is a whole number from 1 to {HIGHEST_DV}."
    if lower and dv <= lower[-1].dv:
        return f"DVs must rise from rank to rank, so give more than {lower[-1].name}'s {lower[-1].dv}."
    return ""
