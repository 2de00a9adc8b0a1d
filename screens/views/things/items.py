"""The page of a good, a weapon or an armour."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from characters.models import Armour, Weapon
from characters.queries.abilities import described
from journal.queries.listing import NamedThing
from screens.queries.things import lookups
from screens.queries.things.carriers import carriers_of
from screens.queries.things.shops import shops_of
from screens.views.things.frame import world_thing_page


def item(request: HttpRequest, viewer: Viewer, thing: NamedThing) -> HttpResponse:
    row = lookups.row_of(viewer, thing)
    carriers = carriers_of(viewer, row)
    shops = shops_of(viewer, row)
    abilities = {}
    if isinstance(row, Weapon | Armour):
        abilities = described(viewer, list(row.abilities.with_rules()))
    context = {"carriers": carriers, "shops": shops, "abilities": abilities}
    return world_thing_page(request, viewer, "screens/things/item.html", thing, row, **context)
