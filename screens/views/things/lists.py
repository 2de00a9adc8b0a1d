"""The lists of factions, creatures, herbs and items."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from screens.queries.things.kinds import GROUPS, Group
from screens.queries.things.lists import entries, known_in

ON_A_PAGE = 90
LONGEST_SEARCH = 60


@member_page
def factions(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _list(request, viewer, GROUPS["factions"])


@member_page
def creatures(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _list(request, viewer, GROUPS["creatures"])


@member_page
def herbs(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _list(request, viewer, GROUPS["herbs"])


@member_page
def items(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _list(request, viewer, GROUPS["items"])


def _list(request: HttpRequest, viewer: Viewer, group: Group) -> HttpResponse:
    sought = request.GET.get("name", "")[:LONGEST_SEARCH].strip()
    listed = Paginator(known_in(viewer, group, sought), ON_A_PAGE).get_page(asked_number(request, "page"))
    return page(
        request,
        viewer,
        "screens/things/list.html",
        group=group,
        groups=GROUPS.values(),
        sought=sought,
        listed=listed,
        entries=entries(viewer, list(listed)),
    )
