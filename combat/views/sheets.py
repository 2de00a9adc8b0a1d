"""What is done from a character's sheet, and must heed a fight that they are in."""

from django.http import HttpRequest

from campaigns.log.action import Action
from campaigns.web.access import gm_action, member_action
from campaigns.web.posting import valid
from characters.forms.people import DamageForm
from characters.queries import lookups
from combat.actions import sheets


@gm_action
def hurt(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    sheets.hurt(action, character, valid(DamageForm(action, request.POST)).cleaned_data["damage"])


@gm_action
def rouse(request: HttpRequest, action: Action, pk: int) -> None:
    sheets.rouse(action, lookups.character(action, pk))


@member_action
def ready(request: HttpRequest, action: Action, pk: int, item: int) -> None:
    character = lookups.character(action, pk)
    sheets.change_gear(action, character, lookups.item(character, item), ready=True)


@member_action
def put_away(request: HttpRequest, action: Action, pk: int, item: int) -> None:
    character = lookups.character(action, pk)
    sheets.change_gear(action, character, lookups.item(character, item), ready=False)
