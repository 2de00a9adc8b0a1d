"""Ending the evening, its recap, and the evenings that are past."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.text.prose import GmOnlyText
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from journal.actions import pages as page_actions
from journal.models import Evening, Page
from journal.queries import evenings, prose
from journal.text.plans import Plan
from screens.actions import recaps as recap_actions
from screens.queries.recaps import drafting, stretches
from screens.recap_forms import EndEveningForm

EVENINGS_ON_A_PAGE = 5


@gm_page
def end_evening_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if stretches.has_just_ended(viewer.campaign):  # An open panel comes to this when another screen ends the evening.
        return page(request, viewer, "screens/recaps/just_ended.html")
    form = EndEveningForm(viewer, request.GET)
    tells_personal = form.is_valid() and form.cleaned_data["tells_personal"]
    draft = drafting.draft(viewer, stretches.of_evening(viewer.campaign), tells_personal)
    carried_over = ""
    if tonight := Evening.objects.tonight(viewer.campaign):
        carried_over = Plan(tonight.plan).unticked()
    return page(
        request,
        viewer,
        "screens/recaps/end.html",
        form=form,
        since=evenings.last_ending(viewer.campaign),
        draft=draft,
        text=prose.readable(viewer, draft.text),
        carried_over=prose.readable(viewer, GmOnlyText(carried_over)),
    )


@gm_action
def end_evening(request: HttpRequest, action: Action, since: int) -> str:
    data = valid(EndEveningForm(action, request.POST)).cleaned_data
    ended = recap_actions.end_evening(action, since, "share" in request.POST, data["tells_personal"])
    if not ended.recap:
        return action.url("evenings")
    return action.url("page", ended.recap.pk)


@gm_action
def share_recap(request: HttpRequest, action: Action, pk: int) -> None:
    recaps = Page.objects.seen_by(action).filter(pk__in=Evening.objects.ended(action.campaign).values("recap"))
    page_actions.share_with_everyone(action, get_object_or_404(recaps, pk=pk))


@gm_action
def write_recap(request: HttpRequest, action: Action, pk: int) -> str:
    evening = get_object_or_404(Evening.objects.ended(action.campaign), pk=pk)
    return action.url("edit_page", recap_actions.write_recap(action, evening).pk)


@member_page
def past_evenings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listed = Paginator(evenings.listed_for(viewer), EVENINGS_ON_A_PAGE).get_page(asked_number(request, "page"))
    past = evenings.described(viewer, list(listed))
    return page(request, viewer, "screens/recaps/evenings.html", listed=listed, past=past)
