"""What every thing's page is given."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.responses import page
from journal.queries.listing import NamedThing
from screens.queries.things.kinds import GROUP_OF, crest_of
from screens.thing_forms import FIGURES_FORMS, NameForm


def thing_page(
    request: HttpRequest, viewer: Viewer, template: str, thing: NamedThing, row: Any, **context: Any
) -> HttpResponse:
    """For a template that extends `screens/things/frame.html`."""
    return page(request, viewer, template, thing=thing, row=row, **context)


def world_thing_page(
    request: HttpRequest, viewer: Viewer, template: str, thing: NamedThing, row: Any, **context: Any
) -> HttpResponse:
    """For one that extends `screens/things/world_thing.html`."""
    context |= {"group": GROUP_OF[thing.kind], "crest": crest_of(thing), "name_form": None, "figures_form": None}
    if viewer.is_gm:
        context["name_form"] = NameForm(viewer, initial={"name": thing.name})
    if viewer.is_gm and thing.kind in FIGURES_FORMS:
        context["figures_form"] = FIGURES_FORMS[thing.kind](viewer, row=row)
    return thing_page(request, viewer, template, thing, row, **context)
