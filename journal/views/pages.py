"""Journal pages, and what mentions a thing."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.text.alphabet import fold, name_order
from campaigns.viewer import Viewer
from campaigns.web.access import member_action, member_page
from campaigns.web.responses import page
from journal.actions import pages as page_actions
from journal.forms import PageForm
from journal.models import Page
from journal.queries.editing import Editor
from journal.queries.mentions import mentions
from journal.queries.name_index import LINKED, NameIndex
from journal.queries.reader import Reader
from journal.queries.showing import shown

SUGGESTIONS = 8


def _page(viewer: Viewer, pk: int) -> tuple[Page, str]:
    """A page, and the text that the viewer may read. The row holds no other, so a template cannot show it."""
    column = Page.column_for(viewer, "text")
    found = get_object_or_404(Page.objects.seen_by(viewer).only("title", "author", "audience", column), pk=pk)
    return found, getattr(found, column)


@member_page
def contents(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    pages = Page.objects.seen_by(viewer).select_related("author").only("title", "author", "audience")
    return page(request, viewer, "journal/contents.html", pages=pages)


@member_page
def read(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    found, text = _page(viewer, pk)
    return page(
        request,
        viewer,
        "journal/page.html",
        pk=pk,
        title=found.title,
        audience=found.get_audience_display(),
        html=shown(text, Reader(viewer, found)),
        mentions=mentions(viewer, f"page:{pk}", found.title),
    )


@member_page
def edit(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    form = PageForm(viewer, page=None, initial={"audience": Page.Audience.PRIVATE})
    if pk:
        found, _ = _page(viewer, pk)
        stored = Page.objects.values_list("text", flat=True).get(pk=pk)
        text = Editor(Reader(viewer, found), stored).text
        readers = list(found.readers.values_list("pk", flat=True))
        initial = {"title": found.title, "text": text, "was": text, "audience": found.audience, "readers": readers}
        form = PageForm(viewer, page=found, initial=initial)
    return page(request, viewer, "journal/edit.html", pk=pk, form=form)


@member_action
def delete(request: HttpRequest, action: Action, pk: int) -> str:
    doomed = get_object_or_404(Page.objects.seen_by(action), pk=pk)
    if not doomed.is_run_by(action):
        raise PermissionDenied("Only its author and the GM can delete a page.")
    page_actions.delete(action, doomed)
    return action.url("journal")


@member_page
def about(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> HttpResponse:
    thing = NameIndex(viewer).by_key.get(f"{kind}:{pk}")
    if not thing or kind not in LINKED or kind == "page":
        raise Http404
    home = viewer.url(*thing.home) if thing.home else ""
    return page(
        request,
        viewer,
        "journal/about.html",
        thing=thing,
        home=home,
        mentions=mentions(viewer, thing.key, thing.name),
    )


@member_page
def suggest(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """`link` is what to type for that very thing, where others have its name."""
    reader, begun = Reader(viewer), fold(request.GET.get("q", "")[:200])
    found = [thing for thing in reader.things.linkable if begun in fold(thing.name)]
    found.sort(key=lambda thing: (not fold(thing.name).startswith(begun), name_order(thing.name)))
    things = [
        {"name": thing.name, "kind": thing.kind, "link": reader.name_to_type(thing)} for thing in found[:SUGGESTIONS]
    ]
    return JsonResponse({"things": things})
