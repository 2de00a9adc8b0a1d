"""The roster of retainers and applicants."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, member_action, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import retainers
from characters.forms.retainers import DebtForm, HireForm, MoraleForm
from characters.forms.rolls import RollForm
from characters.models import Debt
from characters.queries import lookups
from characters.queries.households import Household, households_of, retainers_of


def _place_on_the_page(household: Household) -> tuple[bool, bool]:
    """The party's come first, and of those the empty ones last."""
    is_empty = not (household.serving or household.applying or household.debts)
    return household.employer.is_npc, is_empty


@member_page
def roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    households = households_of(viewer)
    employers = [household.employer for household in households]
    payers = [employer for employer in employers if employer.in_play and not employer.is_npc]
    households.sort(key=_place_on_the_page)
    return page(request, viewer, "characters/retainers.html", households=households, payers=payers)


@member_action
def hire(request: HttpRequest, action: Action, pk: int) -> None:
    employer = lookups.character(action, pk)
    data = valid(HireForm(action, request.POST)).cleaned_data
    retainers.answer_applicants(action, employer, ticked_ids=data["hire"], send_all_away=data["none"])


@member_action
def dismiss(request: HttpRequest, action: Action, pk: int) -> None:
    retainers.dismiss(action, get_object_or_404(retainers_of(action).exclude(payday=None), pk=pk))


@gm_action
def set_morale(request: HttpRequest, action: Action, pk: int) -> None:
    retainer = get_object_or_404(retainers_of(action), pk=pk)
    retainers.set_morale(action, retainer, valid(MoraleForm(action, request.POST)).cleaned_data["morale"])


@gm_action
def pay_arrears(request: HttpRequest, action: Action, pk: int) -> None:
    employer = lookups.character(action, pk)
    retainers.pay_arrears(action, employer, valid(DebtForm(action, request.POST)).cleaned_data["purse"])


@gm_action
def forgive_arrears(request: HttpRequest, action: Action, pk: int) -> None:
    retainers.forgive_arrears(action, lookups.character(action, pk))


@gm_action
def pay_debt(request: HttpRequest, action: Action, pk: int) -> None:
    debt = get_object_or_404(Debt, campaign=action.campaign, pk=pk)
    retainers.pay_debt(action, debt, valid(DebtForm(action, request.POST)).cleaned_data["purse"])


@gm_action
def forgive_debt(request: HttpRequest, action: Action, pk: int) -> None:
    retainers.forgive_debt(action, get_object_or_404(Debt, campaign=action.campaign, pk=pk))


@member_action
def roll_followers(request: HttpRequest, action: Action, pk: int, notch: int) -> None:
    leader = lookups.character(action, pk)
    retainers.roll_followers(action, leader, notch, valid(RollForm(action, request.POST)).cleaned_data["real_dice"])
