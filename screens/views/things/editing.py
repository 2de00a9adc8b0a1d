"""What the GM can do on the page of any creature, faction, herb or item."""

from django.http import Http404, HttpRequest

from campaigns.log.action import Action
from campaigns.web.access import gm_action
from campaigns.web.posting import valid
from characters.actions import npcs
from characters.forms.npcs import HideForm
from characters.models import CreatureKind, Faction
from screens.actions.things import editing, secrecy
from screens.queries.things import lookups
from screens.queries.things.kinds import GROUP_OF
from screens.thing_forms import FIGURES_FORMS, NameForm
from wares.models import Good


@gm_action
def rename(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    thing = lookups.world_thing(action, kind, pk)
    form = valid(NameForm(action, request.POST, initial={"name": thing.name}))
    editing.rename(action, thing, form.cleaned_data["name"])


@gm_action
def save_figures(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    if kind not in FIGURES_FORMS:
        raise Http404
    thing = lookups.world_thing(action, kind, pk)
    editing.change(action, thing, valid(FIGURES_FORMS[kind](action, request.POST, row=thing)).changes())


@gm_action
def reveal(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    thing = lookups.world_thing(action, kind, pk)
    hide = valid(HideForm(action, request.POST)).cleaned_data["hide"]
    if isinstance(thing, CreatureKind):
        npcs.set_known(action, thing, known=not hide)
    elif isinstance(thing, Faction | Good):
        secrecy.set_secret(action, thing, secret=hide)
    else:
        raise Http404


@gm_action
def delete(request: HttpRequest, action: Action, kind: str, pk: int) -> str:
    editing.delete(action, lookups.world_thing(action, kind, pk))
    if kind == "creature":
        return action.url("bestiary")
    return action.url(GROUP_OF[kind].route)
