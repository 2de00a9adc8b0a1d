"""Saving a thing's long text or a sheet's notes, and previewing any text."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from campaigns.log.resending import sends_of
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_prepared_action, member_prepared_action, member_question
from campaigns.web.posting import valid
from campaigns.web.responses import refused
from journal.actions import prose as prose_actions
from journal.actions.prose import Place, PlayersNotes, TextGone, ThingsText
from journal.queries.previews import preview_of
from journal.text_forms import PreviewForm, TextForm
from rulebook.errors import RuleError

GONE = "This was deleted while you were writing. Your text is still here: copy it to keep it."


def _prepare(request: HttpRequest, viewer: Viewer, place: Place) -> Step:
    typing = valid(TextForm(viewer, request.POST)).typing()
    prepared = prose_actions.prepare(viewer, place, typing, sends_of(request, viewer.member))
    return lambda action: prose_actions.save(action, prepared)


@member_prepared_action
def notes(request: HttpRequest, viewer: Viewer, pk: int) -> Step:
    return _prepare(request, viewer, PlayersNotes(pk))


@gm_prepared_action
def gm_notes(request: HttpRequest, viewer: Viewer, pk: int) -> Step:
    return _prepare(request, viewer, ThingsText("character", pk, "gm_notes"))


@gm_prepared_action
def _save(request: HttpRequest, viewer: Viewer, kind: str, pk: int, column: str) -> Step:
    return _prepare(request, viewer, ThingsText(kind, pk, column))


@wraps(_save)
def save(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
    """A thing that is gone is a 404 like any other, but with words for the editor to show beside the typed text."""
    try:
        return _save(request, **kwargs)
    except TextGone:
        response = refused(request, None, RuleError(GONE, "text"))
        response.status_code = 404
        return response


@member_question
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        asked = valid(PreviewForm(viewer, request.POST)).cleaned_data
        text = preview_of(viewer, asked["text"], asked["holder"], asked["as_players"])
    except RuleError as refusal:
        return refused(request, viewer, refusal)
    return render(request, "journal/preview.html", {"viewer": viewer, "text": text})
