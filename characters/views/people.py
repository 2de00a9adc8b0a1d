"""The list of people, and making and editing characters by hand."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import people
from characters.forms.people import FindForm, NpcOrNotForm, SheetForm
from characters.models import Item
from characters.queries import cast, lookups
from characters.queries.cast import Group, Show

NAMES_ON_A_PAGE = 100
PAGE_PARAMETERS = {
    Group.PARTY: "party-page",
    Group.RETAINERS: "retainers-page",
    Group.NAMED: "page",
    Group.GOONS: "goons-page",
}
"""Each group is paged by itself."""


@member_page
def everyone(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    filters = valid(FindForm(viewer, request.GET)).cleaned_data
    if viewer.is_gm:
        return _the_cast(request, viewer, filters["show"], filters["name"])
    return _people_met(request, viewer, filters["name"])


def _page_number(request: HttpRequest, parameter: str) -> int:
    """Django's paginator would take 0 for the last page."""
    return asked_number(request, parameter) or 1


def _the_cast(request: HttpRequest, viewer: Viewer, show: Show, wanted: str) -> HttpResponse:
    page_numbers = {group: _page_number(request, parameter) for group, parameter in PAGE_PARAMETERS.items()}
    return page(
        request,
        viewer,
        "characters/people.html",
        groups=cast.listing(viewer, show, wanted, page_numbers),
        titles=cast.TITLES,
        page_parameters=PAGE_PARAMETERS,
        stash=Item.objects.filter(campaign=viewer.campaign, owner=None).with_things(),
        show=show,
        wanted=wanted,
    )


def _people_met(request: HttpRequest, viewer: Viewer, wanted: str) -> HttpResponse:
    met = cast.known_to_players(viewer).with_in_name(wanted)
    people_page = Paginator(met, NAMES_ON_A_PAGE).get_page(_page_number(request, "page"))
    return page(request, viewer, "characters/people_met.html", people=people_page, wanted=wanted)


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
