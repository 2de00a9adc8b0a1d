"""Setting a fighter down on a hex."""

from campaigns.log.action import GM, Action
from combat.actions import roster
from combat.models import Fighter
from combat.queries.fight_state import FightState
from rulebook.hexes import Hex


def put(action: Action, fight_state: FightState, fighter: Fighter, there: Hex) -> None:
    """Someone unseen on that hex makes way, since a refusal would give them away."""
    for unseen in fight_state.fight.fighters.filter(q=there.q, r=there.r).exclude(pk=fighter.pk):
        unseen = fight_state.fighters.get(unseen.pk, unseen)
        roster.step_aside(fight_state.fight, unseen)
        action.tell("fight", f"{unseen}, unseen, makes way for {fighter}.", GM, about=[fight_state.fight])
    fighter.hex = there
    fighter.save(update_fields=["q", "r", "moved"])
