"""Undo and rewind, and plain dice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.actions import dice as dice_actions
from campaigns.forms import DiceForm, RewindForm, UndoLatestForm
from campaigns.log import queries as log_queries
from campaigns.log import undo as undoing
from campaigns.log.action import Action
from campaigns.models import Event, Line
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page


def _event(viewer: Viewer, number: int) -> Event:
    return get_object_or_404(viewer.campaign.events, number=number)


@gm_action
def undo(request: HttpRequest, action: Action, number: int | None = None) -> None:
    if number is None:
        noticed = valid(UndoLatestForm(request.POST)).cleaned_data["toast"]
        undoing.undo(action, undoing.latest(action, noticed))
    else:
        undoing.undo(action, _event(action, number))


@gm_page
def rewind_panel(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    first = _event(viewer, number)
    events = list(undoing.rewound_by(first))
    # An action and its undo cancel out when both are rewound, so only what stands now is listed.
    standing = [event.pk for event in events if event.stands_since(number)]
    lines = Line.objects.seen_by(viewer.member)
    log = log_queries.latest(lines.filter(event__in=standing), 5000)
    exposed = log_queries.latest(lines.filter(event__in=undoing.exposed_by_rewind(first, events)), 5000)
    return page(
        request,
        viewer,
        "campaigns/rewind.html",
        number=number,
        log=log,
        lost_writing=_saves_in(log),
        exposed_writing=_saves_in(exposed),
    )


def _saves_in(log: log_queries.Extract) -> list[str]:
    """Each is told once, however often it was saved."""
    return list(dict.fromkeys(entry.lines[0].text for entry in log.entries if entry.event.is_writing))


@gm_action
def rewind(request: HttpRequest, action: Action, number: int) -> None:
    shown_at = valid(RewindForm(request.POST)).cleaned_data["version"]
    undoing.rewind_as_shown(action, _event(action, number), shown_at)


@member_page
def dice_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    usual = ["1d3", "1d4", "1d6", "2d6", "1d10", "1d20", "1d100"]
    return page(request, viewer, "campaigns/dice.html", form=DiceForm(viewer), usual=usual)


@member_action
def roll_dice(request: HttpRequest, action: Action) -> None:
    data = valid(DiceForm(action, request.POST)).cleaned_data
    dice_actions.roll_dice(action, data["dice"], data["real_dice"], data["secret"])
