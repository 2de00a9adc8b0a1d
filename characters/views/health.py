"""Hurting and healing by hand."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import health, injury_naming
from characters.forms.people import DamageForm, DaysForm, HealthForm, InjuryNamesForm, ShapeForm
from characters.queries import lookups

DAMAGE_BUTTONS = range(1, 7)


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    body = character.body(viewer.house)
    pyramid = character.pyramid(viewer.house)
    blows = [(damage, body.struck(damage, viewer.house, not character.is_npc)) for damage in DAMAGE_BUTTONS]
    return page(
        request,
        viewer,
        "characters/health.html",
        character=character,
        body=body,
        pyramid=pyramid,
        blows=blows,
        damage_form=DamageForm(viewer),
        health_form=HealthForm(viewer),
        shape_form=ShapeForm.showing(viewer, pyramid),
        names_form=InjuryNamesForm.showing(viewer, character),
    )


@gm_action
def restore(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    health.restore_health(action, character, valid(HealthForm(action, request.POST)).cleaned_data["amount"])


@gm_action
def heal(request: HttpRequest, action: Action, pk: int, injury: int) -> None:
    character = lookups.character(action, pk)
    health.heal(action, character, lookups.injury(character, injury), by_hand=True)


@gm_action
def set_healing_day(request: HttpRequest, action: Action, pk: int, injury: int) -> None:
    character = lookups.character(action, pk)
    days = valid(DaysForm(action, request.POST)).cleaned_data["days"]
    health.set_healing_day(action, character, lookups.injury(character, injury), days)


@gm_action
def reshape(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    health.reshape(action, character, valid(ShapeForm(action, request.POST)).cleaned_data["shape"])


@gm_action
def name_injuries(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    form = valid(InjuryNamesForm(action, request.POST))
    injury_naming.name_injuries(action, character, form.cleaned_data["injury_names"])
