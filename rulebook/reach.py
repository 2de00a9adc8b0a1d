"""Weapons in hand, and the distances at which they meet and hurt."""

from dataclasses import dataclass

from rulebook.house import House


@dataclass(frozen=True)
class Arms:
    name: str
    damage: int
    reach: int
    range: int = 0
    """0 for a melee weapon."""


FISTS = Arms("Fists", damage=0, reach=0)


def meeting(a: Arms, b: Arms) -> int:
    """The distance at which two weapons' ranges meet. Two swords meet with one hex between them."""
    return max(a.reach, b.reach) + max(1, min(a.reach, b.reach))


def stops(own: Arms, mover: Arms, house: House) -> bool:
    """Whether `own` halts a mover where their ranges first meet. It is a house rule that a longer reach does."""
    return house.longer_reach_stops and own.reach > mover.reach


def hurting(own: Arms, other: Arms) -> int:
    """The farthest that `own` deals damage in a clash. The shorter weapon must close, and a bow deals none."""
    if own.range:
        return 0
    if own.reach < other.reach:
        return own.reach + 1
    return meeting(own, other)
