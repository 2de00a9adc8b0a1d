"""Orders for many at once, which the engine's tactics carry out."""

from collections.abc import Sequence

from campaigns.log.action import GM, Action
from characters.queries.names import roll_call
from combat.actions.recording import RowRecorder
from combat.actions.resolving import TableRoller, TypedFigures
from combat.models import Fighter
from combat.queries.fight_state import FightState
from rulebook.battle import deeds, rounds, tactics
from rulebook.battle.deeds import Deed
from rulebook.errors import RuleError
from rulebook.hexes import Hex


def advance_and_engage(action: Action, fight_state: FightState, fighters: Sequence[Fighter]) -> None:
    """Play their turn as a rehearsal would. A shot at a player's fighter still waits for the defence.

    `combat.queries.orders` says whom the viewer may send in.
    """
    for fighter in fighters:
        fight_state.require_runs(fighter)
    if action.is_gm:  # The first line is the one that stands beside Undo.
        action.tell("blow", f"The GM sends in {roll_call(fighters)}.", GM, about=[fight_state.fight])
    lines_before = len(action.lines)
    roller = TableRoller(action, fight_state, TypedFigures(fight_state, {}))
    rounds.take_turn(RowRecorder(action, fight_state), roller, fighters)
    if len(action.lines) == lines_before:
        raise RuleError("None of them can shoot, engage or get any nearer to a foe now.")


def march(action: Action, fight_state: FightState, fighters: Sequence[Fighter], place: Hex) -> None:
    """Each goes as near to the place as the rules allow in this turn, the nearest first."""
    for fighter in fighters:
        fight_state.require_runs(fighter)
    if not (fight_state.fight.has_map and place.on_map):
        raise RuleError("Nobody can stand there.")
    sizes = {fight_state.stats(fighter).size for fighter in fighters}
    costs_by_size = {size: tactics.steps_to(fight_state, place, size) for size in sizes}
    recorder = RowRecorder(action, fight_state)
    lines_before = len(action.lines)
    for fighter in sorted(fighters, key=lambda fighter: fighter.hex.distance(place)):
        if deeds.may(fight_state, fighter, Deed.MOVE):
            costs = costs_by_size[fight_state.stats(fighter).size]
            rounds.carry_out(recorder, fighter, tactics.march(fight_state, fighter, place, costs))
    if len(action.lines) == lines_before:
        raise RuleError("None of them can get any nearer to that hex in this turn.")
