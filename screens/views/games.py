"""The way in to the arena and the casino."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from cities.models import Block
from cities.queries import card_tables
from combat.models import Bout
from combat.queries.billing import matchups

BOUTS_ON_A_PAGE = 20


@member_page
def games(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """From a block's own link, what is opened takes the block's name, if the players know it."""
    block = Block.objects.seen_by(viewer).filter(pk=asked_number(request, "block") or 0).first()
    venue = ""
    if block and block.is_known:
        venue = block.name
    bouts = Paginator(Bout.objects.seen_by(viewer), BOUTS_ON_A_PAGE).get_page(asked_number(request, "page"))
    return page(
        request,
        viewer,
        "screens/games.html",
        venue=venue,
        bouts=bouts,
        matchups=matchups(viewer, list(bouts)),
        tables=card_tables.shown(viewer),
    )
