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

    @property
    def needs(self) -> list[str]:
        return [need for need in SUPPLIES if need not in self.supplies]


class Advice(Enum):
    SIZE = "It has {fewest} to {most} neighborhoods"
    GROUP = "A group controls each"
    CHAPTER = "A group that holds several has its own chapter in each"
    SUPPLY = "Each has shops, food, beds and leisure"
    OWN_BLOCK = "Each has a block that no other has"
    STREETS = "They are all connected"

    def words(self, is_town: bool) -> str:
        sizes = advised_sizes(is_town)
        return self.value.format(fewest=sizes[0], most=sizes[-1])


def advised_sizes(is_town: bool) -> range:
    return TOWN_SIZES if is_town else CITY_SIZES


def falling_short(quarters: Sequence[Quarter]) -> dict[Advice, list[Quarter]]:
    """For each piece of advice that is about single neighborhoods, those that do not meet it."""
    return {
        Advice.GROUP: [quarter for quarter in quarters if not quarter.group],
        Advice.CHAPTER: _without_own_chapter(quarters),
        Advice.SUPPLY: [quarter for quarter in quarters if quarter.needs],
        Advice.OWN_BLOCK: [quarter for quarter in quarters if not own_kinds(quarter, quarters)],
        Advice.STREETS: _cut_off(quarters),
    }


def checklist(quarters: Sequence[Quarter], is_town: bool) -> list[tuple[str, list[str]]]:
    """Each piece of advice, with where the place falls short of it. It is never a reason to refuse anything."""
    lacks: dict[Advice, list[str]] = {advice: [] for advice in Advice}
    if len(quarters) not in advised_sizes(is_town):
        lacks[Advice.SIZE].append(f"it has {len(quarters)}")
    for advice, short in falling_short(quarters).items():
        for quarter in short:
            if advice is Advice.SUPPLY:
                lacks[advice].append(f"{quarter.name} lacks {', '.join(quarter.needs)}")
            else:
                lacks[advice].append(quarter.name)
    return [(advice.words(is_town), lacking) for advice, lacking in lacks.items()]


def own_kinds(quarter: Quarter, quarters: Sequence[Quarter]) -> frozenset[str]:
    """Its kinds of block that no other has."""
    return quarter.block_kinds.difference(*(other.block_kinds for other in quarters if other is not quarter))


def _without_own_chapter(quarters: Sequence[Quarter]) -> list[Quarter]:
    groups = Counter(quarter.group for quarter in quarters)
    chapters = Counter((quarter.group, quarter.chapter) for quarter in quarters)
    shared = [quarter for quarter in quarters if quarter.group and groups[quarter.group] > 1]
    return [quarter for quarter in shared if not quarter.chapter or chapters[quarter.group, quarter.chapter] > 1]


def _cut_off(quarters: Sequence[Quarter]) -> list[Quarter]:
    """Those that cannot be reached from the first."""
    links = {quarter.id: quarter.links for quarter in quarters}
    ground = dict.fromkeys(links, Ground.OPEN)
    return [quarter for quarter in quarters if not safest_way(quarters[0].id, quarter.id, links, ground)]
