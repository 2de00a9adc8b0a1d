"""Saving a page of the journal."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from campaigns.log.action import Action
from campaigns.log.invariants import change_to
from campaigns.log.resending import Sends, sends_of
from campaigns.viewer import Viewer
from campaigns.web.access import Step, member_prepared_action
from campaigns.web.posting import valid
from campaigns.web.responses import refused
from journal.actions import pages as page_actions
from journal.forms import PageForm
from journal.models import Page
from journal.queries.editing import Editor
from journal.queries.reader import Reader
from journal.reliance import sharing
from rulebook.errors import RuleError

GONE = "This page was deleted, or is no longer shared with you. Your text is still here: copy it to a new page."


class PageGone(Http404):
    """The page was deleted, or is no longer shared with the writer. They are not told which."""


def _to_save(viewer: Viewer, pk: int | None) -> Page:
    if not pk:
        return Page(campaign=viewer.campaign, author=viewer.member)
    found = Page.objects.seen_by(viewer).filter(pk=pk).first()
    if not found:
        raise PageGone
    return found


def _made_already(viewer: Viewer, sends: Sends, title: str, text: str) -> Page | None:
    """By an earlier send of a new page. With another title and another text too, this one is another page."""
    ids = [change.row_id for change in sends.changes if change.table_name == Page._meta.db_table]
    made = Page.objects.seen_by(viewer).filter(pk__in=ids[-1:]).first()
    if made and (made.title == title or Editor(Reader(viewer, made), made.text).text == text):
        return made
    return None


def _after_earlier_sends(reader: Reader, page: Page, sends: Sends, text: str, was: str) -> tuple[str, str]:
    """The text and its base, as if the editor had opened after them and been changed to what it holds now."""
    for before, after in sends.texts(page, "text"):
        instead, _ = Editor(reader, before).save(text, was)
        text, was = Editor(reader, instead).text, Editor(reader, after).text
    return text, was


@member_prepared_action
def _save(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> Step:
    page, sends = _to_save(viewer, pk), sends_of(request, viewer.member)
    form = valid(PageForm(viewer, request.POST, page=page if pk else None))
    data = form.cleaned_data
    if not pk:
        page = _made_already(viewer, sends, data["title"], data["text"]) or page
    is_renamed = form.changes("title") or sends.wrote([change_to(page, "title")])
    is_shared_anew = form.changes("audience", "readers") or sends.wrote(sharing(page.pk))
    reader = Reader(viewer, page)
    if is_shared_anew:
        page.audience = data["audience"]
        reader = Reader(viewer, page, [player.pk for player in data["readers"]])
    text, was = _after_earlier_sends(reader, page, sends, data["text"], data["was"])
    prepared = page_actions.revise(reader, page.text, text, was)

    def write(action: Action) -> str:
        saved, revision = _to_save(action, page.pk), prepared
        if saved.text != revision.based_on:  # Another save came in between.
            revision = page_actions.revise(Reader(action, saved), saved.text, text, was)
        if is_renamed:
            saved.title = data["title"]
        if not is_shared_anew:
            form.require_no_new_readers(saved)
        page_actions.save(action, saved, revision, (data["audience"], data["readers"]) if is_shared_anew else None)
        return action.url("page", saved.pk)

    return write


@wraps(_save)
def save(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
    """A page that is gone is a 404 like any other, but with words for the editor to show beside the typed text."""
    try:
        return _save(request, **kwargs)
    except PageGone:
        response = refused(request, None, RuleError(GONE, "text"))
        response.status_code = 404
        return response
