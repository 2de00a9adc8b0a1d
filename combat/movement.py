"""Where a fighter can go, and whom they could engage there."""

from dataclasses import dataclass

from combat.field import Field
from combat.models import Fighter
from rulebook import hexes
from rulebook.health import State
from rulebook.hexes import Hex


@dataclass(frozen=True)
class Options:
    steps: dict[Hex, int]
    """Where the move can end, nearest first, beginning with where the fighter stands."""
    stopped_by: dict[Hex, Fighter]
    """Where a foe's longer reach ends it."""
    engage_from: dict[Fighter, list[Hex]]


def may_move_now(field: Field, fighter: Fighter) -> bool:
    """On their side's turn, or at once on getting free."""
    fight = field.fight
    return fight.is_turn_of(fighter.side) or (fight.running and fighter.freed_in == fight.round)


def options(field: Field, fighter: Fighter) -> Options:
    if fighter.character.state is not State.UP:
        return Options({}, {}, {})
    arms, engaged, foes = field.arms(fighter), field.engaged_with(fighter), field.foes_of(fighter)
    speed = 0 if engaged else fighter.character.speed(field.house) - fighter.moved
    stopped_by: dict[Hex, Fighter] = {}
    for foe in foes if field.shown(fighter) and not field.untouchable(fighter) else []:
        if field.arms(foe).reach > arms.reach and not field.engaged_with(foe):
            stopped_by |= dict.fromkeys(hexes.walk(foe.hex, field.meeting(fighter, foe)), foe)
    stopped_by.pop(fighter.hex, None)
    occupied = {one.hex for one in field.fighters.values() if one != fighter and field.shown(one)}
    walked = hexes.walk(fighter.hex, speed, field.walls | {foe.hex for foe in foes}, stopped_by)
    steps = {there: count for there, count in walked.items() if there not in occupied}
    engage_from = {}
    for foe in [] if arms.range else foes:
        if foe not in engaged and not field.untouchable(foe):
            meeting = field.meeting(fighter, foe)
            if spots := [there for there in steps if there.distance(foe.hex) <= meeting]:
                engage_from[foe] = spots
    return Options(steps, {there: foe for there, foe in stopped_by.items() if there in steps}, engage_from)
