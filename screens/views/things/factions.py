"""A faction's page."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action
from campaigns.web.posting import valid
from characters.queries.abilities import described
from characters.queries.ties import people_of
from cities.actions import places
from journal.queries.listing import NamedThing
from screens.queries.things import lookups
from screens.queries.things.factions import ground_of, miracles_of
from screens.thing_forms import AngerForm, MiracleForm
from screens.views.things.frame import world_thing_page


def faction(request: HttpRequest, viewer: Viewer, thing: NamedThing) -> HttpResponse:
    row = lookups.row_of(viewer, thing)
    return world_thing_page(
        request,
        viewer,
        "screens/things/faction.html",
        thing,
        row,
        people=people_of(viewer, row),
        ground=ground_of(viewer, row),
        miracles=described(viewer, miracles_of(viewer, row)),
        miracle_form=MiracleForm(viewer),
    )


@gm_action
def anger(request: HttpRequest, action: Action, pk: int) -> None:
    row = lookups.world_thing(action, "faction", pk)
    places.set_angered(action, row, angered=not valid(AngerForm(action, request.POST)).cleaned_data["peace"])
