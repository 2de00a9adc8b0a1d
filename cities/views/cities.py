"""The list of cities, and what changes about them in play."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.actions import places
from cities.forms.building import NewCityForm
from cities.forms.places import AngerForm, RevealForm
from cities.models import Block, City, Neighborhood
from cities.queries.outlines import outlines_of

CITIES_ON_A_PAGE = 25
PLACES: dict[str, Any] = {"city": City, "neighborhood": Neighborhood, "block": Block}


def _neighborhood(viewer: Viewer, pk: int) -> Neighborhood:
    return get_object_or_404(Neighborhood.objects.seen_by(viewer), pk=pk)


@member_page
def cities(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listed = Paginator(City.objects.seen_by(viewer), CITIES_ON_A_PAGE).get_page(asked_number(request, "page"))
    outlines = outlines_of(viewer, list(listed))
    return page(request, viewer, "cities/cities.html", cities=listed, outlines=outlines, form=NewCityForm(viewer))


@gm_action
def reveal(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    if kind not in PLACES:
        raise Http404
    place = get_object_or_404(PLACES[kind], campaign=action.campaign, pk=pk)
    form = valid(RevealForm(action, request.POST))
    places.set_revealed(action, place, revealed=not form.cleaned_data["hide"])


@gm_action
def anger(request: HttpRequest, action: Action, pk: int) -> None:
    place = _neighborhood(action, pk)
    form = valid(AngerForm(action, request.POST))
    places.set_holder_angered(action, place, angered=not form.cleaned_data["peace"])
