"""What follows in an open fight when one of its fighters grows or shrinks."""

from campaigns.log.action import Action
from characters.models import Character
from combat.actions.floor import Floor
from combat.actions.telling import say
from combat.models import Fight, Fighter
from combat.queries.fight_state import FightState
from rulebook import hexes


def refit(action: Action, character: Character) -> None:
    """Call it once the new size is saved."""
    for fight in Fight.objects.filter(fighters__character=character, over=False):
        fight_state = FightState(action, fight)
        fighter = next(fighter for fighter in fight_state.fighters.values() if fighter.character == character)
        there = Floor(fight).find_room(fighter, hexes.outwards(fighter.hex))
        has_moved = there != fighter.hex
        fighter.hex = there
        fighter.save(update_fields=["q", "r"])
        if fight.has_map:
            if has_moved:
                say(action, fight_state, "{} shifts to where there is room.", fighter)
            _measure_engagements(action, fight_state, fighter)


def _measure_engagements(action: Action, fight_state: FightState, fighter: Fighter) -> None:
    """They end where the ranges no longer meet."""
    for engagement in fight_state.engagements:
        attacker, defender = fight_state.fighters[engagement.attacker_id], fight_state.fighters[engagement.defender_id]
        apart = fight_state.distance(attacker, defender)
        if fighter not in (attacker, defender) or apart <= engagement.distance:
            continue
        if apart <= fight_state.meeting(attacker, defender):
            engagement.distance = apart
            engagement.save(update_fields=["distance"])
        else:
            engagement.delete()
            say(action, fight_state, "{} and {} are no longer in reach of each other.", attacker, defender)
