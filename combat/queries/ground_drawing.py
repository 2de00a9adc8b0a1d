"""The ground and its labels as SVG paths and positions, for templates/combat/ground.html."""

from dataclasses import dataclass
from functools import lru_cache

from combat.models.ground import Look
from combat.queries import plates
from combat.queries.geometry import Box, border, centre
from combat.queries.terrain import MAPS_REMEMBERED, Label, Run, Surface, Terrain, hexes_in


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
    words: str
    box: Box


def areas(terrain: Terrain) -> list[Area]:
    """Those with outlines come last, so that no neighbour is drawn over half of the line."""
    drawn = [Area(layer.surface, _path_around(layer.runs)) for layer in terrain.layers]
    return sorted(drawn, key=lambda area: area.is_outlined)


@lru_cache(MAPS_REMEMBERED * len(Look))  # Every move draws the map again, for each viewer.
def _path_around(runs: tuple[Run, ...]) -> str:
    return border(set(hexes_in(runs)))


def signs(terrain: Terrain) -> list[Sign]:
    return [_sign(label) for label in terrain.labels]


def _sign(label: Label) -> Sign:
    words = label.text
    if label.secret:
        words += " · secret"
    width = plates.width_of(words) + 2 * plates.PADDING
    return Sign(label, words, Box.around(centre(label.hex), width, plates.HEIGHT))
