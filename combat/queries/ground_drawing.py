"""The ground and its labels as SVG paths and positions, for templates/combat/ground.html."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from combat.models.ground import Look
from combat.queries import plates
from combat.queries.geometry import Box, border, centre, line
from combat.queries.terrain import MAPS_REMEMBERED, Label, Run, Surface, Terrain, hexes_in
from rulebook import hexes
from rulebook.hexes import Hex

HEXES_TRIED = 61
"""For a label that is covered: all those within four of its own."""


@dataclass(frozen=True)
class Area:
    """All the ground of one kind."""

    surface: Surface
    path: str

    @property
    def is_outlined(self) -> bool:
        """Crates have outlines of their own."""
        return self.surface.look == Look.WATER or (self.surface.is_blocked and self.surface.look != Look.CRATES)


@dataclass(frozen=True)
class Sign:
    label: Label
    drawn_at: Hex

    @property
    def words(self) -> str:
        if self.label.secret:
            return f"{self.label.text} · secret"
        return self.label.text

    @property
    def box(self) -> Box:
        return Box.around(centre(self.drawn_at), plates.width_of(self.words) + 2 * plates.PADDING, plates.HEIGHT)

    @property
    def leader(self) -> str:
        """The line back to its own hex, if it has moved."""
        if self.drawn_at == self.label.hex:
            return ""
        return line([self.drawn_at, self.label.hex])


def areas(terrain: Terrain) -> list[Area]:
    """Those with outlines come last, so that no neighbour is drawn over half of the line."""
    drawn = [Area(layer.surface, _path_around(layer.runs)) for layer in terrain.layers]
    return sorted(drawn, key=lambda area: area.is_outlined)


@lru_cache(MAPS_REMEMBERED * len(Look))  # Every move draws the map again, for each viewer.
def _path_around(runs: tuple[Run, ...]) -> str:
    return border(set(hexes_in(runs)))


def signs(terrain: Terrain, tokens: list[Box]) -> list[Sign]:
    """A label that a token would cover is drawn on the nearest hex where it is clear, if there is one close by."""
    drawn = [Sign(label, drawn_at=label.hex) for label in terrain.labels]
    for number, sign in enumerate(drawn):
        if any(map(sign.box.overlaps, tokens)):
            drawn[number] = _moved_clear(sign, tokens + [other.box for other in drawn if other is not sign])
    return drawn


def _moved_clear(sign: Sign, taken: list[Box]) -> Sign:
    for there in islice(hexes.outwards(sign.label.hex), HEXES_TRIED):
        moved = Sign(sign.label, drawn_at=there)
        if not any(map(moved.box.overlaps, taken)):
            return moved
    return sign
