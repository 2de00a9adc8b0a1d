"""The list of people, and making and editing characters by hand."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import people
from characters.forms.people import FindForm, NpcOrNotForm, SheetForm
from characters.models import Character, Item
from characters.queries import lookups

NPCS_ON_A_PAGE = 20
NAMES_ON_A_PAGE = 100


@member_page
def everyone(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = valid(FindForm(viewer, request.GET)).cleaned_data["name"]
    if viewer.is_gm:
        return _everyone_for_the_gm(request, viewer, wanted)
    met = Character.objects.filter(campaign=viewer.campaign, hidden=False).npcs().with_in_name(wanted)
    names = Paginator(met.values_list("name", flat=True), NAMES_ON_A_PAGE).get_page(asked_number(request, "page"))
    return page(request, viewer, "characters/people_met.html", names=names, wanted=wanted)


def _everyone_for_the_gm(request: HttpRequest, viewer: Viewer, wanted: str) -> HttpResponse:
    characters = Character.objects.open_to(viewer)
    newest_first = characters.order_by("status", "-pk")
    # Only ids are paged, so that the database sorts an index and not whole rows with their joins.
    npc_ids = newest_first.npcs().with_in_name(wanted).values_list("pk", flat=True)
    npc_page = Paginator(npc_ids, NPCS_ON_A_PAGE).get_page(asked_number(request, "page"))
    return page(
        request,
        viewer,
        "characters/people.html",
        characters=characters.filter(is_npc=False).order_by("status", NameOrder("name")).with_stats(),
        stash=Item.objects.filter(campaign=viewer.campaign, owner=None).with_things(),
        npcs=newest_first.filter(pk__in=list(npc_page)).with_stats(),
        npc_page=npc_page,
        wanted=wanted,
    )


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
