"""The search page."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.responses import page
from screens.queries import search as search_queries


@member_page
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "")[:200]
    return page(request, viewer, "journal/search.html", query=query, results=search_queries.search(viewer, query))
