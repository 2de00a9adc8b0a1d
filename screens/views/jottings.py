"""Jotting a note into the log."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from journal.actions import jottings
from journal.plan_forms import JottingForm


@gm_page
def panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "screens/jot.html", form=JottingForm(viewer))


@gm_action
def jot(request: HttpRequest, action: Action) -> None:
    note = valid(JottingForm(action, request.POST)).cleaned_data
    jottings.jot(action, note["text"], is_public=note["public"])
