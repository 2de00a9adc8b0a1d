"""The GM's dashboard."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.actions import campaign as campaign_actions
from campaigns.log import queries as log_queries
from campaigns.log.action import Action
from campaigns.models import Line
from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, member_page
from campaigns.web.responses import page
from characters.models import Character
from downtime.queries import agenda, forecast
from rulebook.downtime import MONTH
from screens.queries import waiting
from screens.queries.guide import guide
from screens.views import sheet

DUE_SHOWN = 6


@prepared
def _party(viewer: Viewer) -> QuerySet[Character]:
    return Character.objects.open_to(viewer).party().with_stats()


@member_page
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A campaign's front page: the dashboard for the GM, and a player's own sheet."""
    if not viewer.is_gm:
        return sheet.render(request, viewer, None, "skills")
    party = _party(viewer)
    schedules = forecast.schedules(viewer, party, proposals=False)
    places = {one.where.words if one.where else "" for one in schedules}
    return page(
        request,
        viewer,
        "play/dashboard.html",
        party=schedules,
        place=places.pop() if len(places) == 1 else "",
        waiting=waiting.pending_for(viewer, party),
        due=[
            (one, one.day - viewer.today)
            for one in agenda.agenda(viewer, schedules, viewer.today, viewer.today + MONTH)
        ][:DUE_SHOWN],
        log=log_queries.latest(Line.objects.seen_by(viewer.member), 14),
        guide=guide(viewer, party),
    )


@gm_action
def put_guide_away(request: HttpRequest, action: Action) -> None:
    campaign_actions.put_guide_away(action)
