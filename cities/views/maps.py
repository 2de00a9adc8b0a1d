"""The GM's tools for a city's map."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.pictures.uploads import stored_upload
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_action, gm_prepared_action
from campaigns.web.posting import valid
from cities.actions import maps
from cities.forms.maps import MapSecrecyForm, PinForm
from cities.models import City, Pin


@gm_prepared_action
def set_map(request: HttpRequest, viewer: Viewer, pk: int) -> Step:
    _city(viewer, pk)
    stored = stored_upload(request)
    return lambda action: maps.set_map(action, _city(action, pk), stored)


@gm_action
def remove_map(request: HttpRequest, action: Action, pk: int) -> None:
    maps.remove_map(action, _city(action, pk))


@gm_action
def set_secrecy(request: HttpRequest, action: Action, pk: int) -> None:
    form = valid(MapSecrecyForm(action, request.POST))
    maps.set_map_secrecy(action, _city(action, pk), form.cleaned_data["secret"])


@gm_action
def set_pin(request: HttpRequest, action: Action, pk: int) -> None:
    city = _city(action, pk)
    maps.set_pin(action, city, **valid(PinForm(action, request.POST, city=city)).cleaned_data)


@gm_action
def remove_pin(request: HttpRequest, action: Action, pk: int) -> None:
    maps.remove_pin(action, get_object_or_404(Pin, campaign=action.campaign, pk=pk))


def _city(viewer: Viewer, pk: int) -> City:
    return get_object_or_404(City.objects.seen_by(viewer), pk=pk)
