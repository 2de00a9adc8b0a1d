"""Where a fighter can go on a map, and whom they could engage there."""

from dataclasses import dataclass
from typing import Generic

from rulebook import paths, reach
from rulebook.battle import deeds
from rulebook.battle.deeds import Deed
from rulebook.battle.field import Field
from rulebook.battle.parts import F, L
from rulebook.hexes import Hex
from rulebook.paths import Mover


@dataclass(frozen=True)
class Options(Generic[F]):
    steps: dict[Hex, int]
    """Where the move can end, cheapest first, beginning with where the fighter stands."""
    stopped_by: dict[Hex, F]
    """Where a foe's longer reach ends it."""
    engage_from: dict[F, list[Hex]]


def options(field: Field[F, L], fighter: F) -> Options[F]:
    steps_left = 0
    if deeds.may(field, fighter, Deed.MOVE):
        steps_left = field.speed(fighter) - fighter.moved
    stopped_by = stops(field, fighter)
    steps = paths.walk(field.ground, as_mover(field, fighter), steps_left, stopped_by)
    engage_from = {}
    if not field.arms(fighter).range:
        for foe in open_foes(field, fighter):
            in_range = field.within(field.meeting(fighter, foe), fighter, foe)
            if spots := [there for there in steps if there in in_range]:
                engage_from[foe] = spots
    return Options(steps, {there: foe for there, foe in stopped_by.items() if there in steps}, engage_from)


def as_mover(field: Field[F, L], fighter: F) -> Mover:
    """Nobody passes through a foe who stands, nor stays where another is."""
    barred = field.crowded_by(field.foes_of(fighter), fighter)
    return Mover(fighter.hex, field.stats(fighter).size, barred, field.taken(fighter))


def open_foes(field: Field[F, L], fighter: F) -> list[F]:
    """Those whom the fighter could engage now, if near enough."""
    if not deeds.may(field, fighter, Deed.ENGAGE):
        return []
    engaged = field.engaged_with(fighter)
    return [foe for foe in field.foes_of(fighter) if foe not in engaged and deeds.may(field, foe, Deed.BE_ENGAGED)]


def stops(field: Field[F, L], mover: F) -> dict[Hex, F]:
    """Where a foe's longer reach would stop the mover, and whose."""
    found: dict[Hex, F] = {}
    if not deeds.may(field, mover, Deed.BE_ENGAGED):
        return found
    arms = field.arms(mover)
    for foe in field.foes_of(mover):
        if reach.stops(field.arms(foe), arms, field.house) and deeds.may(field, foe, Deed.STOP_A_MOVER):
            # To have walked into that reach and still be free is to have had the stop waived.
            was_let_pass = mover.moved and field.ranges_meet(mover, foe)
            if not was_let_pass:
                found |= dict.fromkeys(field.within(field.meeting(mover, foe), mover, foe), foe)
    found.pop(mover.hex, None)
    return found


def closing_step(field: Field[F, L], fighter: F, foe: F) -> Hex | None:
    """One hex nearer to the foe, and no farther from the others than can be helped. Any open ground will do."""
    apart = fighter.hex.distance(foe.hex)
    taken = field.taken(fighter)
    exits = field.ground.exits(fighter.hex, field.stats(fighter).size)
    nearer = [there for there, _ in exits if there.distance(foe.hex) < apart and there not in taken]
    engaged = field.engaged_with(fighter)
    return min(nearer, key=lambda there: sum(there.distance(other.hex) for other in engaged), default=None)
