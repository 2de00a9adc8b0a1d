"""A player's use of an ability on someone else's character, which waits for the GM."""

from dataclasses import replace

from campaigns.log.action import GM_IN_FULL, Action
from characters.models import Character
from characters.queries import lookups
from characters.queries.audiences import privately
from combat.actions import abilities
from combat.actions.blows import NO_DICE, Typed
from combat.models import AbilityRequest
from combat.queries.abilities import Offer, offer


def use_or_ask(action: Action, user: Character, offered: Offer, target: Character, typed: Typed = NO_DICE) -> None:
    if action.is_gm or target.player_id == action.member.pk:
        abilities.use(action, user, offered, target, typed)
    else:
        _ask(action, user, offered, target, typed)


def _ask(action: Action, user: Character, offered: Offer, target: Character, typed: Typed) -> None:
    """Asking again takes the place of the first request, so a tap of the GM's meant for that one is refused."""
    ability = offered.ability
    abilities.require_usable(action, user, offered, target, typed)
    real_dice, _ = typed
    if real_dice is not None and ability.skill:  # So that an impossible total is refused now, and not to the GM.
        user.ability(ability.skill, action.house).rank.pool.throw(action.die, real_dice)
    AbilityRequest.objects.filter(character=user, ability=ability).delete()
    request = AbilityRequest.objects.create(
        campaign=action.campaign, character=user, ability=ability, target=target, real_dice=real_dice
    )
    _tell(action, request, f"{user} asks to use {ability}", ". It waits for the GM.")


def allow(action: Action, user: Character, request: AbilityRequest, rival_dice: int | None) -> None:
    offered = offer(action, user, request.ability_id)
    target = lookups.character(action, request.target_id)
    request.delete()
    abilities.use(action, user, offered, target, (request.real_dice, rival_dice))


def refuse(action: Action, request: AbilityRequest) -> None:
    _tell(action, request, f"The GM does not let {request.character} use {request.ability}", ". No use is spent.")
    request.delete()


def withdraw(action: Action, request: AbilityRequest) -> None:
    _tell(action, request, f"{request.character} no longer asks to use {request.ability}", ".")
    request.delete()


def _tell(action: Action, request: AbilityRequest, start: str, end: str) -> None:
    """The target's name goes between the two, as each hearer knows it."""
    user, target = request.character, request.target
    if not target.hidden:
        action.tell("ability", f"{start} on {target}{end}", privately(user), about=[user])
        return
    action.tell("ability", f"{start} on {target}{end}", GM_IN_FULL, about=[user])
    action.tell("ability", f"{start} on {target.public_name}{end}", replace(privately(user), gm=False), about=[user])
