"""Finds every fighter a place when a fight is given another map."""

from collections.abc import Iterable
from itertools import chain

from combat.actions import roster
from combat.models import Fighter
from combat.queries import starting_places
from combat.queries.fight_state import FightState
from rulebook import hexes
from rulebook.errors import RuleError
from rulebook.ground import covered
from rulebook.hexes import Hex

OFF_THE_MAP = 1000


def regroup(fight_state: FightState, blocked: set[Hex], stay: bool) -> list[Fighter]:
    """To the fight's starting places, or with `stay` only off blocked ground. Returns those who moved.

    Whoever is moved is no longer engaged.
    """
    places = _places(fight_state, blocked, stay)
    moving = [fighter for fighter, there in places.items() if there != fighter.hex]
    for number, fighter in enumerate(moving):  # One may take another's hex, which two rows can never share.
        fighter.q = OFF_THE_MAP + number
        fighter.save(update_fields=["q"])
    for fighter in moving:
        fighter.hex = places[fighter]
        fighter.save(update_fields=["q", "r"])
        roster.release(fight_state, fighter)
    return moving


def _places(fight_state: FightState, blocked: set[Hex], stay: bool) -> dict[Fighter, Hex]:
    """Those out of sight choose last, so that no gap gives them away."""
    fight = fight_state.fight
    taken = set(blocked)

    def turn_to_choose(fighter: Fighter) -> tuple[bool, bool, int]:
        must_move = not blocked.isdisjoint(covered(fighter.hex, fighter.character.size))
        return not fighter.is_in_sight(max(fight.round, 1)), stay and must_move, -fighter.character.size

    places = {}
    for fighter in sorted(fight_state.fighters.values(), key=turn_to_choose):
        candidates = hexes.outwards(fighter.hex)
        if not stay:
            candidates = chain(starting_places.of_side(fight, fighter.side, blocked), candidates)
        places[fighter] = _first_with_room(fighter, candidates, taken)
        taken |= covered(places[fighter], fighter.character.size)
    return places


def _first_with_room(fighter: Fighter, candidates: Iterable[Hex], taken: set[Hex]) -> Hex:
    for there in candidates:
        if taken.isdisjoint(covered(there, fighter.character.size)):
            return there
    raise RuleError(f"That map has no room for {fighter}.", "saved_map")
