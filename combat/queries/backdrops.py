"""The picture under a map's grid."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.models import Picture
from campaigns.pictures.files import FULL
from campaigns.viewer import Viewer
from characters.models import Character
from combat.models import Layout
from combat.queries.geometry import WIDTH, Box

SHORTEST_SIDE = WIDTH
MOST_HEXES = 150
"""Across a picture, or down it. The map is 61 across, and may show just a part of a larger picture."""
WIDEST_THAT_A_LARGE_FILE_FILLS = 32 * WIDTH


@dataclass(frozen=True)
class Backdrop:
    picture_id: int
    box: Box

    @property
    def size(self) -> str:
        """The smallest file that is sharp enough, since every phone fetches it."""
        if max(self.box.width, self.box.height) > WIDEST_THAT_A_LARGE_FILE_FILLS:
            return FULL
        return "large"


def backdrop_of(layout: Layout) -> Backdrop | None:
    if not layout.backdrop_id:
        return None
    left, top = layout.backdrop_left, layout.backdrop_top
    return Backdrop(layout.backdrop_id, Box(left, top, left + layout.backdrop_width, top + layout.backdrop_height))


def pictures_to_pick(gm: Viewer) -> QuerySet[Picture]:
    """The GM's own, newest first, without portraits."""
    portraits = Character.objects.filter(campaign=gm.campaign, picture__isnull=False).values("picture")
    return Picture.objects.filter(campaign=gm.campaign, sent_by=None).exclude(pk__in=portraits).order_by("-pk")
