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
    queue = [(0, 0, 0, [start])]
    seen = set()
    while queue:
        dangers, passages, steps, way = heapq.heappop(queue)
        if way[-1] == goal:
            return way
        if way[-1] not in seen:
            seen.add(way[-1])
            for there in links.get(way[-1], ()):
                dangers_there = dangers + int(ground[there] is Ground.HOSTILE)
                passages_there = passages + int(ground[there] is Ground.PASSAGE)
                heapq.heappush(queue, (dangers_there, passages_there, steps + 1, [*way, there]))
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
    wrong_size = []
    if len(quarters) not in sizes:
        wrong_size.append(f"it has {len(quarters)}")
    return [
        (f"It has {sizes[0]} to {sizes[-1]} neighborhoods", wrong_size),
        ("A group controls each", [quarter.name for quarter in quarters if not quarter.group]),
        ("A group that holds several has its own chapter in each", _without_own_chapter(quarters)),
        ("Each has shops, food, beds and leisure", _missing_supplies(quarters)),
        ("Each has a block that no other has", _without_own_block(quarters)),
        ("They are all connected", _cut_off(quarters)),
    ]


def _without_own_chapter(quarters: Sequence[Quarter]) -> list[str]:
    groups = Counter(quarter.group for quarter in quarters)
    chapters = Counter((quarter.group, quarter.chapter) for quarter in quarters)
    shared = [quarter for quarter in quarters if quarter.group and groups[quarter.group] > 1]
    return [quarter.name for quarter in shared if not quarter.chapter or chapters[quarter.group, quarter.chapter] > 1]


def _missing_supplies(quarters: Sequence[Quarter]) -> list[str]:
    lacks = {quarter.name: [need for need in SUPPLIES if need not in quarter.supplies] for quarter in quarters}
    return [f"{name} lacks {', '.join(needs)}" for name, needs in lacks.items() if needs]


def _without_own_block(quarters: Sequence[Quarter]) -> list[str]:
    kinds = Counter(kind for quarter in quarters for kind in quarter.block_kinds)
    return [quarter.name for quarter in quarters if all(kinds[kind] > 1 for kind in quarter.block_kinds)]


def _cut_off(quarters: Sequence[Quarter]) -> list[str]:
    """Those that cannot be reached from the first."""
    links = {quarter.id: quarter.links for quarter in quarters}
    ground = dict.fromkeys(links, Ground.OPEN)
    return [quarter.name for quarter in quarters if not safest_way(quarters[0].id, quarter.id, links, ground)]
