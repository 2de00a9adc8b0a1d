"""The search page, and what the GM's "Search or do" box shows as it is typed in."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import gm_page, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from screens.commands.examples import examples
from screens.commands.understanding import understand
from screens.forms import SearchForm
from screens.queries import search as search_queries


@member_page
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "screens/search.html", **_answer(request, viewer))


@gm_page
def as_you_type(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    answer = _answer(request, viewer)
    few = search_queries.best_few(answer["results"])
    return page(request, viewer, "screens/finder/options.html", few=few, **answer)


def _answer(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    query = valid(SearchForm(request.GET)).cleaned_data["q"]
    return {
        "query": query,
        "understood": understand(viewer, query, meant=request.GET.get("meant", "")),
        "results": search_queries.search(viewer, query),
        "examples": [] if query.strip() else examples(viewer),
    }
