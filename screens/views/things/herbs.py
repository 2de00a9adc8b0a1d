"""A herb's page."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from herblore.queries import herbal
from journal.queries.listing import NamedThing
from screens.queries.things import lookups
from screens.queries.things.shops import shops_of
from screens.thing_forms import EffectForm, PartForm
from screens.views.things.details import with_forms
from screens.views.things.frame import world_thing_page


def herb(request: HttpRequest, viewer: Viewer, thing: NamedThing) -> HttpResponse:
    row = lookups.row_of(viewer, thing)
    effects = row.effects.select_related("condition", "overdose")
    hidden_effects = []
    if herbal.may_read_lore(viewer):
        hidden_effects = with_forms(viewer, "effect", effects.filter(hidden=True))
    return world_thing_page(
        request,
        viewer,
        "screens/things/herb.html",
        thing,
        row,
        parts=with_forms(viewer, "part", row.parts.all()),
        effects=with_forms(viewer, "effect", effects.filter(hidden=False)),
        hidden_effects=hidden_effects,
        part_form=PartForm(viewer),
        effect_form=EffectForm(viewer),
        shops=shops_of(viewer, row),
    )
