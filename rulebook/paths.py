"""The cheapest ways over a map, for a body of some size."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from rulebook.ground import Ground
from rulebook.hexes import Hex


@dataclass(frozen=True)
class Mover:
    """Every hex here is one for the mover's centre."""

    start: Hex
    size: int = 0
    barred: frozenset[Hex] = frozenset()
    """Where it cannot pass, for all that the ground is open."""
    taken: frozenset[Hex] = frozenset()
    """Where it can pass and cannot stay."""


class Goal(NamedTuple):
    """To come within some hexes of a place."""

    place: Hex
    within: int


def walk(ground: Ground, mover: Mover, steps: int, stops: Collection[Hex] = ()) -> dict[Hex, int]:
    """Every hex where a move of that many steps can end, cheapest first, with its cost. Stops cannot be left.

    >>> from rulebook.ground import Footing
    >>> mud = Ground({Hex(1, 0): Footing(steps=3)})
    >>> costs = walk(mud, Mover(Hex(0, 0)), steps=3)
    >>> costs[Hex(1, 0)], costs[Hex(2, 0)]
    (3, 3)
    """
    costs = {mover.start: 0}
    ends = {}
    queue = [(0, 0, mover.start)]
    while queue:
        cost, _, here = heappop(queue)
        if here == mover.start or here not in mover.taken:
            ends[here] = cost
        if here in stops and here != mover.start:
            continue
        for there, entering in ground.exits(here, mover.size):
            # A hex costs the same from every side, so the first way to it that is found is the cheapest.
            if there not in costs and there not in mover.barred and cost + entering <= steps:
                costs[there] = cost + entering
                heappush(queue, (costs[there], len(costs), there))
    return ends


def route(ground: Ground, mover: Mover, goals: Sequence[Goal], speed: int) -> list[tuple[Hex, int]]:
    """The cheapest way to any of the goals, from the start: each hex, with the cost so far. This is an A* search.

    It crosses no hex that costs more than a whole turn's `speed`. If every place at the nearest goal is taken, and no
    other is within one more turn, it leads to a taken one. If there is no way at all, it leads as near as can be.
    """
    costs = {mover.start: 0}
    came_from: dict[Hex, Hex] = {}
    nearest = mover.start
    least_left = _steps_left(mover.start, goals)
    queue = [(least_left, least_left, 0, mover.start)]
    pushed = 0
    while queue:
        estimate, left, _, here = heappop(queue)
        if estimate > costs[here] + left:  # A cheaper way to it has been found since.
            continue
        if not left and (here == mover.start or here not in mover.taken):
            nearest = here
            break
        if left < least_left:
            nearest, least_left = here, left
        if not least_left and estimate > costs[nearest] + speed:
            break
        for there, entering in ground.exits(here, mover.size):
            cost = costs[here] + entering
            if entering > speed or there in mover.barred or (there in costs and costs[there] <= cost):
                continue
            costs[there] = cost
            came_from[there] = here
            pushed += 1
            left = _steps_left(there, goals)
            heappush(queue, (cost + left, left, pushed, there))
    way = [nearest]
    while way[-1] in came_from:
        way.append(came_from[way[-1]])
    return [(there, costs[there]) for there in reversed(way)]


def _steps_left(here: Hex, goals: Sequence[Goal]) -> int:
    """To the nearest goal, if all the ground were open."""
    q, r = here
    # It is `Hex.distance`, written out: a search asks this of every hex that it meets.
    doubled = [abs(q - to_q) + abs(r - to_r) + abs(q + r - to_q - to_r) - 2 * within for (to_q, to_r), within in goals]
    return max(0, min(doubled) // 2)
