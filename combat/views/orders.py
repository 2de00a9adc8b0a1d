"""Orders to a whole side, or to the squad of a fighter."""

from django.http import HttpRequest

from campaigns.log.action import Action
from campaigns.web.access import gm_action, member_action
from campaigns.web.posting import valid
from combat.actions import orders
from combat.forms.fighters import HexForm
from combat.forms.fights import SideForm
from combat.forms.orders import WeaponNameForm, dice_of_members
from combat.queries import lookups, squads


@gm_action
def advance_side(request: HttpRequest, action: Action, pk: int, round_: int, phase: int) -> None:
    fight_state = lookups.fight_in_turn(action, pk, round_, phase)
    orders.advance_side(action, fight_state, valid(SideForm(action, request.POST)).cleaned_data["side"])


@member_action
def advance_squad(request: HttpRequest, action: Action, pk: int, round_: int, phase: int, fighter: int) -> None:
    fight_state = lookups.fight_in_turn(action, pk, round_, phase)
    orders.advance_squad(action, fight_state, squads.commanded(fight_state, fighter))


@member_action
def move_squad(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    squad = squads.commanded(fight_state, fighter)
    orders.move_squad(action, fight_state, squad, valid(HexForm(action, request.POST)).hex())


@member_action
def ready_weapons(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    squad = squads.commanded(fight_state, fighter)
    orders.ready_weapons(action, fight_state, squad, valid(WeaponNameForm(action, request.POST)).cleaned_data["weapon"])


@gm_action
def bring_into_sight(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    orders.bring_into_sight(action, fight_state, squads.commanded(fight_state, fighter))


@gm_action
def call_morale(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    orders.call_for_morale(action, fight_state, squads.commanded(fight_state, fighter))


@member_action
def check_morale(request: HttpRequest, action: Action, pk: int, round_: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk, round_)
    squad = squads.commanded(fight_state, fighter)
    orders.check_morale(action, fight_state, squad, dice_of_members(action, request.POST, squad))
