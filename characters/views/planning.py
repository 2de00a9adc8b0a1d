"""Planning training, rest and whatever else, and keeping the queue in order."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import activities
from characters.forms.planning import ActivityForm, ApprovalForm, OtherForm, PauseForm, TrainForm
from characters.queries import lookups, training
from rulebook.downtime import WEEK


@member_page
def train_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = TrainForm(viewer, asked(request))
    who = form.so_far().get("who", [])
    offers = training.offers(who, form.skills, viewer.house)
    return page(request, viewer, "characters/train.html", form=form, who=who, offers=offers)


@member_action
def train(request: HttpRequest, action: Action) -> None:
    form = valid(TrainForm(action, request.POST))
    data = form.cleaned_data
    for character in data["who"]:
        activities.train(action, character, data["skill"], fee=data["fee"], track_label=form.typed_label())


@member_page
def other_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = OtherForm(viewer, asked(request, days=WEEK))
    return page(request, viewer, "characters/other.html", form=form, who=form.so_far().get("who", []))


@member_action
def other(request: HttpRequest, action: Action) -> None:
    data = valid(OtherForm(action, request.POST)).cleaned_data
    for character in data["who"]:
        activities.plan_other(action, character, data["label"], data["days"])


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    activity = lookups.activity(viewer, pk)
    form = ActivityForm(viewer, initial={"days": activity.days, "fee": activity.fee})
    return page(request, viewer, "characters/activity.html", activity=activity, form=form)


@gm_action
def change(request: HttpRequest, action: Action, pk: int) -> None:
    activity = lookups.activity(action, pk)
    activities.change(action, activity, **valid(ActivityForm(action, request.POST)).cleaned_data)


@gm_action
def pause(request: HttpRequest, action: Action, pk: int) -> None:
    activity = lookups.activity(action, pk)
    activities.set_paused(action, activity, paused=not valid(PauseForm(action, request.POST)).cleaned_data["resume"])


@gm_action
def put_first(request: HttpRequest, action: Action, pk: int) -> None:
    activities.put_first(action, lookups.activity(action, pk))


@member_action
def drop(request: HttpRequest, action: Action, pk: int) -> None:
    activities.drop(action, lookups.activity(action, pk))


@gm_action
def approve(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    activities.approve(action, character, valid(ApprovalForm(action, request.POST)).cleaned_data["shown"])
