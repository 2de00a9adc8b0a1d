"""Undo and rewind, and plain dice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.actions import dice as dice_actions
from campaigns.forms import DiceForm, UndoLatestForm
from campaigns.log import queries as log_queries
from campaigns.log import undo as undoing
from campaigns.log.action import Action
from campaigns.models import Event, Line
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from rulebook.errors import RuleError


def _event(viewer: Viewer, number: int) -> Event:
    return get_object_or_404(viewer.campaign.events, number=number)


@gm_action
def undo(request: HttpRequest, action: Action, number: int | None = None) -> None:
    undoing.undo(action, _latest(request, action) if number is None else _event(action, number))


def _latest(request: HttpRequest, action: Action) -> Event:
    return undoing.latest(action, valid(UndoLatestForm(request.POST)).cleaned_data["toast"])


@gm_page
def rewind_panel(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    events = undoing.rewound_by(_event(viewer, number))
    # An action and its undo cancel out when both are rewound, so only what stands now is listed.
    standing = [event.pk for event in events if event.stands_since(number)]
    lines = Line.objects.seen_by(viewer.member).filter(event__in=standing)
    log = log_queries.latest(lines, 5000)
    lost_writing = dict.fromkeys(entry.lines[0].text for entry in log.entries if entry.event.is_writing)
    return page(request, viewer, "campaigns/rewind.html", number=number, log=log, lost_writing=list(lost_writing))


@gm_action
def rewind(request: HttpRequest, action: Action, number: int) -> None:
    if request.POST.get("version") != str(action.version_before):
        if _event(action, number).undone:
            raise RuleError("That has been taken back already. Nothing more was rewound.")
        raise RuleError("Something happened while this list was open. Look it over again, then rewind.")
    undoing.rewind(action, _event(action, number))


@member_page
def dice_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    usual = ["1d3", "1d4", "1d6", "2d6", "1d10", "1d20", "1d100"]
    return page(request, viewer, "campaigns/dice.html", form=DiceForm(viewer), usual=usual)


@member_action
def roll_dice(request: HttpRequest, action: Action) -> None:
    data = valid(DiceForm(action, request.POST)).cleaned_data
    dice_actions.roll_dice(action, data["dice"], data["real_dice"], data["secret"])
