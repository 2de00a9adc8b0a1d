"""Passing time: picking how long, the preview, and confirming it."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from downtime.actions import previews
from downtime.forms import ConfirmForm, DateForm, PassForm
from downtime.queries import cautions
from rulebook.errors import RuleError


@gm_page
def date_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "downtime/date.html", pass_form=PassForm(viewer), date_form=DateForm(viewer))


@gm_page
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        form = valid(PassForm(viewer, request.GET))
        shown = previews.preview(viewer, form.asked())
    except RuleError as refusal:
        return page(request, viewer, "downtime/preview_refused.html", refusal=refusal.message)
    return page(request, viewer, "downtime/preview.html", preview=shown, cautions=cautions.before(viewer, shown.end))


@gm_action
def confirm(request: HttpRequest, action: Action) -> str:
    form = valid(ConfirmForm(action, request.POST))
    previews.confirm(action, form.asked(), form.cleaned_data["version"])
    return action.url("downtime")
