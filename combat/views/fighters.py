"""What one fighter does, short of attacking."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.forms.people import DamageForm
from characters.forms.rolls import RollForm
from combat.actions import blows, morale, moves, roster
from combat.forms.fights import FighterForm, FoeForm, HexForm, LeaveForm
from combat.models import Fighter
from combat.queries import lookups
from combat.queries.fight_state import FightState


def _pair(request: HttpRequest, action: Action, pk: int, fighter: int) -> tuple[FightState, Fighter, Fighter]:
    fight_state = lookups.running_field(action, pk)
    own = lookups.own_fighter(fight_state, fighter)
    return fight_state, own, fight_state.fighter(valid(FoeForm(action, request.POST)).cleaned_data["foe"])


@member_action
def move(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_field(action, pk)
    moves.move(
        action, fight_state, lookups.own_fighter(fight_state, fighter), valid(HexForm(action, request.POST)).hex()
    )


@gm_action
def wall(request: HttpRequest, action: Action, pk: int) -> None:
    moves.toggle_wall(action, lookups.open_field(action, pk), valid(HexForm(action, request.POST)).hex())


@member_action
def engage(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    moves.engage(action, *_pair(request, action, pk, fighter))


@gm_action
def part(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    moves.part(action, *_pair(request, action, pk, fighter))


@gm_action
def set_closed(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    moves.set_closed(action, *_pair(request, action, pk, fighter), closed="closed" in request.POST)


@member_action
def strike(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    blows.strike_fallen(action, *_pair(request, action, pk, fighter))


@member_action
def leave(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_field(action, pk)
    own = lookups.own_fighter(fight_state, fighter)
    moves.declare_leaving(action, fight_state, own, valid(LeaveForm(action, request.POST)).cleaned_data["how"])


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int, fighter: int) -> HttpResponse:
    fight_state = lookups.field(viewer, pk)
    if fighter not in fight_state.fighters:
        raise Http404
    shown = fight_state.fighters[fighter]
    form = FighterForm(viewer, initial={name: getattr(shown, name) for name in FighterForm.base_fields})
    return page(request, viewer, "combat/fighter.html", fight=fight_state.fight, fighter=shown, form=form)


@gm_action
def rule(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_field(action, pk)
    roster.rule(
        action,
        fight_state,
        fight_state.fighter(fighter),
        **valid(FighterForm(action, request.POST).only_sent()).cleaned_data,
    )


@gm_action
def remove(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_field(action, pk)
    roster.remove(action, fight_state, [fight_state.fighter(fighter)])


@gm_action
def hurt(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_field(action, pk)
    damage = valid(DamageForm(action, request.POST)).cleaned_data["damage"]
    blows.hurt_by_hand(action, fight_state, fight_state.fighter(fighter), damage)


@member_action
def change_weapon(request: HttpRequest, action: Action, pk: int, fighter: int, item: int) -> None:
    fight_state = lookups.open_field(action, pk)
    own = lookups.own_fighter(fight_state, fighter)
    moves.change_gear(action, fight_state, own, get_object_or_404(own.character.items.exclude(weapon=None), pk=item))


@gm_action
def call_morale(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_field(action, pk)
    morale.call_for(action, fight_state, fight_state.fighter(fighter))


@member_action
def check_morale(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_field(action, pk)
    own = lookups.own_fighter(fight_state, fighter)
    morale.check(action, fight_state, own, valid(RollForm(action, request.POST)).cleaned_data["real_dice"])
