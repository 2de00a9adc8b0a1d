"""The panel that makes something from a name: that of a link to nothing, or one typed under "New"."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from journal.queries.name_index import NameIndex
from journal.text.links import Link
from screens.actions.things import creating
from screens.queries.things.kinds import NOUNS
from screens.thing_forms import FIGURES_FORMS, LONGEST_TITLE, NewThingForm


@gm_page
def panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """`?kinds=good,weapon` offers those alone."""
    name = request.GET.get("name", "")[:LONGEST_TITLE].strip()
    asked = request.GET.get("kinds", "").split(",")
    index = NameIndex(viewer)
    namesakes, _ = index.meant_by(Link(name))
    return page(
        request,
        viewer,
        "screens/things/new.html",
        form=NewThingForm(viewer, initial={"name": name}),
        kinds=[kind for kind in NOUNS if kind in asked] or list(NOUNS),
        nouns=NOUNS,
        always_public=creating.ALWAYS_PUBLIC,
        namesakes=[(thing, index.url(thing)) for thing in namesakes],
    )


@gm_action
def create(request: HttpRequest, action: Action) -> str:
    values = valid(NewThingForm(action, request.POST)).cleaned_data
    kind = values["kind"]
    made = creating.create(action, **values)
    if kind == "page":
        return action.url("edit_page", made.pk)
    if kind in FIGURES_FORMS and kind != "faction":  # Its figures are only a guess so far.
        return f"{action.url('about', kind, made.pk)}?new"
    return action.url("about", kind, made.pk)
