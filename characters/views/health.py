"""Hurting and healing by hand."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import health
from characters.forms.people import DamageForm, DaysForm, HealthForm, ShapeForm
from characters.models import Character, Injury
from characters.queries import lookups
from rulebook.errors import RuleError


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    body, stack = character.body(viewer.house), character.pyramid(viewer.house)
    return page(
        request,
        viewer,
        "characters/health.html",
        character=character,
        body=body,
        blows=[(damage, body.struck(damage, viewer.house, not character.is_npc)) for damage in range(1, 7)],
        injuries=[(injury, injury.heals_on - viewer.today) for injury in character.injury_list],
        damage=DamageForm(viewer),
        health=HealthForm(viewer),
        pyramid=stack,
        shape=ShapeForm(viewer, initial={"shape": stack and ", ".join(str(len(row)) for row in stack.left)}),
    )


@gm_action
def restore(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    health.restore_health(action, character, valid(HealthForm(action, request.POST)).cleaned_data["amount"])


def _injury(character: Character, pk: int) -> Injury:
    injury = character.injuries.filter(pk=pk).first()
    if not injury:
        raise RuleError("That injury has already healed.")
    return injury


@gm_action
def heal(request: HttpRequest, action: Action, pk: int, injury: int) -> None:
    character = lookups.character(action, pk)
    health.heal(action, character, _injury(character, injury), by_hand=True)


@gm_action
def set_healing_day(request: HttpRequest, action: Action, pk: int, injury: int) -> None:
    character = lookups.character(action, pk)
    days = valid(DaysForm(action, request.POST)).cleaned_data["days"]
    health.set_healing_day(action, character, _injury(character, injury), days)


@gm_action
def reshape(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    health.reshape(action, character, valid(ShapeForm(action, request.POST)).cleaned_data["shape"])
