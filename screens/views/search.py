"""The search page."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from screens.forms import SearchForm
from screens.queries import search as search_queries


@member_page
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    query = valid(SearchForm(request.GET)).cleaned_data["q"]
    return page(request, viewer, "screens/search.html", query=query, results=search_queries.search(viewer, query))
