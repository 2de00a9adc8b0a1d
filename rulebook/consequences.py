"""What a set of rules leads to. Every figure is exact, and comes from the functions that play uses."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from rulebook import health, insight
from rulebook.dice import Throw
from rulebook.health import Body, State
from rulebook.house import House
from rulebook.ladder import AnyRank
from rulebook.skill_tests import Ability
from rulebook.working import Term

USUAL_INJURIES = 2


def chance_of_a_critical(rank: AnyRank, house: House) -> Fraction:
    """
    >>> chance_of_a_critical(House().ladder.named("Sage"), House())
    Fraction(1, 6912)
    """
    ability = Ability(rank.notches, 0, house.ladder)
    throws = rank.pool.ways()
    critical = sum(ways for total, ways in throws.items() if _is_critical(ability, total, house))
    return Fraction(critical, sum(throws.values()))


def _is_critical(ability: Ability, total: int, house: House) -> bool:
    return ability.roll(house, die=lambda sides: sides, typed=Throw(ability.rank.pool, total)).critical


def rolls_to_next_notch(notches: int, house: House) -> Fraction | None:
    """On average, from no tallies. None where no number of rolls gives the notch.

    >>> rolls_to_next_notch(3, House())
    Fraction(192, 1)
    """
    if notches >= house.ladder.top or insight.barred(notches, house):
        return None
    chance = chance_of_a_critical(house.ladder.of(notches), house)
    if not chance:
        return None
    return insight.cost(notches, house) / chance


def notches_from_entertainment(notches: Sequence[int], days: int, house: House) -> Fraction:
    """The mean gain from a tally a day. `notches` has an entry for every skill that the tally may fall in."""
    return sum((_mean_gain(start, len(notches), days, house) for start in notches), Fraction(0))


@lru_cache(maxsize=256)
def _mean_gain(notches: int, skills: int, days: int, house: House) -> Fraction:
    """Of one skill among several. The tallies that fall in it are binomial."""
    gained = 0
    for tallies in range(days + 1):
        ways = comb(days, tallies) * (skills - 1) ** (days - tallies)
        gained += ways * (insight.settle(notches, tallies, house).notches - notches)
    return Fraction(gained, skills**days)


def blows_to_fell_and_kill(damage: int, athlete_notches: int, house: House) -> tuple[int, int] | None:
    """Of an unhurt, unarmoured player character, when each roll wins by nothing. None if such blows do no harm.

    >>> blows_to_fell_and_kill(3, 0, House())
    (2, 2)
    """
    dealt = health.hit(Term("weapon", damage), dr=0, margin=0, house=house).value
    if not dealt:
        return None
    full_health = health.full_health(athlete_notches, house).value
    body = Body(full_health, USUAL_INJURIES, full_health)
    states = []
    while body.state is not State.DEAD:
        body = body.struck(dealt, house, is_player_character=True)
        states.append(body.state)
    return states.count(State.UP) + 1, len(states)
