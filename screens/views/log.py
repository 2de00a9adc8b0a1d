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
from rulebook.errors import RuleError
from screens.forms import LogFilterForm
from screens.queries.recaps import drafting, stretches
from threads.queries import all_threads

PAGE_LINES = 80


@member_page
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = LogFilterForm(viewer, request.GET, query=request.GET)
    lines = form.narrow(Line.objects.seen_by(viewer.member))
    extract = log_queries.latest(lines, PAGE_LINES, asked_number(request, "before"))
    return page(request, viewer, "screens/log.html", log=extract, form=form, threads=all_threads(viewer))


@gm_action
def recap(request: HttpRequest, action: Action) -> str:
    """Of the dates in the filter or, without any, of the last evening."""
    form = valid(LogFilterForm(action, request.POST))
    lines = form.narrow(Line.objects.of_campaign(action.campaign.pk))
    if not form.has_dates:
        lines = stretches.since_the_last_break(action.campaign, lines)
    draft = drafting.draft(action, lines, quotes_if_empty=True)
    if not draft.public:
        raise RuleError("The players were told nothing in that part of the log.")
    return action.url("edit_page", page_actions.draft_recap(action, draft.title, draft.text).pk)
