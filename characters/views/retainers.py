"""The roster of retainers and applicants."""

from dataclasses import dataclass, field

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, member_action, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import retainers
from characters.forms.planning import DebtForm, MoraleForm
from characters.forms.rolls import RollForm
from characters.models import Character, Debt, Retainer
from characters.queries import lookups
from rulebook.errors import RuleError
from rulebook.working import Sum


@dataclass
class Household:
    employer: Character
    serving: list[tuple[Retainer, Sum, int]] = field(default_factory=list)
    """Each with their monthly cost and their morale."""
    applying: list[tuple[Retainer, Sum, int]] = field(default_factory=list)
    debts: list[Debt] = field(default_factory=list)

    @property
    def owed(self) -> int:
        return sum(retainer.owed for retainer, *_ in self.serving)

    @property
    def monthly(self) -> int:
        return sum(cost.value for retainer, cost, _ in self.serving if retainer.character.in_play)


def _own(viewer: Viewer) -> QuerySet[Retainer]:
    rows = Retainer.objects.filter(employer__in=Character.objects.open_to(viewer))
    return rows.prefetch_related(Prefetch("character", Character.objects.open_to(viewer).with_stats()))


@member_page
def roster(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    mine, rows = Character.objects.open_to(viewer), list(_own(viewer))
    debts = list(Debt.objects.filter(employer__in=mine))
    employer_ids = {row.employer_id for row in rows} | {debt.employer_id for debt in debts}
    households = {row.pk: Household(row) for row in (mine.party() | mine.filter(pk__in=employer_ids)).with_stats()}
    for debt in debts:
        households[debt.employer_id].debts.append(debt)
    for one in rows:
        household = households[one.employer_id]
        (household.applying if one.payday is None else household.serving).append(
            (one, one.cost(viewer.house), one.morale(viewer.house))
        )
    payers = [row.employer for row in households.values() if row.employer.in_play and not row.employer.is_npc]
    return page(request, viewer, "characters/roster.html", households=households.values(), payers=payers)


@member_action
def hire(request: HttpRequest, action: Action, pk: int) -> None:
    employer = lookups.character(action, pk)
    applying = list(_own(action).filter(employer=employer, payday=None))
    if not applying:
        raise RuleError("These applicants have already been dealt with.")
    chosen = [] if "none" in request.POST else [one for one in applying if str(one.pk) in request.POST.getlist("hire")]
    if not chosen and "none" not in request.POST:
        raise RuleError("Tick those to hire, or send them all away.", "hire")
    retainers.hire(action, employer, chosen)


@member_action
def dismiss(request: HttpRequest, action: Action, pk: int) -> None:
    retainers.dismiss(action, get_object_or_404(_own(action).exclude(payday=None), pk=pk))


@gm_action
def set_morale(request: HttpRequest, action: Action, pk: int) -> None:
    retainer = get_object_or_404(_own(action), pk=pk)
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
