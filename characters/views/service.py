"""The forms that take NPCs into service. What must heed a fight is posted to `combat.views.service`."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import recruiting
from characters.forms.service import HIRELING, RecruitsForm, ServiceForm
from rulebook.errors import RuleError


@gm_page
def panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ServiceForm(viewer, asked(request, terms=HIRELING), query=request.GET)
    hiring = None
    obstacle = ""
    if form.is_valid():
        try:
            hiring = form.hiring()
        except RuleError as refusal:
            obstacle = refusal.message
    form.errors.clear()  # What is not filled in yet is no mistake.
    return page(request, viewer, "characters/service/panel.html", form=form, hiring=hiring, obstacle=obstacle)


@gm_page
def recruits_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = RecruitsForm.asked_for(viewer, request)
    return page(request, viewer, "characters/service/recruits.html", form=form, recruits=form.recruits())


@gm_action
def raise_squad(request: HttpRequest, action: Action) -> None:
    recruiting.raise_squad(action, valid(RecruitsForm(action, request.POST)).recruits())
