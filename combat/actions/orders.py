"""Orders to a whole side, or to a squad. Each is one action, and so one undo."""

from collections.abc import Mapping
from itertools import chain

from campaigns.log.action import Action
from combat.actions import advancing, morale, moves, roster
from combat.actions.floor import Floor
from combat.actions.telling import say
from combat.queries import orders
from combat.queries.fight_state import FightState
from combat.queries.squads import FightingSquad
from rulebook import hexes, paths
from rulebook.battle import deeds, turns
from rulebook.battle.deeds import Deed
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.hexes import Hex

GATHERING_STEPS = 8
"""A squad that is placed gathers within this walk of the hex if it can, so that a wall does not split it."""


def advance_side(action: Action, fight_state: FightState, side: Side) -> None:
    npcs = orders.npcs_to_play(fight_state, side)
    if not npcs:
        raise RuleError("No NPC on that side has anything left to do in this turn.")
    advancing.advance_and_engage(action, fight_state, npcs)


def advance_squad(action: Action, fight_state: FightState, squad: FightingSquad) -> None:
    if not turns.is_turn_of(fight_state.fight, squad.members[0].side):
        raise RuleError("Wait for their side's turn.")
    advancing.advance_and_engage(action, fight_state, orders.members_to_play(fight_state, squad))


def move_squad(action: Action, fight_state: FightState, squad: FightingSquad, there: Hex) -> None:
    """Towards the hex, by the rules. Where none of them could get there, the GM places them around it instead."""
    if not fight_state.fight.has_map or not fight_state.ground.fits(there, 0):
        raise RuleError("Nobody can stand there.")
    if action.is_gm and there not in orders.within_reach(fight_state, squad):
        _place_around(action, fight_state, squad, there)
    elif marchers := orders.marchers(fight_state, squad):
        advancing.march(action, fight_state, marchers, there)
    else:
        raise RuleError(deeds.why_not(fight_state, squad.members[0], Deed.MOVE) or "None of them can move now.")


def _place_around(action: Action, fight_state: FightState, squad: FightingSquad, there: Hex) -> None:
    """The fallen lie where they fell. Those in sight are placed first, so that no gap tells of one who is not."""
    members = [member for member in squad.members if not fight_state.stats(member).why_cannot_act]
    members.sort(key=lambda member: (not fight_state.shown(member), member.hex.distance(there)))
    steps = paths.walk(fight_state.ground, paths.Mover(there, 0), GATHERING_STEPS)
    nearby = sorted(steps, key=lambda place: steps[place])
    floor = Floor(fight_state.fight)
    for fighter in fight_state.fighters.values():
        floor.note(fighter)
    placed = []
    for member in members:
        room = floor.find_room(member, chain(nearby, hexes.outwards(there)))
        if room != member.hex:
            moves.set_down(action, fight_state, member, room)
            placed.append(member)
    if not placed:
        raise RuleError("None of them can be placed any nearer to that hex.")
    in_sight = [member for member in placed if fight_state.shown(member)]
    unseen = [member for member in placed if member not in in_sight]
    for group in filter(None, (in_sight, unseen)):
        say(action, fight_state, "The GM places {}.", group)


def ready_weapons(action: Action, fight_state: FightState, squad: FightingSquad, weapon: str) -> None:
    """Each member who carries a weapon of that name takes it in hand."""
    carriers = orders.spare_weapons(fight_state, squad).get(weapon)
    if not carriers:
        raise RuleError("None of them can ready that weapon now.")
    for member, item_id in carriers.items():
        moves.change_weapon(action, fight_state, member, item_id)


def bring_into_sight(action: Action, fight_state: FightState, squad: FightingSquad) -> None:
    unseen = [member for member in squad.members if not fight_state.shown(member)]
    if not unseen:
        raise RuleError("They are all in sight already.")
    action.mark_as_reveal()
    roster.reveal_all(action, fight_state, unseen)
    say(action, fight_state, "Coming into sight: {}.", unseen)


def call_for_morale(action: Action, fight_state: FightState, squad: FightingSquad) -> None:
    retainers = orders.morale_checkers(fight_state, squad)
    if not retainers:
        raise RuleError("None of them is a hireling or follower who is standing, with no check waiting.")
    morale.call_for(action, fight_state, *retainers)


def check_morale(
    action: Action, fight_state: FightState, squad: FightingSquad, real_dice: Mapping[int, int | None]
) -> None:
    """Roll each check that waits. `real_dice` holds what was typed, by fighter."""
    wavering = [member for member in squad.members if fight_state.why_check_morale(member)]
    if not wavering:
        raise RuleError("Those morale checks have already been made.")
    throws = {}
    for member in squad.members:
        typed = real_dice.get(member.pk)
        if member in wavering or typed is not None:
            try:
                throws[member] = morale.roll(action, fight_state, member, typed)
            except RuleError as error:
                raise RuleError(f"{fight_state.name(member)}: {error.message}", f"{member.pk}-real_dice") from None
    morale.tell_of_checks(action, fight_state, throws)
