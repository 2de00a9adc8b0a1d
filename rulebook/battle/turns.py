"""Whose turn it is. On a map a round has three phases: each side's turn, and then the clashes."""

from rulebook.battle.parts import Fight, Fighter
from rulebook.clash import Side

CLASHES = 2


def is_running(fight: Fight) -> bool:
    return fight.round > 0 and not fight.over


def turn(fight: Fight) -> Side | None:
    """The side that moves and shoots now. Without a map a round is one step, in which all may act."""
    if not (is_running(fight) and fight.has_map) or fight.phase == CLASHES:
        return None
    if fight.phase == 0:
        return Side(fight.first)
    return Side(fight.first).other


def is_turn_of(fight: Fight, side: str) -> bool:
    return is_running(fight) and (not fight.has_map or turn(fight) == side)


def is_in_sight(fighter: Fighter, round_: int) -> bool:
    return not fighter.hidden and fighter.arrives <= round_


def has_just_got_free(fighter: Fighter, fight: Fight) -> bool:
    """Whoever gets free cannot be engaged until after their next move. On a map, that is in the next round."""
    if not fighter.freed_in:
        return False
    if fighter.freed_in == fight.round:
        return True
    own_phase = 0 if fighter.side == fight.first else 1
    return fight.has_map and fighter.freed_in + 1 == fight.round and fight.phase <= own_phase
