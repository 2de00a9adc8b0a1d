"""The log with its filters, and a recap drafted from it."""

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
from screens.queries import recaps

PAGE_LINES = 80


@member_page
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = LogFilterForm(viewer, request.GET, query=request.GET)
    lines = form.narrow(Line.objects.seen_by(viewer.member))
    extract = log_queries.latest(lines, PAGE_LINES, asked_number(request, "before"))
    return page(request, viewer, "screens/log.html", log=extract, form=form)


@gm_action
def recap(request: HttpRequest, action: Action) -> str:
    """Of the dates in the filter or, without any, of the last evening."""
    form = valid(LogFilterForm(action, request.POST))
    chosen = form.narrow(Line.objects.filter(campaign=action.campaign))
    lines = recaps.worth_retelling(chosen, page_actions.RECAP_LINES + 1)  # One more shows that some are left out.
    if not form.has_dates:
        lines = recaps.last_evening(lines)
    return action.url("edit_page", page_actions.draft_recap(action, lines).pk)
