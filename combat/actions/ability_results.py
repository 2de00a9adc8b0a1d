"""What an ability does when it succeeds."""

from campaigns.log.action import Action
from characters.actions import conditions, health
from characters.models import Character, SpecialAbility
from characters.queries.audiences import privately
from combat.actions import blows, sheets
from combat.models import Fight
from combat.queries.abilities import running_fight_id
from combat.queries.attacks import Aim
from combat.queries.fight_state import FightState
from rulebook.working import Sum, Term

Result = SpecialAbility.Result


def bring_about(action: Action, user: Character, ability: SpecialAbility, target: Character) -> None:
    condition = ability.condition
    # To its player, one with a secret condition must look like one that is just told.
    if ability.text and (ability.result == Result.TOLD or (condition and condition.secret)):
        action.tell("ability", f"{ability}: {ability.text}", privately(user), about=[user])
    if condition and ability.result == Result.APPLY:
        conditions.cause(action, target, condition)
    elif condition and ability.result == Result.REMOVE:
        if not conditions.remove(action, [target], condition):
            action.tell("ability", f"{target} was not {condition}.", about=[target])
    elif ability.amount and ability.result == Result.DAMAGE:
        _deal_damage(action, user, target, ability.amount)
    elif ability.amount and ability.result == Result.RESTORE:
        regained = health.regain(action, target, ability.amount)
        action.tell("health", f"{target} regains {regained} health.", privately(target), about=[target])


def _deal_damage(action: Action, user: Character, target: Character, amount: int) -> None:
    """Armour does not lessen it. Between two fighters it lands as a blow does."""
    fight_id = running_fight_id(action, target.pk)
    if not fight_id:
        sheets.hurt(action, target, amount)
        return
    fight_state = FightState(action, Fight.objects.get(pk=fight_id))
    fighters = {fighter.character_id: fighter for fighter in fight_state.fighters.values()}
    victim = fighters[target.pk]
    if user != target and running_fight_id(action, user.pk) == fight_id:
        damage = Sum("Damage", (Term("the ability", amount, ruling=True),))
        blows.land(action, fight_state, fighters[user.pk], Aim(victim), damage)
    else:
        blows.hurt_by_hand(action, fight_state, victim, amount)
