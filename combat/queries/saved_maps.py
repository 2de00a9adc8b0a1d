"""Saved maps, as the GM's lists show them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.paginator import Page, Paginator
from django.db.models import prefetch_related_objects

from campaigns.text.alphabet import name_order
from campaigns.viewer import Viewer
from cities.models import Block
from cities.queries.whereabouts import party_block_ids
from combat.models import SavedMap
from combat.models.ground import Look
from combat.queries.backdrops import Backdrop, backdrop_of
from combat.queries.geometry import ROW, WIDTH, Box, border, centre, dots
from rulebook.hexes import Hex

MAPS_ON_A_PAGE = 12


@dataclass(frozen=True)
class MapCard:
    """A saved map and its thumbnail, whose parts are SVG paths."""

    saved: SavedMap
    view_box: str
    backdrop: Backdrop | None
    grounds: list[tuple[str, str]]
    """Each look, and its hexes."""
    party: str
    foes: str


def as_hexes(stored: Iterable[list[int]]) -> list[Hex]:
    return [Hex(q, r) for q, r in stored]


def nearest_first(gm: Viewer) -> list[SavedMap]:
    """Those of a block where the party is, and then the rest, each by name."""
    maps = list(SavedMap.objects.filter(campaign=gm.campaign).select_related("block__neighborhood"))
    if not maps:
        return []
    here = party_block_ids(gm.campaign)
    return sorted(maps, key=lambda saved: (saved.block_id not in here, name_order(saved.name)))


def page_of(gm: Viewer, number: int | None) -> "Page[SavedMap]":
    return Paginator(nearest_first(gm), MAPS_ON_A_PAGE).get_page(number)


def cards_of_block(viewer: Viewer, block: Block) -> list[MapCard]:
    if not viewer.is_gm:
        return []
    return cards_of(sorted(block.saved_maps.all(), key=lambda saved: name_order(saved.name)))


def cards_of(maps: Iterable[SavedMap]) -> list[MapCard]:
    listed = list(maps)
    prefetch_related_objects(listed, "grounds__kind")
    return [_card(saved) for saved in listed]


def _card(saved: SavedMap) -> MapCard:
    grounds = [(ground.kind.look, as_hexes(ground.hexes)) for ground in saved.grounds.all()]
    grounds.append((Look.WALL, as_hexes(saved.walls)))
    party, foes = as_hexes(saved.party_starts), as_hexes(saved.foes_starts)
    backdrop = backdrop_of(saved)
    if backdrop:
        frame = backdrop.box
    else:
        drawn = [*party, *foes, *(there for _, hexes in grounds for there in hexes)]
        frame = Box.holding([Box.around(centre(there), 3 * WIDTH, 3 * ROW) for there in drawn])
    paths = [(look, border(set(hexes))) for look, hexes in grounds if hexes]
    return MapCard(saved, str(frame), backdrop, paths, dots(party), dots(foes))
