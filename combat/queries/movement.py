"""Where a fighter can go, and whom they could engage there."""

from dataclasses import dataclass

from combat.models import Fighter
from combat.queries import deeds
from combat.queries.deeds import Deed
from combat.queries.fight_state import FightState
from rulebook import hexes, reach
from rulebook.hexes import Hex


@dataclass(frozen=True)
class Options:
    steps: dict[Hex, int]
    """Where the move can end, nearest first, beginning with where the fighter stands."""
    stopped_by: dict[Hex, Fighter]
    """Where a foe's longer reach ends it."""
    engage_from: dict[Fighter, list[Hex]]


def options(fight_state: FightState, fighter: Fighter) -> Options:
    speed = 0
    if deeds.may(fight_state, fighter, Deed.MOVE):
        speed = fight_state.stats(fighter).speed - fighter.moved
    stops = _stops(fight_state, fighter)
    barred = fight_state.walls | {foe.hex for foe in fight_state.foes_of(fighter)}
    occupied = {other.hex for other in fight_state.fighters.values() if other != fighter and fight_state.shown(other)}
    walked = hexes.walk(fighter.hex, speed, barred, stops)
    steps = {there: count for there, count in walked.items() if there not in occupied}
    engage_from = {}
    if not fight_state.arms(fighter).range:
        for foe in open_foes(fight_state, fighter):
            meeting = fight_state.meeting(fighter, foe)
            if spots := [there for there in steps if there.distance(foe.hex) <= meeting]:
                engage_from[foe] = spots
    return Options(steps, {there: foe for there, foe in stops.items() if there in steps}, engage_from)


def open_foes(fight_state: FightState, fighter: Fighter) -> list[Fighter]:
    """Those whom the fighter could engage now, if near enough."""
    if not deeds.may(fight_state, fighter, Deed.ENGAGE):
        return []
    engaged = fight_state.engaged_with(fighter)
    return [
        foe
        for foe in fight_state.foes_of(fighter)
        if foe not in engaged and deeds.may(fight_state, foe, Deed.BE_ENGAGED)
    ]


def _stops(fight_state: FightState, mover: Fighter) -> dict[Hex, Fighter]:
    stops: dict[Hex, Fighter] = {}
    if not deeds.may(fight_state, mover, Deed.BE_ENGAGED):
        return stops
    for foe in fight_state.foes_of(mover):
        if reach.stops(fight_state.arms(foe), fight_state.arms(mover), fight_state.house) and deeds.may(
            fight_state, foe, Deed.STOP_A_MOVER
        ):
            meeting = fight_state.meeting(mover, foe)
            # To have walked into that reach and still be free is to have had the stop waived.
            was_let_pass = mover.moved and mover.hex.distance(foe.hex) <= meeting
            if not was_let_pass:
                stops |= dict.fromkeys(hexes.walk(foe.hex, meeting), foe)
    stops.pop(mover.hex, None)
    return stops
