"""The log with its filters, and a recap drafted from it."""

from datetime import timedelta
from itertools import pairwise

from django.http import HttpRequest, HttpResponse

from campaigns.log import queries as log_queries
from campaigns.log.action import Action
from campaigns.models import Line
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from journal.actions import pages as page_actions
from screens.forms import LogFilterForm

PAGE_LINES = 80
BETWEEN_EVENINGS = timedelta(hours=6)
NOT_WORTH_RETELLING = ("undo", "table", "rules", "blow", "exchange", "cards")


@member_page
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = LogFilterForm(viewer, request.GET)
    lines = form.narrow(Line.objects.seen_by(viewer.member))
    extract = log_queries.latest(lines, PAGE_LINES, asked_number(request, "before"))
    return page(
        request, viewer, "play/log.html", log=extract, form=form, is_narrowed=any(form.so_far().values()) or form.errors
    )


@gm_action
def recap(request: HttpRequest, action: Action) -> str:
    """Of the dates in the filter or, without any, of the last evening: all since a break of six hours."""
    form = valid(LogFilterForm(action, request.POST))
    told = Line.objects.filter(campaign=action.campaign, to_players=True, event__undone=False)
    rows = form.narrow(told).exclude(kind__in=NOT_WORTH_RETELLING).select_related("event").order_by("-pk")
    lines = list(rows[: page_actions.RECAP_LINES + 1])
    if form.cleaned_data["since"] is None and form.cleaned_data["until"] is None:
        breaks = (
            count
            for count, (later, earlier) in enumerate(pairwise(lines), 1)
            if later.event.at - earlier.event.at > BETWEEN_EVENINGS
        )
        lines = lines[: next(breaks, None)]
    return action.url("edit_page", page_actions.draft_recap(action, lines[::-1]).pk)
