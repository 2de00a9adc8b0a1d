"""Cities and their pages."""

from itertools import pairwise
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.actions import generating, places
from cities.forms.places import GenerateForm, NeighborhoodForm
from cities.models import Block, City, Neighborhood
from cities.queries.atlas import Atlas
from rulebook.cities import Ground
from rulebook.errors import RuleError

PLACES: dict[str, Any] = {"city": City, "neighborhood": Neighborhood, "block": Block}


def _neighborhood(viewer: Viewer, pk: int) -> Neighborhood:
    return get_object_or_404(Neighborhood.objects.seen_by(viewer), pk=pk)


@member_page
def cities(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "cities/cities.html", cities=City.objects.seen_by(viewer), form=GenerateForm(viewer))


@member_page
def city(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    shown = get_object_or_404(City.objects.seen_by(viewer), pk=pk)
    atlas = Atlas(viewer, shown)
    start, goal = (atlas.nodes.get(asked_number(request, name) or 0) for name in ("from", "to"))
    start = start or next((node for node in atlas.nodes.values() if node.present), None)
    way = atlas.way(start.pk, goal.pk) if start and goal else None
    return page(
        request,
        viewer,
        "cities/city.html",
        city=shown,
        nodes=atlas.nodes.values(),
        streets=atlas.lines(atlas.pairs),
        view_box=atlas.view_box(),
        elsewhere=next((node for node in reversed(atlas.nodes.values()) if node != start), None),
        start=start,
        goal=goal,
        way=way,
        way_line=atlas.lines(list(pairwise(node.pk for node in way or []))),
        starts_in_danger=bool(way) and start is not None and start.ground is Ground.HOSTILE,
        dangers=[node.name for node in (way or [])[1:] if node.ground is Ground.HOSTILE],
        checklist=atlas.checklist(shown.is_town) if viewer.is_gm else None,
    )


@gm_action
def generate(request: HttpRequest, action: Action) -> str:
    return action.url("city", generating.generate(action, **valid(GenerateForm(action, request.POST)).cleaned_data).pk)


@gm_action
def reveal(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    if kind not in PLACES:
        raise Http404
    places.set_revealed(
        action, get_object_or_404(PLACES[kind], campaign=action.campaign, pk=pk), "hide" not in request.POST
    )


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
    if not place.faction:
        raise RuleError(f"Nobody holds {place}.")
    places.set_angered(action, place.faction, "peace" not in request.POST, place)
