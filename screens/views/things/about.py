"""Every thing has the same kind of address. This leads from it to the view for the thing's kind."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from journal.queries.listing import NamedThing
from journal.queries.name_index import NameIndex
from screens.queries.things import lookups
from screens.views.things import creatures, factions, herbs, items, people, threads


def _on_its_citys_page(request: HttpRequest, viewer: Viewer, place: NamedThing) -> HttpResponse:
    return redirect(NameIndex(viewer).home_url(place))


VIEWS: dict[str, Callable[[HttpRequest, Viewer, NamedThing], HttpResponse]] = {
    "character": people.person,
    "creature": creatures.creature,
    "faction": factions.faction,
    "thread": threads.thread,
    "herb": herbs.herb,
    "good": items.item,
    "weapon": items.item,
    "armour": items.item,
    "city": _on_its_citys_page,
    "neighborhood": _on_its_citys_page,
    "block": _on_its_citys_page,
}


@member_page
def about(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> HttpResponse:
    if kind not in VIEWS:
        raise Http404
    return VIEWS[kind](request, viewer, lookups.named(viewer, kind, pk))
