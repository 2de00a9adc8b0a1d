"""The GM's panels for conditions: one that puts them on, and one for each that takes it off."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import conditions, new_conditions
from characters.models import Character, Condition
from characters.queries.conditions import bearers_of
from rulebook.errors import RuleError
from screens.condition_forms import ApplyForm, BearersForm


@gm_page
def panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    initial = {"who": request.GET.getlist("who"), "fight": asked_number(request, "fight")}
    form = ApplyForm(viewer, initial=initial, query=request.GET)
    return page(request, viewer, "screens/conditions/apply.html", form=form)


@gm_action
def apply(request: HttpRequest, action: Action) -> None:
    form = valid(ApplyForm(action, request.POST))
    data = form.cleaned_data
    condition = data["condition"] or new_conditions.make_up(form.made_up(), data["skills"])
    conditions.apply(action, form.bearers, condition, lasts=data["lasts"], length=data["length"], secret=form.secret)


@gm_page
def bearers_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    condition = _condition(viewer, pk)
    bearers = bearers_of(viewer, condition)
    return page(request, viewer, "screens/conditions/bearers.html", condition=condition, bearers=bearers)


@gm_action
def remove(request: HttpRequest, action: Action, pk: int) -> None:
    condition = _condition(action, pk)
    conditions.remove(action, _bearers(request, action, condition), condition)


@gm_action
def reveal(request: HttpRequest, action: Action, pk: int) -> None:
    condition = _condition(action, pk)
    conditions.reveal(action, _bearers(request, action, condition), condition)


def _condition(viewer: Viewer, pk: int) -> Condition:
    return get_object_or_404(Condition.objects.seen_by(viewer), pk=pk)


def _bearers(request: HttpRequest, action: Action, condition: Condition) -> list[Character]:
    bearers = valid(BearersForm(action, request.POST)).among(condition)
    if not bearers:
        raise RuleError(f"They are no longer {condition}.")
    return bearers
