"""The planner: everyone's plans, on one timeline."""

from django.http import HttpRequest, HttpResponse

from campaigns.log import queries as log_queries
from campaigns.models import Line
from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.responses import page
from downtime.queries import agenda, forecast
from downtime.queries.timeline import Timeline
from rulebook.downtime import YEAR

DIGESTS_SHOWN = 20


@member_page
def planner(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    schedules = forecast.schedules(viewer, agenda.followed(viewer))
    timeline = Timeline(viewer.today, schedules)
    digests = Line.objects.seen_by(viewer.member).filter(kind="digest", event__undone=False, day=viewer.today)
    return page(
        request,
        viewer,
        "downtime/planner.html",
        schedules=schedules,
        timeline=timeline,
        proposers=[schedule.character for schedule in schedules if schedule.has_proposals],
        can_pass_all=0 < timeline.days_until_done <= YEAR,
        log=log_queries.latest(digests, DIGESTS_SHOWN),
    )
