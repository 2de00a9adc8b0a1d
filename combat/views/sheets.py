"""What is done from a character's sheet, and must heed a fight that they are in."""

from django.db.models import F
from django.http import HttpRequest

from campaigns.log.action import Action
from campaigns.web.access import gm_action, member_action
from campaigns.web.posting import valid
from characters.actions import gear, health
from characters.forms.people import DamageForm
from characters.queries import lookups
from characters.queries.audiences import openly
from combat.actions import moves, roster
from combat.models import Fight, Fighter
from combat.queries.fight_state import FightState
from rulebook.health import State


@gm_action
def hurt(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    damage = valid(DamageForm(action, request.POST)).cleaned_data["damage"]
    health.hurt_by_hand(action, character, damage, openly(character))
    if character.state is not State.UP:
        roster.drop_out(character)


@gm_action
def rouse(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    health.rouse(action, character, openly(character))
    roster.drop_out(character)  # However they fell, they wake free.


def _change_gear(action: Action, pk: int, item: int, ready: bool) -> None:
    character = lookups.character(action, pk)
    thing = lookups.item(character, item)
    parts = Fighter.objects.filter(character=character, fight__in=Fight.objects.seen_by(action).running())
    if part := parts.filter(arrives__lte=F("fight__round")).last():
        fight_state = FightState(action, part.fight)
        moves.change_gear(action, fight_state, fight_state.fighter(part.pk), thing, ready)
    else:
        gear.change(action, character, thing, ready)


@member_action
def ready(request: HttpRequest, action: Action, pk: int, item: int) -> None:
    _change_gear(action, pk, item, ready=True)


@member_action
def put_away(request: HttpRequest, action: Action, pk: int, item: int) -> None:
    _change_gear(action, pk, item, ready=False)
