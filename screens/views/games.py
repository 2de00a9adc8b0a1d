"""The way in to the arena and the casino."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from cities.models import Block
from cities.queries import card_tables
from combat.models import Bout

BOUTS_LISTED = 20


@member_page
def games(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """From a block's own link, what is opened takes the block's name, if the players know it."""
    block = Block.objects.seen_by(viewer).filter(pk=asked_number(request, "block") or 0).first()
    venue = block.name if block and block.is_known else ""
    bouts = Bout.objects.seen_by(viewer)[:BOUTS_LISTED]
    return page(request, viewer, "play/games.html", venue=venue, bouts=bouts, tables=card_tables.shown(viewer))
