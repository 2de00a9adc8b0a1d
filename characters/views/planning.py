"""Planning training, rest and whatever else, and keeping the queue in order."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.forms import BoundField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import activities
from characters.forms.planning import ActivityForm, OtherForm, TrainForm
from characters.models import Activity, Character, Skill
from characters.queries import lookups, sheets
from rulebook.downtime import WEEK, training_fee


@dataclass
class Offer:
    """A skill to train, with its fee and, if it takes a label, the box for that."""

    line: sheets.SkillLine
    fee: int
    box: BoundField | None = None
    hint: str = ""


def _activity(viewer: Viewer, pk: int) -> Activity:
    return get_object_or_404(Activity, pk=pk, character__in=Character.objects.open_to(viewer))


@member_page
def train_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TrainForm(viewer, asked(request))
    who = form.so_far().get("who", [])
    lines = [sheets.line(who[0], skill, viewer.house) for skill in form.skills] if who else []
    lines.sort(key=lambda line: not (line.ability.notches or line.tallies))
    offers = [Offer(line, training_fee(line.ability.notches, viewer.house).value) for line in lines]
    for offer in offers:
        if offer.line.skill.label:
            offer.box = form[form.label_field(offer.line.skill)]
            offer.hint = _label_hint(who, offer.line.skill)
    return page(request, viewer, "characters/train.html", form=form, offers=offers, alone=len(who) == 1)


def _label_hint(who: list[Character], skill: Skill) -> str:
    hints = []
    for character in who:
        if labels := character.track(skill).labels:
            hints.append(f"{character} has {labels} already.")
        elif faith := activities.usual_label(character, skill):
            hints.append(f"Empty is {faith}, {character}'s faith.")
    return " ".join(hints)


@member_action
def train(request: HttpRequest, action: Action) -> None:
    form = valid(TrainForm(action, request.POST))
    data = form.cleaned_data
    for character in data["who"]:
        activities.train(action, character, data["skill"], data["fee"] if action.is_gm else None, form.typed_label())


@member_page
def other_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "characters/other.html", form=OtherForm(viewer, asked(request, days=WEEK)))


@member_action
def other(request: HttpRequest, action: Action) -> None:
    data = valid(OtherForm(action, request.POST)).cleaned_data
    kind = Activity.Kind.OTHER if data["label"] else Activity.Kind.REST
    for character in data["who"]:
        activities.plan(action, character, kind, data["label"] or "Rest", data["days"])


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    activity = _activity(viewer, pk)
    form = ActivityForm(viewer, initial={"days": activity.days, "fee": activity.fee})
    return page(request, viewer, "characters/activity.html", activity=activity, form=form)


@gm_action
def change(request: HttpRequest, action: Action, pk: int) -> None:
    activity = _activity(action, pk)
    activities.change(action, activity, **valid(ActivityForm(action, request.POST)).cleaned_data)


@gm_action
def pause(request: HttpRequest, action: Action, pk: int) -> None:
    activities.set_paused(action, _activity(action, pk), paused="resume" not in request.POST)


@gm_action
def put_first(request: HttpRequest, action: Action, pk: int) -> None:
    activities.put_first(action, _activity(action, pk))


@member_action
def drop(request: HttpRequest, action: Action, pk: int) -> None:
    activity = _activity(action, pk)
    if activity.approved and not action.is_gm:
        raise PermissionDenied("Only the GM can drop a plan that has been approved.")
    activities.drop(action, activity)


@gm_action
def approve(request: HttpRequest, action: Action, pk: int) -> None:
    activities.approve(action, lookups.character(action, pk), request.POST.getlist("shown"))
