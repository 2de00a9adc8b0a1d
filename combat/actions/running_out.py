"""Conditions that last for some rounds, or for the fight. One put on outside a fight waits for the next."""

from collections.abc import Sequence

from campaigns.log.action import Action
from characters.actions import conditions
from characters.models import AppliedCondition, Character
from characters.models.conditions import Lasts
from combat.models import Bout, Fight, Fighter
from combat.queries.fight_state import FightState


def after_a_round(action: Action, characters: Sequence[Character], where: Fight | Bout) -> list[Character]:
    """Count a round off each that lasts some, and return who had such a one."""
    counted = _lasting(characters, Lasts.ROUNDS)
    ended, going_on = [], []
    for applied in counted:
        if applied.rounds_left and applied.rounds_left > 1:
            applied.rounds_left -= 1
            going_on.append(applied)
        else:
            ended.append(applied)
    AppliedCondition.objects.bulk_update(going_on, ["rounds_left"])
    conditions.end(action, ended, also_about=[where])
    return [applied.character for applied in counted]


def after_the_fight(action: Action, characters: Sequence[Character], where: Fight | Bout) -> list[Character]:
    """Return who lost one. Whoever is in another fight that is going on keeps theirs for that."""
    ended = _lasting(characters, Lasts.ROUNDS, Lasts.FIGHT)
    if not ended:
        return []
    other_fights = Fight.objects.filter(campaign=action.campaign).running()
    if isinstance(where, Fight):
        other_fights = other_fights.exclude(pk=where.pk)
    still_fighting = set(Fighter.objects.filter(fight__in=other_fights).values_list("character", flat=True))
    ended = [applied for applied in ended if applied.character_id not in still_fighting]
    conditions.end(action, ended, also_about=[where])
    return [applied.character for applied in ended]


def as_a_round_begins(action: Action, fight_state: FightState) -> None:
    """For those who were there in the round that has just ended."""
    fight = fight_state.fight
    present = [fighter.character for fighter in fight_state.fighters.values() if fighter.arrives < fight.round]
    fight_state.take_account_of_all(after_a_round(action, present, fight))


def on_leaving(action: Action, fight_state: FightState, fighters: Sequence[Fighter]) -> None:
    """Call it while they are still in the running fight, so that players are not told of one who lurks there."""
    fight = fight_state.fight
    if fight.running:
        present = [fighter.character for fighter in fighters if fighter.arrives <= fight.round]
        fight_state.take_account_of_all(after_the_fight(action, present, fight))


def _lasting(characters: Sequence[Character], *durations: Lasts) -> list[AppliedCondition]:
    return [applied for character in characters for applied in character.condition_list if applied.lasts in durations]
