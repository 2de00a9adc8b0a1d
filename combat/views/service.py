"""Hiring, releasing and arming NPCs, which must heed a fight that they are in."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.forms.service import ServiceForm
from characters.forms.squads import ArmForm
from characters.models import Character
from characters.queries import lookups as character_lookups
from characters.queries.squads import muster
from combat.actions import service
from combat.forms.service import FightingRecruitsForm
from combat.queries import lookups
from rulebook.errors import RuleError


@gm_action
def enter(request: HttpRequest, action: Action) -> None:
    service.enter(action, valid(ServiceForm(action, request.POST)).hiring())


@member_action
def release(request: HttpRequest, action: Action, pk: int) -> str | None:
    character = character_lookups.character(action, pk)
    return _release(action, character.employer, [character])


@member_action
def release_squad(request: HttpRequest, action: Action, pk: int) -> str | None:
    found = muster(action, pk)
    return _release(action, found.employer, found.members)


def _release(action: Action, employer: Character | None, leavers: list[Character]) -> str | None:
    """A player may be on a page that is no longer theirs to see."""
    if not employer:
        raise RuleError("They are in nobody's service.")
    service.leave(action, employer, leavers)
    if action.is_gm:
        return None
    return action.url("retainers")


@member_action
def arm(request: HttpRequest, action: Action, pk: int) -> None:
    found = muster(action, pk)
    form = valid(ArmForm(action, request.POST, muster=found))
    service.arm(action, found, form.things(), form.cleaned_data["source"])


@gm_page
def recruits_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    fight = lookups.fight(viewer, pk)
    form = FightingRecruitsForm.asked_for(viewer, request)
    recruits = form.recruits()
    side = service.side_of(fight, recruits.employer)
    return page(request, viewer, "combat/recruits.html", fight=fight, form=form, recruits=recruits, side=side)


@gm_action
def raise_squad(request: HttpRequest, action: Action, pk: int) -> None:
    fight = lookups.open_fight(action, pk).fight
    form = valid(FightingRecruitsForm(action, request.POST))
    service.raise_squad(action, fight, form.recruits(), form.cleaned_data["side"], form.cleaned_data["hidden"])
