"""Ending the evening, its recap, and the evenings that are past."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import gm_page
from campaigns.web.responses import page


@gm_page
def end_evening_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "screens/recaps/end.html")
