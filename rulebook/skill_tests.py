"""A test adds the rank's dice and the skill's aptitude, and succeeds on the difficulty value (DV) or better."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from rulebook.dice import Die, Pool, Throw
from rulebook.house import House
from rulebook.ladder import FIRST, LAST, PRINTED, AnyRank, Ladder, ladder_of
from rulebook.working import SECRET_MARK, Sum, Term

DV_PER_RANK_PAST_SAGE = PRINTED.dv_past_the_last
DV_PER_RANK_UNDER_NOVICE = PRINTED.dv_under_the_first


@dataclass(frozen=True)
class Modifier:
    """A circumstance. It moves a test by whole ranks (major) or by points of DV (minor); positive is harder."""

    label: str
    major: int = 0
    minor: int = 0
    ruling: bool = False
    gm_label: str = ""
    """As in a `Term`."""

    @property
    def names_a_secret(self) -> bool:
        return SECRET_MARK in self.label

    @property
    def effect(self) -> str:
        """
        >>> Modifier("Drunk", major=1, minor=-2).effect
        '1 rank harder, 2 points easier'
        """
        steps = []
        for count, unit in ((self.major, "rank"), (self.minor, "point")):
            if count:
                plural = "s" if abs(count) > 1 else ""
                direction = "harder" if count > 0 else "easier"
                steps.append(f"{abs(count)} {unit}{plural} {direction}")
        return ", ".join(steps)

    def as_term(self, points: int, ruling: bool = False) -> Term:
        return Term(self.label, points, self.ruling or ruling, self.gm_label)


@dataclass(frozen=True)
class Ability:
    """What someone brings to a test of one skill."""

    notches: int
    aptitude: int
    ladder: Ladder = field(default=PRINTED, repr=False, hash=False)

    @property
    def rank(self) -> AnyRank:
        return self.ladder.of(self.notches)

    def __str__(self) -> str:
        return f"{self.rank.pool} +{self.aptitude}"

    def odds(self, dv: int) -> Fraction:
        return self.rank.pool.chance_of_at_least(dv - self.aptitude)

    def roll(self, house: House, die: Die, typed: int | Throw | None = None) -> "Roll":
        """Roll, or take the total of real dice. The lowest and highest totals are critical."""
        pool = self.rank.pool
        throw = pool.throw(die, typed)
        from_nearer_end = min(throw.total - pool.lowest, pool.highest - throw.total)
        working = Sum("Roll", (Term(str(throw), throw.total), Term("aptitude", self.aptitude)))
        return Roll(throw, working, critical=from_nearer_end < house.criticals(self.rank))


@dataclass(frozen=True)
class Roll:
    """A critical earns a tally and changes nothing else."""

    throw: Throw
    working: Sum
    critical: bool

    @property
    def total(self) -> int:
        return self.working.value

    def meets(self, dv: int) -> bool:
        return self.total >= dv


def most_criticals(pool: Pool) -> int:
    """At each end of the dice, before the two ends would meet."""
    return (pool.highest - pool.lowest + 1) // 2


def too_many_criticals(criticals: int, pool: Pool) -> str:
    """Why that many at each end are refused, or nothing."""
    if criticals <= most_criticals(pool):
        return ""
    totals = pool.highest - pool.lowest + 1
    return f"{pool} has {totals} totals, so at most {most_criticals(pool)} at each end can be critical."


def circumstances(major: int, minor: int) -> list[Modifier]:
    """The GM's own modifiers, as signed counts."""
    return [Modifier(_in_words(major, "major"), major=major), Modifier(_in_words(minor, "minor"), minor=minor)]


def _in_words(count: int, size: str) -> str:
    """
    >>> _in_words(1, "major"), _in_words(-2, "minor")
    ('a major hindrance', '2 minor advantages')
    """
    noun = "hindrance" if count > 0 else "advantage"
    if abs(count) == 1:
        return f"a {size} {noun}"
    return f"{abs(count)} {size} {noun}s"


def difficulty(rank: AnyRank, modifiers: Iterable[Modifier] = (), label: str = "") -> Sum:
    """The DV of a task. Modifiers stack, ranks first.

    >>> difficulty(PRINTED.named("Professional"), circumstances(major=1, minor=-1)).value
    14
    """
    modifiers = list(modifiers)
    terms = [Term(label or f"{rank.label} task", rank.dv)]
    ladder = ladder_of(rank)
    step = int(rank)
    for modifier in modifiers:
        if modifier.major:
            moved = step + modifier.major
            off_the_table = not FIRST <= moved <= LAST
            points = ladder.dv_at(moved) - ladder.dv_at(step)
            terms.append(modifier.as_term(points, ruling=off_the_table))
            step = moved
    terms += [modifier.as_term(modifier.minor) for modifier in modifiers if modifier.minor]
    return Sum("DV", tuple(terms))
