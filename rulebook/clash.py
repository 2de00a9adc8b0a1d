"""A clash is settled by one roll, and ends in one hit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from rulebook.dice import Pool
from rulebook.house import House
from rulebook.skill_tests import Ability


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"

    @property
    def other(self) -> "Side":
        return Side.FOES if self is Side.PARTY else Side.PARTY


@dataclass(frozen=True)
class Tie:
    """Who wins a total exactly on the DV, or equal totals."""

    winner: Side
    reason: str
    ruling: bool = False


def tie(party: int, foes: int, engaged_first: Side, roller: Side | None, house: House) -> Tie:
    """Ties go to the side with more fighters in the clash, then to the side that engaged first.

    `roller` is the side that rolls, or None where both do.
    """
    if house.roller_wins_ties and roller:
        return Tie(roller, "the roller wins ties", ruling=True)
    if party > foes:
        return Tie(Side.PARTY, "more fighters")
    if foes > party:
        return Tie(Side.FOES, "more fighters")
    return Tie(engaged_first, "engaged first")


def strength(ability: Ability) -> tuple[int, int, int]:
    """Sorts fighters by Combatant skill: rank, then aptitude, then notches."""
    return ability.rank, ability.aptitude, ability.notches


def winner(total: int, against: int, roller: Side, ties: Tie) -> Side:
    """Who wins, given the roller's total and the DV or the other side's total."""
    if total == against:
        return ties.winner
    if total > against:
        return roller
    return roller.other


def odds(ability: Ability, dv: int, roller: Side, ties: Tie) -> Fraction:
    """The roller's exact chance to win, ties included."""
    if ties.winner is roller:
        return ability.odds(dv)
    return ability.odds(dv + 1)


def opposed_odds(ability: Ability, other: Ability, lead: int, roller: Side, ties: Tie) -> Fraction:
    """The same where both sides roll, and modifiers put the roller `lead` ahead."""
    gap = other.aptitude - ability.aptitude - lead
    if ties.winner is not roller:
        gap += 1
    return _chance_to_outroll(ability.rank.pool, other.rank.pool, gap)


@lru_cache(maxsize=2048)  # A fight's page asks for the same few again and again.
def _chance_to_outroll(pool: Pool, other: Pool, gap: int) -> Fraction:
    """The chance that `pool` shows at least `gap` more than `other`."""
    ways = other.ways()
    wins = (count * pool.chance_of_at_least(total + gap) for total, count in ways.items())
    return sum(wins, Fraction(0)) / sum(ways.values())


def group(engaged: Iterable[Sequence[int]]) -> list[tuple[int, tuple[int, ...]]]:
    """Sort engaged pairs into clashes, each as its hub and those around it.

    Everyone engaged with more than one foe is the hub of a clash with those foes. Two fighters engaged only
    with each other are a clash too, listed under the lower of the two.

    >>> group([(1, 7), (2, 7), (3, 8)])
    [(3, (8,)), (7, (1, 2))]
    """
    foes: dict[int, list[int]] = {}
    for a, b in engaged:
        foes.setdefault(a, []).append(b)
        foes.setdefault(b, []).append(a)
    return [
        (hub, tuple(sorted(around)))
        for hub, around in sorted(foes.items())
        if len(around) > 1 or (len(foes[around[0]]) == 1 and hub < around[0])
    ]
