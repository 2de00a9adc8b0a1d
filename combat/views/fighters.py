"""What one fighter does, short of attacking."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.forms.people import DamageForm
from characters.forms.rolls import RollForm
from combat.actions import blows, morale, moves, roster
from combat.forms.fighters import ClosedForm, FighterForm, FoeForm, HexForm, LeaveForm
from combat.queries import lookups


@member_action
def move(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    moves.move(action, fight_state, fight_state.fighter(fighter), valid(HexForm(action, request.POST)).hex())


@member_action
def engage(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    foe = valid(FoeForm(action, request.POST)).cleaned_data["foe"]
    moves.engage(action, fight_state, fight_state.fighter(fighter), fight_state.fighter(foe))


@gm_action
def part(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    foe = valid(FoeForm(action, request.POST)).cleaned_data["foe"]
    moves.part(action, fight_state, fight_state.fighter(fighter), fight_state.fighter(foe))


@gm_action
def set_closed(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    data = valid(ClosedForm(action, request.POST)).cleaned_data
    moves.set_closed(
        action, fight_state, fight_state.fighter(fighter), fight_state.fighter(data["foe"]), data["closed"]
    )


@member_action
def strike(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    foe = valid(FoeForm(action, request.POST)).cleaned_data["foe"]
    blows.strike_fallen(action, fight_state, fight_state.fighter(fighter), fight_state.fighter(foe))


@member_action
def leave(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    how = valid(LeaveForm(action, request.POST)).cleaned_data["how"]
    moves.declare_leaving(action, fight_state, fight_state.fighter(fighter), how)


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int, fighter: int) -> HttpResponse:
    fight_state = lookups.shared_fight(viewer, pk)
    if fighter not in fight_state.fighters:
        raise Http404
    shown = fight_state.fighters[fighter]
    form = FighterForm(viewer, initial={name: getattr(shown, name) for name in FighterForm.base_fields})
    return page(
        request,
        viewer,
        "combat/fighter.html",
        fight=fight_state.fight,
        fighter=fighter,
        name=fight_state.name(shown),
        has_an_alias=fight_state.stats(shown).public_name != fight_state.name(shown),
        form=form,
    )


@gm_action
def rule(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    form = valid(FighterForm(action, request.POST).only_sent())
    roster.rule(action, fight_state, fight_state.fighter(fighter), **form.cleaned_data)


@gm_action
def remove(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    roster.remove(action, fight_state, [fight_state.fighter(fighter)])


@gm_action
def hurt(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    damage = valid(DamageForm(action, request.POST)).cleaned_data["damage"]
    blows.hurt_by_hand(action, fight_state, fight_state.fighter(fighter), damage)


@member_action
def change_weapon(request: HttpRequest, action: Action, pk: int, fighter: int, item: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    moves.change_weapon(action, fight_state, fight_state.fighter(fighter), item)


@gm_action
def call_morale(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    morale.call_for(action, fight_state, fight_state.fighter(fighter))


@member_action
def check_morale(request: HttpRequest, action: Action, pk: int, fighter: int) -> None:
    fight_state = lookups.running_fight(action, pk)
    real_dice = valid(RollForm(action, request.POST)).cleaned_data["real_dice"]
    morale.check(action, fight_state, fight_state.fighter(fighter), real_dice)
