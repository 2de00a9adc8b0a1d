"""Writing, saving and deleting a page of the journal."""

from dataclasses import asdict
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.log.resending import sends_of
from campaigns.viewer import Viewer
from campaigns.web.access import Step, member_action, member_page, member_prepared_action
from campaigns.web.posting import valid
from campaigns.web.responses import page, refused
from journal.actions import drafts
from journal.actions import pages as page_actions
from journal.forms import ContentsForm, PageForm, SuggestForm
from journal.models import Page
from journal.queries.contents import every_folder
from journal.queries.editing import Editor
from journal.queries.reader import Reader
from journal.queries.suggestions import suggestions
from rulebook.errors import RuleError

GONE = "This page was deleted, or is no longer shared with you. Your text is still here: copy it to a new page."


@member_page
def edit(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    asked_folder = valid(ContentsForm(request.GET)).cleaned_data["folder"]
    form = _form_for(viewer, pk, asked_folder)
    folders = []
    if viewer.is_gm:
        folders = every_folder(viewer)
    return page(request, viewer, "journal/edit.html", pk=pk, form=form, folders=folders)


def _form_for(viewer: Viewer, pk: int | None, asked_folder: str) -> PageForm:
    """The row that the form holds has no text, so a template cannot show a secret of it."""
    if not pk:
        return PageForm(viewer, page=None, initial={"audience": Page.Audience.PRIVATE, "folder": asked_folder})
    edited = get_object_or_404(Page.objects.seen_by(viewer).without_text(), pk=pk)
    stored, folder = Page.objects.values_list("text", "folder").get(pk=pk)
    text = Editor(Reader(viewer, edited), stored).text
    readers = list(edited.readers.values_list("pk", flat=True))
    initial = {"title": edited.title, "text": text, "was": text, "audience": edited.audience, "readers": readers}
    if viewer.is_gm:
        initial["folder"] = folder
    return PageForm(viewer, page=edited, initial=initial)


@member_page
def suggest(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    typed = valid(SuggestForm(request.GET)).cleaned_data["q"]
    return JsonResponse({"things": [asdict(suggestion) for suggestion in suggestions(viewer, typed)]})


@member_prepared_action
def _save(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> Step:
    edited = drafts.page_to_save(viewer, pk)
    form = valid(PageForm(viewer, request.POST, page=edited if pk else None))
    prepared = drafts.prepare(viewer, edited, form.draft(), sends_of(request, viewer.member))

    def write(action: Action) -> str:
        saved = drafts.save(action, prepared)
        return action.url("page", saved.pk)

    return write


@wraps(_save)
def save(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
    """A page that is gone is a 404 like any other, but with words for the editor to show beside the typed text."""
    try:
        return _save(request, **kwargs)
    except drafts.PageGone:
        response = refused(request, None, RuleError(GONE, "text"))
        response.status_code = 404
        return response


@member_action
def delete(request: HttpRequest, action: Action, pk: int) -> str:
    page_actions.delete(action, get_object_or_404(Page.objects.seen_by(action), pk=pk))
    return action.url("journal")
