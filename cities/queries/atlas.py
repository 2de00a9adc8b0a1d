"""A city as one viewer knows it: its neighborhoods as a graph, and the safest way across."""

import math
from dataclasses import dataclass
from itertools import pairwise, permutations

from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import Block, City, Neighborhood, Whereabouts
from rulebook import cities
from rulebook.cities import Ground, Quarter

MOST_TO_ARRANGE = 7
LEAST_RADIUS_X, LEAST_RADIUS_Y = 140, 105


def ring_of(count: int) -> list[tuple[int, int]]:
    """The centres of that many boxes around an ellipse, which grows so that a street shows between any two."""
    if count < 2:
        return [(0, 0)] * count
    radius_x, radius_y = max(LEAST_RADIUS_X, 28 * count), max(LEAST_RADIUS_Y, 25 * count)
    # Boxes are wide, so a larger ring has one at its top, where a pair would nearly touch.
    turn = 0.5 if count <= 4 else 0
    angles = [math.tau * (number + turn) / count for number in range(count)]
    return [(round(-radius_x * math.sin(angle)), round(-radius_y * math.cos(angle))) for angle in angles]


@dataclass
class Node:
    """A neighborhood. It names a secret group to the GM alone."""

    pk: int
    name: str
    description: str
    group: str
    chapter: str
    ground: Ground
    safe_passage: str
    revealed: bool
    blocks: list[Block]
    present: list[str]
    x: int = 0
    y: int = 0


class Atlas:
    def __init__(self, viewer: Viewer, city: City) -> None:
        blocks = list(Block.objects.seen_by(viewer).filter(neighborhood__city=city))
        party = Character.objects.filter(campaign=viewer.campaign).party()
        here = Whereabouts.objects.filter(character__in=party, arrives_on=None).order_by(NameOrder("character__name"))
        present = list(here.values_list("neighborhood_id", "character__name"))
        self.nodes = {}
        for place in Neighborhood.objects.seen_by(viewer).filter(city=city):
            is_known = place.faction and (viewer.is_gm or not place.faction.secret)
            self.nodes[place.pk] = Node(
                place.pk,
                place.name,
                place.description,
                str(place.faction) if is_known else "",
                place.chapter if is_known else "",
                place.ground if is_known else Ground.OPEN,
                place.safe_passage,
                place.revealed,
                [block for block in blocks if block.neighborhood_id == place.pk],
                [name for at, name in present if at == place.pk],
            )
        rows = Neighborhood.connections.through.objects.filter(
            from_neighborhood__in=self.nodes, to_neighborhood__in=self.nodes
        )
        self.pairs = sorted(rows.values_list("from_neighborhood_id", "to_neighborhood_id"))
        self.links = {pk: [b for a, b in self.pairs if a == pk] for pk in self.nodes}
        self._lay_out()

    def _lay_out(self) -> None:
        """Around an ellipse, in the order that keeps connected neighborhoods side by side."""
        order = list(self.nodes)
        if 3 < len(order) <= MOST_TO_ARRANGE:
            rings = ([order[0], *rest] for rest in permutations(order[1:]))
            order = max(rings, key=lambda ring: sum(b in self.links[a] for a, b in pairwise([*ring, ring[0]])))
        for pk, (x, y) in zip(order, ring_of(len(order)), strict=True):
            self.nodes[pk].x, self.nodes[pk].y = x, y

    def view_box(self) -> str:
        """Only as tall as the graph, which for two neighborhoods is one row."""
        heights = [node.y for node in self.nodes.values()] or [0]
        half_width = max([LEAST_RADIUS_X, *(abs(node.x) for node in self.nodes.values())]) + 70
        return f"{-half_width} {min(heights) - 36} {2 * half_width} {max(heights) - min(heights) + 62}"

    def lines(self, pairs: list[tuple[int, int]]) -> str:
        return "".join(f"M{self.nodes[a].x} {self.nodes[a].y}L{self.nodes[b].x} {self.nodes[b].y}" for a, b in pairs)

    def way(self, start: int, goal: int) -> list[Node] | None:
        found = cities.safest_way(start, goal, self.links, {pk: node.ground for pk, node in self.nodes.items()})
        return None if found is None else [self.nodes[pk] for pk in found]

    def checklist(self, is_town: bool) -> list[tuple[str, list[str]]]:
        quarters = [
            Quarter(
                node.pk,
                node.name,
                node.group,
                node.chapter,
                frozenset(need for block in node.blocks for need in block.kind.supplies),
                frozenset(block.kind.name for block in node.blocks),
                frozenset(self.links[node.pk]),
            )
            for node in self.nodes.values()
        ]
        return cities.checklist(quarters, is_town)
