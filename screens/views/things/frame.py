"""What every thing's page is given."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.responses import page
from journal.queries.listing import NamedThing
from journal.queries.mentions import mentions


def thing_page(
    request: HttpRequest, viewer: Viewer, template: str, thing: NamedThing, row: Any, **context: Any
) -> HttpResponse:
    """For a template that extends `screens/things/frame.html`."""
    context |= {"thing": thing, "row": row, "mentions": mentions(viewer, thing.key, thing.name)}
    return page(request, viewer, template, **context)
