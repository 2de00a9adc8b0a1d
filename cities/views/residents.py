"""The people of a block, and a person's home."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.forms.npcs import HideForm
from characters.queries import lookups
from cities.actions import inventing, residents
from cities.forms.residents import HomeForm, MoveInForm
from cities.models import Block
from cities.queries.residents import home_of


def _block(viewer: Viewer, pk: int) -> Block:
    return get_object_or_404(Block.objects.seen_by(viewer), pk=pk)


@gm_action
def invent(request: HttpRequest, action: Action, pk: int) -> None:
    inventing.invent_resident(action, _block(action, pk))


@gm_page
def move_in_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    block = _block(viewer, pk)
    form = MoveInForm(viewer, block=block, query=request.GET)
    return page(request, viewer, "cities/move_in.html", place=block, form=form)


@gm_action
def move_in(request: HttpRequest, action: Action, pk: int) -> None:
    block = _block(action, pk)
    chosen = valid(MoveInForm(action, request.POST, block=block)).cleaned_data
    residents.move_in(action, chosen["who"], block, chosen["secret"])


@gm_action
def reveal(request: HttpRequest, action: Action, pk: int, character: int) -> None:
    residents.reveal_at(action, lookups.character(action, character), _block(action, pk))


@gm_page
def home_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    home = home_of(viewer, character)
    form = HomeForm(viewer, initial={"home": home and home.block_id})
    return page(request, viewer, "cities/home.html", character=character, home=home, form=form)


@gm_action
def set_home(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    block = valid(HomeForm(action, request.POST)).cleaned_data["home"]
    if block:
        residents.move_in(action, character, block, secret=valid(HideForm(action, request.POST)).cleaned_data["hide"])
    else:
        residents.move_out(action, character)


@gm_action
def reveal_home(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    residents.set_home_secret(action, character, secret=valid(HideForm(action, request.POST)).cleaned_data["hide"])
