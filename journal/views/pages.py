"""Reading the journal, and what mentions a thing."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from journal.forms import ContentsForm
from journal.models import Evening, Page
from journal.queries.contents import folders_in, pages_in, tags, way_to
from journal.queries.mentions import mentions
from journal.queries.reader import Reader
from journal.queries.rendering import ReadableText
from journal.text.labels import listed_tags
from journal.text.tables import Source

TITLES_ON_A_PAGE = 100


@member_page
def contents(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked = valid(ContentsForm(request.GET)).cleaned_data
    tag = asked["tag"]
    folder = ""
    folders = []
    if viewer.is_gm and not tag:
        folder = asked["folder"]
        folders = folders_in(viewer, folder)
    return page(
        request,
        viewer,
        "journal/contents.html",
        listed=Paginator(pages_in(viewer, folder, tag), TITLES_ON_A_PAGE).get_page(asked_number(request, "page")),
        folder=folder,
        way=way_to(folder),
        folders=folders,
        tag=tag,
        tags=tags(viewer),
    )


@member_page
def read(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """The row is loaded with no text but the viewer's own copy, so a template cannot show another."""
    column = Page.column_for(viewer, "text")
    tags_column = Page.column_for(viewer, "tags")
    columns = ["title", "author__name", "audience", column, tags_column]
    if viewer.is_gm:
        columns += ["folder", "aliases"]
    shown = get_object_or_404(Page.objects.seen_by(viewer).select_related("author").only(*columns), pk=pk)
    text = getattr(shown, column)
    way = []
    aliases = []
    is_recap = False
    if viewer.is_gm:
        way = way_to(shown.folder)
        aliases = shown.aliases.splitlines()
        is_recap = Evening.objects.filter(recap=shown).exists()
    rolled_on = None if is_recap else Source("page", pk, "text")
    return page(
        request,
        viewer,
        "journal/page.html",
        pk=pk,
        title=shown.title,
        author=shown.author.name,
        audience=shown.audience,
        is_unshared_recap=is_recap and shown.audience != Page.Audience.ALL,
        way=way,
        aliases=aliases,
        tags=listed_tags(getattr(shown, tags_column)),
        is_blank=not text.strip(),
        text=ReadableText(text, Reader(viewer, shown), source=rolled_on),
        mentions=mentions(viewer, f"page:{pk}", shown.title),
    )
