"""The table's shared screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns import reading
from campaigns.access import shared_page
from campaigns.models import Line, Member
from campaigns.replies import page
from campaigns.viewer import Viewer
from characters.models import Character
from cities import card_tables
from combat import board, cards
from combat.field import Field
from combat.models import Bout, Fight
from combat.ring import Ring
from rulebook.clash import Side

LOG_LINES = 10


@shared_page
def tv(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Whoever opens it, it is drawn for a player who has no character and was told nothing in private."""
    anyone = Viewer(viewer.campaign, Member(pk=0, campaign=viewer.campaign, is_screen=True))
    fight = Fight.objects.seen_by(anyone).running().order_by("-pk").first()
    bouts = Bout.objects.filter(campaign=anyone.campaign, stage__in=[Bout.Stage.OPEN, Bout.Stage.RUNNING])
    party = Character.objects.filter(campaign=anyone.campaign, hidden=False).party()
    return page(
        request,
        anyone,
        "play/tv.html",
        party=[one.name for one in party.living()],
        bouts=[_bout(Ring(anyone, bout)) for bout in bouts],
        card_tables=card_tables.shown(anyone),
        log=reading.latest(Line.objects.seen_by(anyone.member), LOG_LINES),
        **_fight(Field(anyone, fight)) if fight else {},
    )


def _fight(field: Field) -> dict[str, Any]:
    tokens, clashes = [board.token(field, fighter) for fighter in field.fighters.values()], field.clashes()
    return {
        "fight": field.fight,
        "tokens": tokens,
        "sides": [[one for one in tokens if one.side == side] for side in Side],
        "steps": cards.steps(field, clashes),
        "map": board.drawing(field, clashes) if field.fight.has_map else None,
    }


def _bout(ring: Ring) -> dict[str, Any]:
    corners = [(ring.names(side), ring.number(side)) for side in Side]
    return {"name": ring.bout.name, "stage": ring.bout.get_stage_display(), "corners": corners}
