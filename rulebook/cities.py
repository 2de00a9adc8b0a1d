"""Crossing a city, and the game's advice on building one."""

import heapq
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

SUPPLIES = ("shops", "food", "beds", "leisure")
TOWN_SIZES = range(1, 3)
CITY_SIZES = range(2, 7)


class Ground(Enum):
    OPEN = "open"
    PASSAGE = "passage"
    """Hostile, but the party has a safe way through."""
    HOSTILE = "hostile"


def safest_way(
    start: int, goal: int, links: Mapping[int, Collection[int]], ground: Mapping[int, Ground]
) -> list[int] | None:
    """The way that enters the least hostile ground, then leans on the fewest passages, then is shortest.

    >>> ring = {1: [2, 3], 2: [1, 5], 3: [1, 4], 4: [3, 5], 5: [2, 4]}
    >>> safest_way(1, 5, ring, {**dict.fromkeys(ring, Ground.OPEN), 2: Ground.HOSTILE})
    [1, 3, 4, 5]
    """
    queue, seen = [(0, 0, 0, [start])], set()
    while queue:
        dangers, passages, steps, way = heapq.heappop(queue)
        if way[-1] == goal:
            return way
        if way[-1] not in seen:
            seen.add(way[-1])
            for there in links.get(way[-1], ()):
                cost = (dangers + (ground[there] is Ground.HOSTILE), passages + (ground[there] is Ground.PASSAGE))
                heapq.heappush(queue, (*cost, steps + 1, [*way, there]))
    return None


@dataclass(frozen=True)
class Quarter:
    """A neighborhood, as far as the advice looks at it."""

    id: int
    name: str
    group: str
    chapter: str
    supplies: frozenset[str]
    block_kinds: frozenset[str]
    links: frozenset[int]


def checklist(quarters: Sequence[Quarter], is_town: bool) -> list[tuple[str, list[str]]]:
    """Each piece of advice, with where the place falls short of it. It is never a reason to refuse anything."""
    sizes = TOWN_SIZES if is_town else CITY_SIZES
    groups, chapters = Counter(one.group for one in quarters), Counter((one.group, one.chapter) for one in quarters)
    kinds = Counter(kind for one in quarters for kind in one.block_kinds)
    links, ground = {one.id: one.links for one in quarters}, {one.id: Ground.OPEN for one in quarters}
    shared = [one for one in quarters if one.group and groups[one.group] > 1]
    lacks = {one.name: [need for need in SUPPLIES if need not in one.supplies] for one in quarters}
    return [
        (f"It has {sizes[0]} to {sizes[-1]} neighborhoods", [f"it has {len(quarters)}"] * (len(quarters) not in sizes)),
        ("A group controls each", [one.name for one in quarters if not one.group]),
        (
            "A group that holds several has its own chapter in each",
            [one.name for one in shared if not one.chapter or chapters[one.group, one.chapter] > 1],
        ),
        (
            "Each has shops, food, beds and leisure",
            [f"{name} lacks {', '.join(needs)}" for name, needs in lacks.items() if needs],
        ),
        (
            "Each has a block that no other has",
            [one.name for one in quarters if all(kinds[kind] > 1 for kind in one.block_kinds)],
        ),
        (
            "They are all connected",
            [one.name for one in quarters if not safest_way(quarters[0].id, one.id, links, ground)],
        ),
    ]
