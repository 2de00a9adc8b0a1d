"""Making and editing characters by hand."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import people
from characters.forms.people import NpcOrNotForm, SheetForm
from characters.queries import lookups


@gm_page
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    is_npc = valid(NpcOrNotForm(viewer, request.GET)).cleaned_data["npc"]
    return page(request, viewer, "characters/edit.html", form=SheetForm(viewer, is_npc=is_npc), character=None)


@gm_action
def create(request: HttpRequest, action: Action) -> str:
    is_npc = valid(NpcOrNotForm(action, request.POST)).cleaned_data["npc"]
    form = valid(SheetForm(action, request.POST, is_npc=is_npc))
    character = people.create(action, is_npc=is_npc, hidden=is_npc, **form.values())
    return action.url("sheet", character.pk)


@gm_page
def edit(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    form = SheetForm(viewer, is_npc=character.is_npc, character=character)
    return page(request, viewer, "characters/edit.html", form=form, character=character)


@gm_action
def save(request: HttpRequest, action: Action, pk: int) -> str:
    character = lookups.character(action, pk)
    form = valid(SheetForm(action, request.POST, is_npc=character.is_npc, character=character))
    people.edit(action, character, **form.values())
    return action.url("sheet", pk)


@gm_action
def approve(request: HttpRequest, action: Action, pk: int) -> None:
    people.activate(action, lookups.character(action, pk))


@gm_action
def retire(request: HttpRequest, action: Action, pk: int) -> None:
    people.retire(action, lookups.character(action, pk))


@member_action
def delete(request: HttpRequest, action: Action, pk: int) -> str:
    people.delete(action, lookups.character(action, pk))
    return action.url("people" if action.is_gm else "dashboard")
