"""A player's side of Show now: reading what they were shown, and putting it away."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page, member_post
from campaigns.web.fields import asked_number
from campaigns.web.responses import leave_for, page, stay
from journal.queries.showings import Shown
from screens.actions import showing as actions
from screens.queries import handouts

HANDOUTS_ON_A_PAGE = 30


@member_page
def listing(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listed = Paginator(handouts.kept_by(viewer), HANDOUTS_ON_A_PAGE).get_page(asked_number(request, "page"))
    return page(request, viewer, "screens/showing/handouts.html", listed=listed)


@member_page
def handout(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    found = handouts.handout_of(viewer, _kept(viewer, pk))
    if not found:
        raise Http404
    return page(request, viewer, "screens/showing/handout.html", handout=found)


@member_post
def read(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """From Story it leads to the handout. From the card on a phone, the page stays."""
    actions.mark_read(viewer, _kept(viewer, pk))
    if "open" in request.POST:
        return leave_for(request, viewer.url("handout", pk))
    return stay(request, viewer)


@member_post
def put_away(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    actions.put_away(viewer, _kept(viewer, pk))
    return stay(request, viewer)


def _kept(viewer: Viewer, pk: int) -> Shown:
    for shown in handouts.kept_by(viewer):
        if shown.pk == pk:
            return shown
    raise Http404
