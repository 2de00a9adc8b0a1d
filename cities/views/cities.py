"""Cities and their pages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.actions import generating, places
from cities.forms.places import AngerForm, GenerateForm, NeighborhoodForm, RevealForm
from cities.models import Block, City, Neighborhood
from cities.queries.atlas import Atlas
from cities.queries.outlines import outlines_of

CITIES_ON_A_PAGE = 25
PLACES: dict[str, Any] = {"city": City, "neighborhood": Neighborhood, "block": Block}


def _neighborhood(viewer: Viewer, pk: int) -> Neighborhood:
    return get_object_or_404(Neighborhood.objects.seen_by(viewer), pk=pk)


@member_page
def cities(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listed = Paginator(City.objects.seen_by(viewer), CITIES_ON_A_PAGE).get_page(asked_number(request, "page"))
    outlines = outlines_of(viewer, list(listed))
    return page(request, viewer, "cities/cities.html", cities=listed, outlines=outlines, form=GenerateForm(viewer))


@member_page
def city(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """The query may choose a block or a neighborhood. One that the viewer does not know counts as none."""
    shown = get_object_or_404(City.objects.seen_by(viewer), pk=pk)
    atlas = Atlas(viewer, shown)
    if block := atlas.block(asked_number(request, "block")):
        around = atlas.node(block.neighborhood_id)
        return page(request, viewer, "cities/city/block.html", city=shown, atlas=atlas, node=around, place=block)
    if node := atlas.node(asked_number(request, "neighborhood")):
        return page(request, viewer, "cities/city/neighborhood.html", city=shown, atlas=atlas, node=node)
    return _whole_city(request, viewer, shown, atlas)


def _whole_city(request: HttpRequest, viewer: Viewer, shown: City, atlas: Atlas) -> HttpResponse:
    start = atlas.node(asked_number(request, "from")) or atlas.where_the_party_is()
    goal = atlas.node(asked_number(request, "to"))
    crossing = None
    if start and goal:
        crossing = atlas.crossing(start, goal)
    checklist = None
    if viewer.is_gm:
        checklist = atlas.checklist(shown.is_town)
    return page(
        request,
        viewer,
        "cities/city/overview.html",
        city=shown,
        atlas=atlas,
        start=start,
        goal=goal or atlas.last_other_than(start),
        crossing=crossing,
        checklist=checklist,
    )


@gm_action
def generate(request: HttpRequest, action: Action) -> str:
    form = valid(GenerateForm(action, request.POST))
    drafted = generating.generate(action, **form.cleaned_data)
    return action.url("city", drafted.pk)


@gm_action
def reveal(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    if kind not in PLACES:
        raise Http404
    place = get_object_or_404(PLACES[kind], campaign=action.campaign, pk=pk)
    form = valid(RevealForm(action, request.POST))
    places.set_revealed(action, place, revealed=not form.cleaned_data["hide"])


@gm_page
def neighborhood_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    place = _neighborhood(viewer, pk)
    return page(request, viewer, "cities/neighborhood.html", place=place, form=NeighborhoodForm(viewer, place=place))


@gm_action
def change(request: HttpRequest, action: Action, pk: int) -> None:
    place = _neighborhood(action, pk)
    form = valid(NeighborhoodForm(action, request.POST, place=place))
    places.change(action, place, **{name: form.cleaned_data[name] for name in form.changed_data})


@gm_action
def anger(request: HttpRequest, action: Action, pk: int) -> None:
    place = _neighborhood(action, pk)
    form = valid(AngerForm(action, request.POST))
    places.set_holder_angered(action, place, angered=not form.cleaned_data["peace"])
