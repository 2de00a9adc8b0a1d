"""A squad's page, and what is done there. Arming and releasing it are in `combat.views.service`."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import member_action, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import squad_pay, squads
from characters.forms.retainers import DebtForm
from characters.forms.squads import ArmForm, MembersForm, NewSquadForm, RenameForm
from characters.models import Character
from characters.queries import lookups
from characters.queries.squads import Muster, default_name, muster


@member_page
def squad(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    shown = muster(viewer, pk)
    payers = []
    if viewer.is_gm and shown.on_wages:
        payers = Character.objects.open_to(viewer).party().living()
    return page(
        request,
        viewer,
        "characters/squads/page.html",
        muster=shown,
        payers=payers,
        arming=ArmForm(viewer, muster=shown),
        joining=MembersForm(viewer, employer=shown.employer, squad=shown.squad, query=request.GET),
        renaming=RenameForm(viewer, initial={"name": shown.squad.name}),
    )


def _employer(viewer: Viewer, pk: int | None) -> Character | None:
    """With none, the squad is of NPCs who serve nobody. A player runs no such NPC, and so is offered nobody."""
    if pk is None:
        return None
    return lookups.character(viewer, pk)


def _usual_name(viewer: Viewer, employer: Character | None) -> str:
    return default_name(viewer, "Squad", employer)


@member_page
def form_panel(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    employer = _employer(viewer, pk)
    form = NewSquadForm(viewer, employer=employer, query=request.GET)
    form.fields["name"].widget.attrs["placeholder"] = _usual_name(viewer, employer)
    return page(request, viewer, "characters/squads/form.html", form=form, employer=employer)


@member_action
def form(request: HttpRequest, action: Action, pk: int | None = None) -> str:
    employer = _employer(action, pk)
    data = valid(NewSquadForm(action, request.POST, employer=employer)).cleaned_data
    formed = squads.form(action, data["name"] or _usual_name(action, employer), data["members"], employer)
    return action.url("squad", formed.pk)


@member_action
def add(request: HttpRequest, action: Action, pk: int) -> None:
    found = muster(action, pk)
    joining = valid(MembersForm(action, request.POST, employer=found.employer, squad=found.squad))
    squads.add(action, found, joining.cleaned_data["members"])


@member_action
def remove(request: HttpRequest, action: Action, pk: int, member: int) -> str | None:
    found = muster(action, pk)
    squads.remove(action, found, member)
    if len(found.members) == 1:
        return _where_it_was_listed(action, found)
    return None


@member_action
def rename(request: HttpRequest, action: Action, pk: int) -> None:
    squads.rename(action, muster(action, pk), valid(RenameForm(action, request.POST)).cleaned_data["name"])


@member_action
def disband(request: HttpRequest, action: Action, pk: int) -> str:
    found = muster(action, pk)
    squads.disband(action, found)
    return _where_it_was_listed(action, found)


def _where_it_was_listed(viewer: Viewer, gone: Muster) -> str:
    if gone.employer:
        return viewer.url("retainers")
    return viewer.url("people")


@member_action
def pay_arrears(request: HttpRequest, action: Action, pk: int) -> None:
    squad_pay.pay_arrears(action, muster(action, pk), valid(DebtForm(action, request.POST)).cleaned_data["purse"])


@member_action
def pay_ahead(request: HttpRequest, action: Action, pk: int) -> None:
    squad_pay.pay_ahead(action, muster(action, pk), valid(DebtForm(action, request.POST)).cleaned_data["purse"])
