"""A person's page."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from characters.forms.details import LABELS, DetailForm
from combat.queries.abilities import offers_of
from journal.queries.listing import NamedThing
from screens.queries.things import lookups
from screens.queries.things.people import person_for
from screens.views.things.frame import thing_page


def person(request: HttpRequest, viewer: Viewer, thing: NamedThing) -> HttpResponse:
    character = lookups.row_of(viewer, thing)
    forms = {}
    offers = []
    if viewer.is_gm:
        forms = {column: DetailForm(viewer, character=character, column=column) for column in LABELS}
        offers = offers_of(viewer, character.pk)
    shown = person_for(viewer, character)
    return thing_page(
        request, viewer, "screens/things/person.html", thing, character, person=shown, forms=forms, offers=offers
    )
