"""Building a city from its page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.actions import advice, building, deleting, generating
from cities.forms.building import (
    AdviceForm,
    BlockForm,
    CityForm,
    NeighborhoodForm,
    NewBlockForm,
    NewCityForm,
    NewNeighborhoodForm,
)
from cities.models import Block, City, Neighborhood


def _city(viewer: Viewer, pk: int) -> City:
    return get_object_or_404(City.objects.seen_by(viewer), pk=pk)


def _neighborhood(viewer: Viewer, pk: int) -> Neighborhood:
    return get_object_or_404(Neighborhood.objects.seen_by(viewer), pk=pk)


def _block(viewer: Viewer, pk: int) -> Block:
    return get_object_or_404(Block.objects.seen_by(viewer), pk=pk)


def _page_of(viewer: Viewer, place: Neighborhood) -> str:
    return f"{viewer.url('city', place.city_id)}?neighborhood={place.pk}"


@gm_action
def new_city(request: HttpRequest, action: Action) -> str:
    asked = valid(NewCityForm(action, request.POST)).cleaned_data
    if asked["by_hand"]:
        city = building.found_city(action, asked["name"], asked["is_town"])
    else:
        city = generating.generate(action, asked["name"], asked["is_town"], asked["size"])
    return action.url("city", city.pk)


@gm_page
def city_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    city = _city(viewer, pk)
    return page(request, viewer, "cities/building/city.html", place=city, form=CityForm(viewer, place=city))


@gm_action
def change_city(request: HttpRequest, action: Action, pk: int) -> None:
    city = _city(action, pk)
    building.change_city(action, city, **valid(CityForm(action, request.POST, place=city)).changes())


@gm_action
def delete_city(request: HttpRequest, action: Action, pk: int) -> str:
    deleting.delete(action, _city(action, pk))
    return action.url("cities")


@gm_action
def follow_advice(request: HttpRequest, action: Action, pk: int) -> None:
    city = _city(action, pk)
    advice.follow(action, city, valid(AdviceForm(action, request.POST)).cleaned_data["lack"])


@gm_page
def new_neighborhood_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    city = _city(viewer, pk)
    form = NewNeighborhoodForm(viewer, city=city)
    return page(request, viewer, "cities/building/new_neighborhood.html", city=city, form=form)


@gm_action
def add_neighborhood(request: HttpRequest, action: Action, pk: int) -> str:
    city = _city(action, pk)
    form = valid(NewNeighborhoodForm(action, request.POST, city=city))
    return _page_of(action, building.add_neighborhood(action, city, **form.cleaned_data))


@gm_page
def neighborhood_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    place = _neighborhood(viewer, pk)
    form = NeighborhoodForm(viewer, place=place)
    return page(request, viewer, "cities/building/neighborhood.html", place=place, form=form)


@gm_action
def change_neighborhood(request: HttpRequest, action: Action, pk: int) -> None:
    place = _neighborhood(action, pk)
    building.change_neighborhood(action, place, **valid(NeighborhoodForm(action, request.POST, place=place)).changes())


@gm_action
def delete_neighborhood(request: HttpRequest, action: Action, pk: int) -> str:
    place = _neighborhood(action, pk)
    deleting.delete(action, place)
    return action.url("city", place.city_id)


@gm_page
def new_block_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    place = _neighborhood(viewer, pk)
    return page(request, viewer, "cities/building/new_block.html", place=place, form=NewBlockForm(viewer))


@gm_action
def add_block(request: HttpRequest, action: Action, pk: int) -> str:
    place = _neighborhood(action, pk)
    asked = valid(NewBlockForm(action, request.POST)).cleaned_data
    kind = asked["kind"]
    if asked["new_kind"]:
        kind = building.add_block_kind(action, asked["new_kind"], asked["uses"])
    block = building.add_block(action, place, kind, asked["name"], asked["hidden"])
    return f"{action.url('city', place.city_id)}?block={block.pk}"


@gm_page
def block_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    block = _block(viewer, pk)
    return page(request, viewer, "cities/building/block.html", place=block, form=BlockForm(viewer, place=block))


@gm_action
def change_block(request: HttpRequest, action: Action, pk: int) -> None:
    block = _block(action, pk)
    building.change_block(action, block, **valid(BlockForm(action, request.POST, place=block)).changes())


@gm_action
def delete_block(request: HttpRequest, action: Action, pk: int) -> str:
    block = _block(action, pk)
    deleting.delete(action, block)
    return _page_of(action, block.neighborhood)
