"""What is painted and written on a fight's map, as plain values. It holds secrets until `as_players_know` is asked."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.models.conditions import Lasts
from characters.queries import conditions
from characters.queries.conditions import ConditionTag
from characters.wording import counted
from combat.models import Fight, GroundKind, MapLabel, Patch, Wall
from combat.models.ground import Look
from rulebook.ground import BLOCKED, Footing, Ground
from rulebook.hexes import Hex

READS = rows(Wall, Patch, GroundKind, MapLabel)
"""Besides conditions, which every fight reads."""
MAPS_REMEMBERED = 16

Painted = dict[Hex, int | None]
"""The id of each hex's kind. A `Wall` has none."""
Run = tuple[Hex, int]
"""Hexes side by side: the leftmost, and how many there are."""


@dataclass(frozen=True)
class Surface:
    """A kind of ground, as the rules and the pages need it."""

    pk: int | None
    name: str
    look: str
    footing: Footing
    tag: ConditionTag | None = None

    @property
    def key(self) -> str:
        """What a page calls it."""
        return str(self.pk or "wall")

    @property
    def is_blocked(self) -> bool:
        return self.footing.steps is None

    @property
    def is_wall(self) -> bool:
        return self.is_blocked and self.look == Look.WALL

    @property
    def cost(self) -> str:
        if self.footing.steps is None:
            return "blocked"
        return counted(self.footing.steps, "step")

    @property
    def is_scenery(self) -> bool:
        """As far as its viewer knows, it is just like open ground."""
        return self.footing.steps == 1 and not self.tag

    @property
    def effect(self) -> str:
        if self.tag:
            return f"{self.cost}, {self.tag.name}"
        return self.cost

    @property
    def summary(self) -> str:
        """Like "Cover: 2 steps, In cover"."""
        return f"{self.name}: {self.effect}"

    def as_players_know(self) -> "Surface":
        """The footing keeps a secret condition, which the rules show as a modifier of the GM's."""
        if self.tag and self.tag.secret:
            return replace(self, tag=None)
        return self


PLAIN_WALL = Surface(None, "Wall", Look.WALL.value, BLOCKED)


@dataclass(frozen=True)
class Layer:
    """All the hexes of one kind. They are kept as runs, so that a wholly painted map is small in the cache."""

    surface: Surface
    runs: tuple[Run, ...]


@dataclass(frozen=True)
class Label:
    hex: Hex
    text: str
    secret: bool = False
    pk: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Terrain:
    layers: tuple[Layer, ...] = ()
    labels: tuple[Label, ...] = ()

    def surface_at(self, there: Hex) -> Surface | None:
        for layer in self.layers:
            if any(first.r == there.r and 0 <= there.q - first.q < length for first, length in layer.runs):
                return layer.surface
        return None

    def as_players_know(self) -> "Terrain":
        layers = tuple(Layer(layer.surface.as_players_know(), layer.runs) for layer in self.layers)
        return Terrain(layers, tuple(label for label in self.labels if not label.secret))


def of(fight: Fight) -> Terrain:
    return Terrain(layers_of(fight), labels_of(fight))


def labels_of(fight: Fight) -> tuple[Label, ...]:
    if not fight.has_map:
        return ()
    return tuple(Label(row.hex, row.text, row.secret, row.pk) for row in MapLabel.objects.filter(fight=fight))


def painted(fight: Fight) -> Painted:
    patches = Patch.objects.filter(fight=fight).values_list("q", "r", "kind")
    walls = Wall.objects.filter(fight=fight).values_list("q", "r")
    return {Hex(q, r): kind_id for q, r, kind_id in patches} | {Hex(q, r): None for q, r in walls}


def blocked(fight: Fight) -> set[Hex]:
    """Read afresh, for an action that has no `FightState` or has painted since it made one."""
    patches = Patch.objects.filter(fight=fight, kind__blocked=True).values_list("q", "r")
    return {Hex(q, r) for q, r in patches.union(Wall.objects.filter(fight=fight).values_list("q", "r"))}


def surfaces(campaign_id: int) -> list[Surface]:
    """Every kind of the campaign's."""
    return [surface_of(kind) for kind in _kinds(campaign_id)]


def kinds_known_to(viewer: Viewer) -> list[tuple[GroundKind, Surface]]:
    """For the rules page."""
    if viewer.is_gm:
        return [(kind, surface_of(kind)) for kind in _kinds(viewer.campaign.pk)]
    return [(kind, surface_of(kind).as_players_know()) for kind in _kinds(viewer.campaign.pk)]


def _kinds(campaign_id: int) -> Iterable[GroundKind]:
    kinds = GroundKind.objects.filter(campaign=campaign_id).select_related("condition")
    return kinds.prefetch_related("condition__skills")


def palette(campaign_id: int) -> list[Surface]:
    """What the GM can paint with: a wall first, which every campaign has, and then the hardest to cross."""
    kinds = surfaces(campaign_id)
    if not any(surface.is_wall for surface in kinds):
        kinds.append(PLAIN_WALL)
    return sorted(kinds, key=lambda surface: (surface.is_wall, surface.footing.steps or math.inf), reverse=True)


def surface_of(kind: GroundKind) -> Surface:
    if kind.blocked:
        return Surface(kind.pk, kind.name, kind.look, BLOCKED)
    condition = kind.condition
    if not condition:
        return Surface(kind.pk, kind.name, kind.look, Footing(kind.steps, None))
    tag = ConditionTag(
        condition_id=condition.pk,
        name=condition.name,
        tone=conditions.tone(condition),
        effect=conditions.effect(condition),
        secret=condition.secret,
        lasts=Lasts.UNTIL_REMOVED.value,
        rounds_left=None,
        ends_on=None,
    )
    return Surface(kind.pk, kind.name, kind.look, Footing(kind.steps, condition.as_rule(condition.secret)), tag)


def layers_of(fight: Fight) -> tuple[Layer, ...]:
    if not fight.has_map:
        return ()
    hexes_by_kind = defaultdict(list)
    for there, kind_id in painted(fight).items():
        hexes_by_kind[kind_id].append(there)
    known = [PLAIN_WALL]
    if any(hexes_by_kind):
        known += surfaces(fight.campaign_id)
    return tuple(Layer(surface, runs_of(hexes_by_kind[surface.pk])) for surface in known if surface.pk in hexes_by_kind)


def runs_of(hexes: Iterable[Hex]) -> tuple[Run, ...]:
    runs: list[Run] = []
    for there in sorted(hexes, key=lambda there: (there.r, there.q)):
        if runs and there == (runs[-1][0].q + runs[-1][1], runs[-1][0].r):
            first, length = runs.pop()
            runs.append((first, length + 1))
        else:
            runs.append((there, 1))
    return tuple(runs)


def hexes_in(runs: Iterable[Run]) -> Iterator[Hex]:
    for first, length in runs:
        for q in range(first.q, first.q + length):
            yield Hex(q, first.r)


@lru_cache(MAPS_REMEMBERED)
def ground_of(layers: tuple[Layer, ...]) -> Ground:
    """Remembered, since every action and every page of a fight asks for it, and it seldom changes."""
    return Ground({there: layer.surface.footing for layer in layers for there in hexes_in(layer.runs)})
