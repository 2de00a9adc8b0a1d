"""A thread's page."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from journal.queries.listing import NamedThing
from screens.queries.things import lookups
from screens.views.things.frame import thing_page


def thread(request: HttpRequest, viewer: Viewer, thing: NamedThing) -> HttpResponse:
    return thing_page(request, viewer, "screens/things/thread.html", thing, lookups.row_of(viewer, thing))
