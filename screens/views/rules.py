"""The rules page."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from screens.queries.rules import APTITUDES, CHAPTERS, USUAL_APTITUDE, figures, world_lists


@member_page
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    aptitude = min(asked_number(request, "aptitude") or USUAL_APTITUDE, max(APTITUDES))
    context = figures(viewer, aptitude) | world_lists(viewer)
    return page(request, viewer, "screens/rules/page.html", chapters=CHAPTERS, **context)
