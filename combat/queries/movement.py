"""Whom the buttons that play a turn by the engine's tactics are offered for."""

from combat.models import Fighter
from combat.queries.fight_state import FightState
from rulebook.battle import tactics


def can_advance(fight_state: FightState, fighter: Fighter) -> bool:
    """Whether the tactics would give them something to do now. It looks for no way over the map."""
    if fight_state.loser() or not tactics.has_the_turn(fight_state, fighter):
        return False
    foes = fight_state.foes_of(fighter)
    if not foes or (fighter.shaken and not fight_state.why_check_morale(fighter)):
        return False
    if not fight_state.fight.has_map or fighter.moved < fight_state.speed(fighter):
        return True
    return tactics.can_shoot(fight_state, fighter) or any(fight_state.ranges_meet(fighter, foe) for foe in foes)
