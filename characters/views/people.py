"""Making and editing characters by hand."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.text.alphabet import NameOrder, fold
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import people
from characters.forms.people import SheetForm
from characters.models import Character, Item
from characters.queries import lookups

NPCS_ON_A_PAGE = 20
APPLICANT = Character.Status.APPLICANT


@member_page
def everyone(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not viewer.is_gm:
        met = Character.objects.filter(campaign=viewer.campaign, is_npc=True, hidden=False).exclude(status=APPLICANT)
        return page(request, viewer, "characters/people_met.html", names=met.values_list("name", flat=True))
    rows = Character.objects.open_to(viewer).with_stats()
    wanted = request.GET.get("name", "").replace("\0", "").strip()
    npcs = (
        rows.filter(is_npc=True, name__folded__contains=fold(wanted))
        .exclude(status=APPLICANT)
        .order_by("status", "-pk")
    )
    return page(
        request,
        viewer,
        "characters/people.html",
        characters=rows.filter(is_npc=False).order_by("status", NameOrder("name")),
        npcs=Paginator(npcs, NPCS_ON_A_PAGE).get_page(request.GET.get("page")),
        wanted=wanted,
        items=Item.objects.filter(campaign=viewer.campaign, owner=None).select_related("weapon__skill", "armour"),
    )


@gm_page
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(
        request,
        viewer,
        "characters/edit.html",
        form=SheetForm(viewer, is_npc="npc" in request.GET),
        pk=None,
        character=None,
    )


@gm_action
def create(request: HttpRequest, action: Action) -> str:
    is_npc = "npc" in request.POST
    values = valid(SheetForm(action, request.POST, is_npc=is_npc)).values()
    return action.url("sheet", people.create(action, is_npc=is_npc, hidden=is_npc, **values).pk)


@gm_page
def edit(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    form = SheetForm(viewer, is_npc=character.is_npc, character=character)
    return page(request, viewer, "characters/edit.html", form=form, character=character, pk=pk)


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
    character = lookups.character(action, pk)
    if not action.is_gm and character.status != Character.Status.DRAFT:
        raise PermissionDenied("Only the GM can delete a character who has been approved.")
    people.delete(action, character)
    return action.url("people" if action.is_gm else "dashboard")
