"""Brewing and dosing. Ounces are exact decimals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from rulebook.downtime import WEEK
from rulebook.errors import RuleError
from rulebook.ladder import PRINTED, SECOND, Ladder

HEALING = "healing"
POISON = "poison"
POTENT_DAYS = 10
CARE_DOSES = 14


@dataclass(frozen=True)
class Batch:
    herbs: int
    dose: Decimal
    ounces: Decimal
    days: int


def most_herbs(chemist_notches: int, ladder: Ladder = PRINTED) -> int:
    """One for each rank past the first."""
    return int(ladder.of(chemist_notches))


def batch(chemist_notches: int, part_doses: Sequence[Decimal], doses: int, ladder: Ladder = PRINTED) -> Batch:
    """One dose is the sum of the parts' doses. A day in a stillroom makes as many ounces as the chemist has notches."""
    most = most_herbs(chemist_notches, ladder)
    if not most:
        least = ladder[SECOND].notches
        notches = "one notch" if least == 1 else f"{least} notches"
        raise RuleError(f"Brewing takes at least {notches} in Chemist.")
    if len(part_doses) > most:
        noun = "herb" if most == 1 else "herbs"
        raise RuleError(f"At {ladder.of(chemist_notches).label}, a chemist combines at most {most} {noun}.")
    dose = sum(part_doses, Decimal(0))
    ounces = dose * doses
    return Batch(herbs=len(part_doses), dose=dose, ounces=ounces, days=math.ceil(ounces / chemist_notches))


def spoils_on(made_on: int) -> int:
    """A dose is potent through the tenth day after it was made."""
    return made_on + POTENT_DAYS + 1


def potent(made_on: int, today: int) -> bool:
    return today < spoils_on(made_on)


def tonic_days_sooner(herbs: int) -> int:
    return 2 * herbs


def care_days_sooner(herbs: int) -> int:
    return WEEK * herbs


def poison_injuries(herbs: int) -> int:
    return herbs
