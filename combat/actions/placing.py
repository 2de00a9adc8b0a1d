"""Setting a fighter down on a hex."""

from campaigns.log.action import Action
from combat.actions.floor import Floor
from combat.actions.telling import tell_the_gm
from combat.models import Fighter
from combat.queries.fight_state import FightState
from rulebook.ground import covered, gap
from rulebook.hexes import Hex


def put(action: Action, fight_state: FightState, fighter: Fighter, there: Hex) -> None:
    """Someone unseen on those hexes makes way, since a refusal would give them away."""
    fight, size = fight_state.fight, fight_state.stats(fighter).size
    others = [other for other in fight_state.even_the_unseen() if other != fighter]
    if not all(gap(there, size, other.hex, other.character.size) for other in others):
        floor = Floor(fight)
        for other in others:
            floor.note(other)
        for unseen in floor.make_way(fighter, covered(there, size)):
            tell_the_gm(action, fight, f"{unseen}, unseen, makes way for {fighter}.")
    fighter.hex = there
    fighter.save(update_fields=["q", "r", "moved"])
