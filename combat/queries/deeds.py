"""The one answer to "may this fighter do that now?". Actions, the map's shading and the cards all ask `why_not`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from combat.models import Fighter
from rulebook.errors import RuleError

if TYPE_CHECKING:
    from combat.queries.fight_state import FightState


class Deed(Enum):
    MOVE = auto()
    ENGAGE = auto()
    BE_ENGAGED = auto()
    STOP_A_MOVER = auto()
    THREATEN = auto()
    """To wound, close in and flank in a clash. Whoever may not only defends."""
    CLASH = auto()
    """To be in a clash when it is rolled."""
    LEAVE = auto()
    SHOOT = auto()
    STRIKE_THE_FALLEN = auto()
    CHANGE_GEAR = auto()


def why_not(fight_state: FightState, fighter: Fighter, deed: Deed) -> str:
    """What stands in the way, in words for the viewer. Empty if nothing does."""
    rule = RULES[deed]
    hindrances = rule.for_anyone
    if not fight_state.viewer.is_gm:
        hindrances += rule.for_players
    for hindrance in hindrances:
        if reason := hindrance(fight_state, fighter):
            return reason
    return ""


def may(fight_state: FightState, fighter: Fighter, deed: Deed) -> bool:
    return not why_not(fight_state, fighter, deed)


def require(fight_state: FightState, fighter: Fighter, deed: Deed) -> None:
    if reason := why_not(fight_state, fighter, deed):
        raise RuleError(reason)


# Each hindrance gives its reason if it applies.


def _out_of_action(fight_state: FightState, fighter: Fighter) -> str | None:
    if condition := fight_state.stats(fighter).why_cannot_act:
        return f"{fight_state.name(fighter)} is {condition}."
    return None


def _out_of_sight(fight_state: FightState, fighter: Fighter) -> str | None:
    if not fight_state.shown(fighter):
        return f"{fight_state.name(fighter)} is out of sight."
    return None


def _yet_to_arrive(fight_state: FightState, fighter: Fighter) -> str | None:
    if fighter.arrives > fight_state.fight.round:
        return f"{fight_state.name(fighter)} has not arrived yet."
    return None


def _bout_is_decided(fight_state: FightState, fighter: Fighter) -> str | None:
    if fighter.loses_at and fight_state.loser():
        return "The bout is decided."
    return None


def _not_their_turn(fight_state: FightState, fighter: Fighter) -> str | None:
    if not fight_state.fight.is_turn_of(fighter.side):
        return "Wait for your side's turn."
    return None


def _not_their_move(fight_state: FightState, fighter: Fighter) -> str | None:
    if not fight_state.has_the_move(fighter):
        return "Wait for your side's turn."
    return None


def _engaged(fight_state: FightState, fighter: Fighter) -> str | None:
    if fight_state.engaged_with(fighter):
        return f"{fight_state.name(fighter)} is engaged. Disengage or run away first."
    return None


def _engaged_archer(fight_state: FightState, fighter: Fighter) -> str | None:
    if fight_state.engaged_with(fighter):
        return "The engaged cannot shoot. Get free first."
    return None


def _not_engaged(fight_state: FightState, fighter: Fighter) -> str | None:
    if not fight_state.engaged_with(fighter):
        return f"{fight_state.name(fighter)} is not engaged."
    return None


def _just_got_free(fight_state: FightState, fighter: Fighter) -> str | None:
    if fight_state.untouchable(fighter):
        return f"{fight_state.name(fighter)} has just got free, and until after their next move engages only by choice."
    return None


def _check_is_waiting(fight_state: FightState, fighter: Fighter) -> str | None:
    if fight_state.why_check_morale(fighter):
        return f"{fight_state.name(fighter)} must make a morale check first."
    return None


def _refuses_to_fight(fight_state: FightState, fighter: Fighter) -> str | None:
    if fighter.shaken:
        return f"{fight_state.name(fighter)} refuses to fight, and must pass a morale check first."
    return None


def _holds_a_ranged_weapon(fight_state: FightState, fighter: Fighter) -> str | None:
    if fight_state.arms(fighter).range:
        return f"{fight_state.name(fighter)} holds a ranged weapon. Ready another first."
    return None


def _cannot_fire(fight_state: FightState, fighter: Fighter) -> str | None:
    if not fight_state.arms(fighter).range:
        return f"{fight_state.name(fighter)} has no ranged weapon in hand."
    kit = fight_state.kit(fighter)
    if not kit.shots_left:
        return f"{fight_state.name(fighter)} is out of {kit.ammunition.lower()}."
    return None


def _has_attacked(fight_state: FightState, fighter: Fighter) -> str | None:
    if fighter.shot_in == fight_state.fight.round:
        return f"{fight_state.name(fighter)} has already shot or struck in this round."
    return None


def _has_clashed(fight_state: FightState, fighter: Fighter) -> str | None:
    if fight_state.fight.round in (fighter.left_in, fighter.fought_in):
        return f"{fight_state.name(fighter)} has had their roll in this round."
    return None


def _has_rolled_ahead(fight_state: FightState, fighter: Fighter) -> str | None:
    if fight_state.thrown_ahead(fighter):
        return f"{fight_state.name(fighter)} has rolled with what they hold, and waits for the rival's dice."
    return None


def _gm_pairs_them(fight_state: FightState, fighter: Fighter) -> str | None:
    if not fight_state.fight.has_map:
        return "Without a map, the GM says who engages whom."
    return None


Hindrance = Callable[["FightState", Fighter], str | None]


@dataclass(frozen=True)
class Rule:
    for_anyone: tuple[Hindrance, ...] = ()
    for_players: tuple[Hindrance, ...] = ()
    """The GM overrules these by giving the order. What happens by itself, with no order, has none."""


_UNWILLING = (_check_is_waiting, _refuses_to_fight)

RULES = {
    Deed.MOVE: Rule(for_anyone=(_out_of_action, _engaged), for_players=(_not_their_move,)),
    Deed.ENGAGE: Rule(
        for_anyone=(_out_of_action,),
        for_players=(_not_their_move, *_UNWILLING, _gm_pairs_them, _holds_a_ranged_weapon),
    ),
    Deed.BE_ENGAGED: Rule(for_anyone=(_out_of_action, _out_of_sight, _just_got_free)),
    Deed.STOP_A_MOVER: Rule(
        for_anyone=(_out_of_action, _out_of_sight, _just_got_free, _holds_a_ranged_weapon, _engaged, *_UNWILLING)
    ),
    Deed.THREATEN: Rule(for_anyone=(_refuses_to_fight,)),
    Deed.CLASH: Rule(for_anyone=(_check_is_waiting,)),
    Deed.LEAVE: Rule(
        for_anyone=(_out_of_action, _not_engaged), for_players=(_not_their_move, _has_clashed, _has_rolled_ahead)
    ),
    Deed.SHOOT: Rule(
        for_anyone=(_out_of_action, _yet_to_arrive, _engaged_archer, _cannot_fire),
        for_players=(_bout_is_decided, _has_attacked, _not_their_turn, *_UNWILLING),
    ),
    Deed.STRIKE_THE_FALLEN: Rule(
        for_anyone=(_out_of_action, _holds_a_ranged_weapon),
        for_players=(_bout_is_decided, _has_attacked, _not_their_turn, *_UNWILLING),
    ),
    Deed.CHANGE_GEAR: Rule(for_players=(_out_of_action, _not_their_move, _has_rolled_ahead)),
}
