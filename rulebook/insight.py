"""Flash of Insight: when tallies exceed notches, they buy a notch."""

from dataclasses import dataclass

from rulebook.house import House


@dataclass(frozen=True)
class Progress:
    notches: int
    tallies: int


def cost(notches: int, house: House) -> int:
    """The tallies that the next notch costs."""
    if house.equal_tallies:
        return notches
    return notches + 1


def barred(notches: int, house: House) -> bool:
    """Insight never gives a first notch, nor under rank lock one that raises the rank."""
    return notches == 0 or (house.rank_lock and house.ladder.of(notches + 1) > house.ladder.of(notches))


def settle(notches: int, tallies: int, house: House) -> Progress:
    """Spend tallies on every notch they can buy. Behind a bar they collect, up to the cost of two more notches.

    >>> settle(2, 8, House())
    Progress(notches=4, tallies=1)
    """
    while notches < house.ladder.top:
        if barred(notches, house):
            return Progress(notches, min(tallies, cost(notches + 1, house) + cost(notches + 2, house)))
        if tallies < cost(notches, house):
            return Progress(notches, tallies)
        tallies -= cost(notches, house)
        notches += 1
    return Progress(house.ladder.top, 0)
