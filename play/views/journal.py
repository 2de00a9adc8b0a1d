"""Journal pages, what mentions a thing, and search."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404

from campaigns.access import member_action, member_page
from campaigns.action import Action
from campaigns.replies import page, valid
from campaigns.viewer import Viewer
from play.actions import journal
from play.forms import PageForm
from play.journal import markup, search
from play.journal.things import LINKED, Things, fold
from play.models import Page

SUGGESTIONS = 8


def _page(viewer: Viewer, pk: int) -> Page:
    """To be shown: a player's copy is loaded without its full text."""
    pages = Page.objects.seen_by(viewer)
    return get_object_or_404(pages if viewer.is_gm else pages.defer("text"), pk=pk)


def _text(viewer: Viewer, shown: Page) -> str:
    return shown.text if viewer.is_gm else shown.public_text


@member_page
def contents(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    pages = Page.objects.seen_by(viewer).select_related("author").defer("text", "public_text")
    return page(request, viewer, "journal/contents.html", pages=pages)


@member_page
def read(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    shown = _page(viewer, pk)
    html, mentions = (
        markup.shown(_text(viewer, shown), Things(viewer)),
        Page.objects.mentioning(viewer, f"page:{pk}", shown.title),
    )
    return page(
        request,
        viewer,
        "journal/page.html",
        pk=pk,
        title=shown.title,
        audience=shown.get_audience_display(),
        html=html,
        mentions=mentions,
    )


@member_page
def edit(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    shown = _page(viewer, pk) if pk else None
    initial: dict[str, Any] = {"audience": Page.Audience.PRIVATE}
    if shown:
        text = markup.editable(_text(viewer, shown), Things(viewer))
        readers = list(shown.readers.values_list("pk", flat=True))
        initial = {"title": shown.title, "text": text, "was": text, "audience": shown.audience, "readers": readers}
    return page(request, viewer, "journal/edit.html", pk=pk, form=PageForm(viewer, page=shown, initial=initial))


@member_action
def save(request: HttpRequest, action: Action, pk: int | None = None) -> str:
    saved = (
        get_object_or_404(Page.objects.seen_by(action), pk=pk)
        if pk
        else Page(campaign=action.campaign, author=action.member)
    )
    form = valid(PageForm(action, request.POST, page=saved if pk else None))
    data, changed = form.cleaned_data, form.changed_data if pk else list(form.fields)
    if "title" in changed:
        saved.title = data["title"]
    journal.save(action, saved, data["text"], data["was"])
    if {"audience", "readers"} & set(changed):
        journal.share(saved, data["audience"], data["readers"])
    return action.url("page", saved.pk)


@member_action
def delete(request: HttpRequest, action: Action, pk: int) -> str:
    doomed = get_object_or_404(Page.objects.seen_by(action), pk=pk)
    if not doomed.is_run_by(action):
        raise PermissionDenied("Only its author and the GM can delete a page.")
    journal.delete(action, doomed)
    return action.url("journal")


@member_page
def about(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> HttpResponse:
    thing = Things(viewer).by_key.get(f"{kind}:{pk}")
    if not thing or kind not in LINKED[1:]:
        raise Http404
    home = viewer.url(*thing.home) if thing.home else ""
    return page(
        request,
        viewer,
        "journal/about.html",
        thing=thing,
        home=home,
        mentions=Page.objects.mentioning(viewer, thing.key, thing.name),
    )


@member_page
def suggest(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    begun = fold(request.GET.get("q", ""))
    found = sorted(
        (one for one in Things(viewer).linkable if begun in fold(one.name)),
        key=lambda one: not fold(one.name).startswith(begun),
    )
    return JsonResponse({"things": [{"name": one.name, "kind": one.kind} for one in found[:SUGGESTIONS]]})


@member_page
def find(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "")[:200]
    return page(request, viewer, "journal/search.html", query=query, results=search.search(Things(viewer), query))
