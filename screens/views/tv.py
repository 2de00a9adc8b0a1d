"""The table's shared screen."""

from typing import Any

from django.db.models import Max, Q
from django.http import HttpRequest, HttpResponse

from campaigns.log import queries as log_queries
from campaigns.models import Line, Member
from campaigns.viewer import Viewer
from campaigns.web.access import shared_page
from campaigns.web.responses import page
from characters.models import Character
from cities.models import CardTable
from cities.queries import card_tables
from combat.models import Bout, Fight
from combat.queries import board, cards
from combat.queries.bout_state import BoutState
from combat.queries.fight_state import FightState
from rulebook.clash import Side


@shared_page
def tv(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Whoever opens it, it is drawn for a player who has no character and was told nothing in private."""
    anyone = Viewer(viewer.campaign, Member(pk=0, campaign=viewer.campaign, is_screen=True))
    return page(
        request,
        anyone,
        "play/tv.html",
        log=log_queries.latest(Line.objects.seen_by(anyone.member), 10),
        **_scene(anyone),
    )


def _scene(anyone: Viewer) -> dict[str, Any]:
    """Nobody scrolls a TV, so it shows the one fight or game in which something last happened."""
    ours, told = Q(campaign=anyone.campaign), Line.objects.seen_by(anyone.member)
    scenes = [
        *Fight.objects.seen_by(anyone).running(),
        *Bout.objects.filter(ours, stage__in=Bout.LIVE, fight=None),
        *CardTable.objects.filter(ours).only("pk"),
    ]
    match max(scenes, key=lambda one: told.about(one).aggregate(last=Max("pk"))["last"] or 0, default=None):
        case Fight() as fight:
            return _fight(FightState(anyone, fight))
        case Bout() as bout:
            ring = BoutState(anyone, bout)
            return {"bout": bout, "corners": [(ring.names(side), ring.number(side)) for side in Side]}
        case CardTable(pk=pk):
            return {"cards": next(iter(card_tables.shown(anyone, pk)), None)}
    return {"party": [one.name for one in Character.objects.filter(ours, hidden=False).party().living()]}


def _fight(field: FightState) -> dict[str, Any]:
    tokens, clashes = [board.token(field, fighter) for fighter in field.fighters.values()], field.clashes()
    return {
        "fight": field.fight,
        "tokens": tokens,
        "sides": [[one for one in tokens if one.side == side] for side in Side],
        "steps": cards.steps(field, clashes),
        "map": board.drawing(field, clashes) if field.fight.has_map else None,
    }
