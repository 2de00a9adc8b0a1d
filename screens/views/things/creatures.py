"""A kind of creature's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from characters.models import Character, CreatureKind
from characters.queries.abilities import described
from journal.queries.listing import NamedThing
from screens.queries.things import lookups
from screens.views.things.frame import world_thing_page

TEMPLATE = "screens/things/creature.html"


def creature(request: HttpRequest, viewer: Viewer, thing: NamedThing) -> HttpResponse:
    if not viewer.is_gm:
        without_figures = CreatureKind.objects.only("campaign", "name", "picture", "lore")
        return world_thing_page(request, viewer, TEMPLATE, thing, get_object_or_404(without_figures, pk=thing.pk))
    kind = lookups.row_of(viewer, thing)
    abilities = described(viewer, list(kind.abilities.with_rules()))
    in_the_cast = Character.objects.filter(kind=kind)
    return world_thing_page(request, viewer, TEMPLATE, thing, kind, abilities=abilities, in_the_cast=in_the_cast)
