"""The page of a good, a weapon or an armour."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from journal.queries.listing import NamedThing
from screens.queries.things import lookups
from screens.queries.things.carriers import carriers_of
from screens.queries.things.shops import shops_of
from screens.views.things.frame import world_thing_page


def item(request: HttpRequest, viewer: Viewer, thing: NamedThing) -> HttpResponse:
    row = lookups.row_of(viewer, thing)
    carriers = carriers_of(viewer, row)
    shops = shops_of(viewer, row)
    return world_thing_page(request, viewer, "screens/things/item.html", thing, row, carriers=carriers, shops=shops)
