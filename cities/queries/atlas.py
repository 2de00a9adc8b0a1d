"""A city as one viewer knows it: its neighborhoods as a graph, and the safest way across."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import Block, City, Neighborhood, Whereabouts
from cities.queries import graph_layout
from rulebook import cities
from rulebook.cities import Ground, Quarter


@dataclass
class Node:
    """A neighborhood. It names a secret group to the GM alone."""

    pk: int
    name: str
    description: str
    safe_passage: str
    revealed: bool
    is_known: bool
    """Whether the players see it, which they do not while its city is hidden."""
    picture_id: int | None = None
    gm_notes: str = ""
    group: str = ""
    group_is_secret: bool = False
    chapter: str = ""
    ground: Ground = Ground.OPEN
    blocks: list[Block] = field(default_factory=list)
    present: list[Character] = field(default_factory=list)
    """Those in the party who are there."""
    x: int = 0
    y: int = 0

    @classmethod
    def of(cls, viewer: Viewer, place: Neighborhood) -> "Node":
        node = cls(
            pk=place.pk,
            name=place.name,
            description=place.description,
            safe_passage=place.safe_passage,
            revealed=place.revealed,
            is_known=place.revealed and place.city.revealed,
            picture_id=place.picture_id,
        )
        if viewer.is_gm:
            node.gm_notes = place.gm_notes
        if place.faction and place.shows_its_faction_to(viewer):
            node.group = str(place.faction)
            node.group_is_secret = place.faction.secret
            node.chapter = place.chapter
            node.ground = place.ground
        return node

    @property
    def drawing(self) -> str:
        """The harbour if it has one, and otherwise that of its first block."""
        drawings = [block.kind.drawing for block in self.blocks if block.revealed]
        if "harbour" in drawings:
            return "harbour"
        return next(iter(drawings), "city")


@dataclass(frozen=True)
class Crossing:
    """The safest way between two neighborhoods. It is empty if the viewer knows of none."""

    start: Node
    goal: Node
    way: list[Node]

    @property
    def starts_in_danger(self) -> bool:
        return self.start.ground is Ground.HOSTILE

    @property
    def dangers(self) -> list[str]:
        """The hostile neighborhoods that it enters."""
        return [node.name for node in self.way[1:] if node.ground is Ground.HOSTILE]

    @property
    def svg_path(self) -> str:
        return _svg_path(pairwise(self.way))


class Atlas:
    def __init__(self, viewer: Viewer, city: City) -> None:
        places = Neighborhood.objects.seen_by(viewer).filter(city=city)
        self.nodes = {place.pk: Node.of(viewer, place) for place in places}
        for block in Block.objects.seen_by(viewer).filter(neighborhood__in=self.nodes):
            self.nodes[block.neighborhood_id].blocks.append(block)
        self.party_inside: dict[int, list[Character]] = {}
        """By the id of each block that someone of the party is in."""
        self._place_the_party(viewer)
        self.links = self._load_links()
        for pk, (x, y) in graph_layout.lay_out(self.links).items():
            self.nodes[pk].x = x
            self.nodes[pk].y = y

    def _place_the_party(self, viewer: Viewer) -> None:
        party = Character.objects.filter(campaign=viewer.campaign).party()
        here = Whereabouts.objects.filter(character__in=party, neighborhood__in=self.nodes, arrives_on=None)
        for where in here.select_related("character").order_by(NameOrder("character__name")):
            if node := self.node(where.neighborhood_id):
                node.present.append(where.character)
            if where.block_id:
                self.party_inside.setdefault(where.block_id, []).append(where.character)

    def _load_links(self) -> dict[int, list[int]]:
        """For each neighborhood, those that it is connected to."""
        streets = Neighborhood.connections.through.objects.filter(
            from_neighborhood__in=self.nodes, to_neighborhood__in=self.nodes
        )
        links: dict[int, list[int]] = {pk: [] for pk in self.nodes}
        for start, end in sorted(streets.values_list("from_neighborhood_id", "to_neighborhood_id")):
            links[start].append(end)
        return links

    @property
    def view_box(self) -> str:
        return graph_layout.view_box([(node.x, node.y) for node in self.nodes.values()])

    @property
    def streets_svg_path(self) -> str:
        return _svg_path((self.nodes[start], self.nodes[end]) for start, ends in self.links.items() for end in ends)

    def node(self, pk: int | None) -> Node | None:
        if pk is None:
            return None
        return self.nodes.get(pk)

    def block(self, pk: int | None) -> Block | None:
        return next((block for node in self.nodes.values() for block in node.blocks if block.pk == pk), None)

    def next_to(self, node: Node) -> list[Node]:
        return [self.nodes[pk] for pk in self.links[node.pk]]

    def where_the_party_is(self) -> Node | None:
        return next((node for node in self.nodes.values() if node.present), None)

    def last_other_than(self, start: Node | None) -> Node | None:
        """A goal to offer before one is picked."""
        return next((node for node in reversed(self.nodes.values()) if node is not start), None)

    def crossing(self, start: Node, goal: Node) -> Crossing:
        grounds = {pk: node.ground for pk, node in self.nodes.items()}
        way = cities.safest_way(start.pk, goal.pk, self.links, grounds) or []
        return Crossing(start, goal, [self.nodes[pk] for pk in way])

    def quarters(self) -> list[Quarter]:
        """As the game's advice looks at them."""
        return [
            Quarter(
                id=node.pk,
                name=node.name,
                group=node.group,
                chapter=node.chapter,
                supplies=frozenset(need for block in node.blocks for need in block.kind.supplies),
                block_kinds=frozenset(block.kind.name for block in node.blocks),
                links=frozenset(self.links[node.pk]),
            )
            for node in self.nodes.values()
        ]


def _svg_path(lines: Iterable[tuple[Node, Node]]) -> str:
    return "".join(f"M{start.x} {start.y}L{end.x} {end.y}" for start, end in lines)
