"""⚖ What a fighter does when nobody gives orders: everyone who can shoot does, and the rest go for the nearest foe."""

from dataclasses import dataclass, replace
from typing import Generic

from rulebook import paths
from rulebook.battle import movement
from rulebook.battle.field import Field
from rulebook.battle.parts import F, L
from rulebook.hexes import RADIUS, Hex
from rulebook.paths import Goal, Mover

LONGEST_MARCH = 8 * RADIUS
"""In steps. A place that lies farther off by the way round is approached as the crow flies."""


@dataclass(frozen=True)
class Move(Generic[F]):
    """A fighter who stays where they are takes 0 steps."""

    there: Hex
    steps: int
    stopped_by: F | None = None
    engages: F | None = None


def has_the_turn(field: Field[F, L], fighter: F) -> bool:
    """Whether they are free, and have yet to attack in this round. One who has just got away is left to keep away."""
    if field.fight.round in (fighter.shot_in, fighter.fought_in, fighter.left_in):
        return False
    if not field.standing(fighter) or field.engaged_with(fighter):
        return False
    return field.has_the_move(fighter) and not field.untouchable(fighter)


def can_shoot(field: Field[F, L], fighter: F) -> bool:
    if not field.arms(fighter).range:
        return False
    shots_left, _ = field.ammunition(fighter)
    return shots_left > 0


def nearest(field: Field[F, L], fighter: F, foes: list[F]) -> F:
    """Without a map it is the one with the fewest on them, and archers stand behind the rest."""
    if field.fight.has_map:
        return min(foes, key=lambda foe: field.distance(fighter, foe))
    on_them = dict.fromkeys(field.fighters, 0)
    for link in field.links():
        on_them[link.attacker_id] += 1
        on_them[link.defender_id] += 1
    return min(foes, key=lambda foe: (on_them[foe.pk], bool(field.arms(foe).range)))


def charge(field: Field[F, L], fighter: F, foes: list[F]) -> Move[F]:
    """By the cheapest way to any of the foes, as far as this turn allows, engaging if their ranges then meet."""
    if not field.fight.has_map:
        return Move(fighter.hex, 0, engages=nearest(field, fighter, foes))
    if in_range := [foe for foe in foes if field.ranges_meet(fighter, foe)]:
        return Move(fighter.hex, 0, engages=nearest(field, fighter, in_range))
    move = _towards(field, fighter, foes)
    if move.stopped_by:
        return move
    in_range = [foe for foe in foes if move.there in field.within(field.meeting(fighter, foe), fighter, foe)]
    if not in_range:
        return move
    return Move(move.there, move.steps, engages=in_range[0])


def _towards(field: Field[F, L], fighter: F, foes: list[F]) -> Move[F]:
    speed = field.speed(fighter)
    stops = movement.stops(field, fighter)
    mover = movement.as_mover(field, fighter)
    if dead_ends := mover.taken.intersection(stops):  # There one can neither stay nor go on.
        mover = replace(mover, barred=mover.barred | dead_ends)
    goals = [Goal(foe.hex, field.meeting(fighter, foe) + mover.size + field.stats(foe).size) for foe in foes]
    there, steps = fighter.hex, 0
    for step, cost in paths.route(field.ground, mover, goals, speed)[1:]:
        if cost > speed - fighter.moved:
            break
        if step not in mover.taken:
            there, steps = step, cost
        if step in stops:
            break
    return Move(there, steps, stopped_by=stops.get(there))


def steps_to(field: Field[F, L], place: Hex, size: int) -> dict[Hex, int]:
    """What it costs a body of that size to reach the place, from each hex, if nobody stood in the way."""
    outwards = paths.walk(field.ground, Mover(place, size), LONGEST_MARCH)
    entering_the_place = field.ground.at(place).steps or 1
    return {there: cost - (field.ground.at(there).steps or 1) + entering_the_place for there, cost in outwards.items()}


def march(field: Field[F, L], fighter: F, place: Hex, costs: dict[Hex, int]) -> Move[F]:
    """As near to the place as this turn allows. `costs` are the `steps_to` it."""
    options = movement.options(field, fighter)

    def remoteness(there: Hex) -> tuple[int, int, int]:
        return costs.get(there, 2 * LONGEST_MARCH), there.distance(place), options.steps[there]

    there = min(options.steps, key=remoteness)
    return Move(there, options.steps[there], stopped_by=options.stopped_by.get(there))
