"""Using an ability: it rolls, spends a use and has its result, all in one action."""

from dataclasses import replace

from campaigns.log.action import EVERYONE, GM, GM_IN_FULL, Action
from characters.actions import health, opposed, rolls
from characters.models import Character, SpecialAbility
from characters.queries.audiences import onlookers, privately
from characters.queries.purposes import Purpose
from combat.actions import ability_results, roster
from combat.actions.blows import NO_DICE, Typed
from combat.models import Fight, Fighter, SpentUses
from combat.queries import abilities
from combat.queries.abilities import Offer
from combat.queries.fight_state import FightState
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.opposed import OPPONENT, TRIER
from rulebook.tasks import Task


def use(action: Action, user: Character, offer: Offer, target: Character, typed: Typed = NO_DICE) -> None:
    """Pass both loaded with `with_stats()`. `typed` are the user's real dice and the target's, whoever rolls.

    A player's use on someone else's goes to `ability_requests.ask`.
    """
    ability = offer.ability
    require_usable(action, user, offer, target, typed)
    fight_id = abilities.running_fight_id(action, user.pk)
    if fight_id and ability.is_hostile and target != user:
        _come_out_of_hiding(action, user, fight_id)
    _announce(action, user, ability, target)
    _spend(action, user, ability, abilities.counted_in(ability, fight_id))
    if _test(action, user, ability, target, typed):
        ability_results.bring_about(action, user, ability, target)
    if fight_id:
        action.add_to_history_of(Fight(pk=fight_id))


def require_usable(action: Action, user: Character, offer: Offer, target: Character, typed: Typed) -> None:
    ability = offer.ability
    if offer.why_not:
        raise RuleError(f"{user} cannot use {ability}. {offer.why_not}.")
    if target != user and not ability.target:
        raise RuleError(f"{ability} is now used only on its user.")
    if target.state is State.DEAD:
        raise RuleError(f"{target.name_for(action)} is dead.", "target")
    knows_their_health = action.is_gm or target.player_id == action.member.pk
    heals = ability.result == SpecialAbility.Result.RESTORE
    if heals and knows_their_health and not health.health_lost(target, action.house):
        raise RuleError(f"{target} is already at full health.", "target")
    _require_dice_of_those_who_roll(action, user, ability, target, typed)


def _require_dice_of_those_who_roll(
    action: Action, user: Character, ability: SpecialAbility, target: Character, typed: Typed
) -> None:
    real_dice, rival_dice = typed
    if real_dice is not None and not ability.has_test:
        raise RuleError(f"{ability} rolls no dice. Empty this to go on.", "real_dice")
    opposition = abilities.opposition(action, user, ability, target)
    if real_dice is not None and opposition and TRIER not in opposition.rule.rollers:
        raise RuleError(f"{user} does not roll: only {target.name_for(action)} does. Empty this to go on.", "real_dice")
    if rival_dice is None:
        return
    if not (action.is_gm and opposition and OPPONENT in opposition.rule.rollers):
        raise RuleError(f"Only {user} rolls. Empty this to go on.", "rival_dice")
    try:
        opposition.opponent.ability.rank.pool.throw(action.die, rival_dice)
    except RuleError as refusal:
        raise RuleError(refusal.message, "rival_dice") from None


def _come_out_of_hiding(action: Action, user: Character, fight_id: int) -> None:
    if unseen := Fighter.objects.filter(fight=fight_id, character=user, hidden=True).first():
        fight_state = FightState(action, unseen.fight)
        roster.reveal(action, fight_state, fight_state.fighter(unseen.pk))
        user.refresh_from_db(fields=["alias"])


def _spend(action: Action, user: Character, ability: SpecialAbility, fight_id: int | None) -> None:
    if not ability.uses:
        return
    spent = SpentUses.objects.filter(character=user, ability=ability).first()
    spent = spent or SpentUses(campaign=action.campaign, character=user, ability=ability, count=0)
    spent.count = spent.count_in(fight_id, action.today) + 1
    spent.day = action.today
    spent.fight_id = fight_id
    spent.save()


def give_back_a_use(action: Action, user: Character, offer: Offer) -> None:
    ability = offer.ability
    if not ability.uses or offer.uses_left is None or not offer.has_spent_uses:
        raise RuleError(f"{user} has spent no use of {ability}.")
    SpentUses.objects.filter(character=user, ability=ability).update(count=ability.uses - offer.uses_left - 1)
    action.tell("ability", f"The GM gives {user} back a use of {ability}.", privately(user), about=[user])


def _test(action: Action, user: Character, ability: SpecialAbility, target: Character, typed: Typed) -> bool:
    """Returns whether it succeeded. Where no player rolls it is secret, since the dice would show an NPC's figures."""
    if not ability.has_test or not ability.skill:
        return True
    purpose = Purpose()
    if _may_be_named_to_all(user, ability):
        purpose = Purpose(f"To use {ability}")
    if not action.is_gm and not ability.uses:
        purpose = replace(purpose, is_unasked=True)
    if opposition := abilities.opposition(action, user, ability, target):
        is_secret = not (user.is_players or target.is_players)
        first, second = typed
        if TRIER not in opposition.rule.rollers:
            first, second = second, None
        return opposed.make_test(action, opposition, purpose, first, second, secret=is_secret)
    assert ability.difficulty is not None
    task = Task(action.house.ladder[ability.difficulty])
    return rolls.make_test(action, user, ability.skill, task, typed[0], secret=not user.is_players, purpose=purpose)


# ---- Telling it


def _may_be_named_to_all(user: Character, ability: SpecialAbility) -> bool:
    return user.is_players and not (ability.faith and ability.faith.secret)


def _announce(action: Action, user: Character, ability: SpecialAbility, target: Character) -> None:
    """Players hear aliases, and never the name of an NPC's ability. Only its user hears of a secret faith's."""
    audience = onlookers(user)
    public_name = ability.name
    if not user.is_players:
        public_name = "an ability"
    elif not _may_be_named_to_all(user, ability):
        audience = privately(user)
    if onlookers(target) != EVERYONE and audience != GM:
        audience = privately(user)

    in_full = f"{user} uses {ability}"
    in_public = f"{user.public_name} uses {public_name}"
    if target != user:
        in_full += f" on {target}"
        in_public += f" on {target.public_name}"
    about = [user, target]
    if audience == GM or in_public == in_full:
        action.tell("ability", f"{in_full}.", audience, about=about)
    else:
        action.tell("ability", f"{in_full}.", GM_IN_FULL, about=about)
        action.tell("ability", f"{in_public}.", replace(audience, gm=False), about=about)
