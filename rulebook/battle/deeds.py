"""The one answer to "may this fighter do that now?". Actions, the map's shading and the cards all ask `why_not`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from rulebook.battle import turns
from rulebook.battle.field import Field
from rulebook.battle.parts import F, L
from rulebook.errors import RuleError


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


def why_not(field: Field[F, L], fighter: F, deed: Deed) -> str:
    """What stands in the way, in words for the viewer. Empty if nothing does."""
    rule = RULES[deed]
    hindrances = rule.for_anyone
    if not field.may_overrule:
        hindrances += rule.for_players
    for hindrance in hindrances:
        if reason := hindrance(field, fighter):
            return reason
    return ""


def may(field: Field[F, L], fighter: F, deed: Deed) -> bool:
    return not why_not(field, fighter, deed)


def require(field: Field[F, L], fighter: F, deed: Deed) -> None:
    if reason := why_not(field, fighter, deed):
        raise RuleError(reason)


# Each hindrance gives its reason if it applies.


def _out_of_action(field: Field[F, L], fighter: F) -> str | None:
    if condition := field.stats(fighter).why_cannot_act:
        return f"{field.name(fighter)} is {condition}."
    return None


def _out_of_sight(field: Field[F, L], fighter: F) -> str | None:
    if not field.shown(fighter):
        return f"{field.name(fighter)} is out of sight."
    return None


def _yet_to_arrive(field: Field[F, L], fighter: F) -> str | None:
    if fighter.arrives > field.fight.round:
        return f"{field.name(fighter)} has not arrived yet."
    return None


def _bout_is_decided(field: Field[F, L], fighter: F) -> str | None:
    if fighter.loses_at and field.loser():
        return "The bout is decided."
    return None


def _not_their_turn(field: Field[F, L], fighter: F) -> str | None:
    if not turns.is_turn_of(field.fight, fighter.side):
        return "Wait for your side's turn."
    return None


def _not_their_move(field: Field[F, L], fighter: F) -> str | None:
    if not field.has_the_move(fighter):
        return "Wait for your side's turn."
    return None


def _engaged(field: Field[F, L], fighter: F) -> str | None:
    if field.engaged_with(fighter):
        return f"{field.name(fighter)} is engaged. Disengage or run away first."
    return None


def _engaged_archer(field: Field[F, L], fighter: F) -> str | None:
    if field.engaged_with(fighter):
        return "The engaged cannot shoot. Get free first."
    return None


def _not_engaged(field: Field[F, L], fighter: F) -> str | None:
    if not field.engaged_with(fighter):
        return f"{field.name(fighter)} is not engaged."
    return None


def _just_got_free(field: Field[F, L], fighter: F) -> str | None:
    if field.untouchable(fighter):
        return f"{field.name(fighter)} has just got free, and until after their next move engages only by choice."
    return None


def _check_is_waiting(field: Field[F, L], fighter: F) -> str | None:
    if field.why_check_morale(fighter):
        return f"{field.name(fighter)} must make a morale check first."
    return None


def _refuses_to_fight(field: Field[F, L], fighter: F) -> str | None:
    if fighter.shaken:
        return f"{field.name(fighter)} refuses to fight, and must pass a morale check first."
    return None


def _holds_a_ranged_weapon(field: Field[F, L], fighter: F) -> str | None:
    if field.arms(fighter).range:
        return f"{field.name(fighter)} holds a ranged weapon. Ready another first."
    return None


def _cannot_fire(field: Field[F, L], fighter: F) -> str | None:
    if not field.arms(fighter).range:
        return f"{field.name(fighter)} has no ranged weapon in hand."
    shots_left, ammunition = field.ammunition(fighter)
    if not shots_left:
        return f"{field.name(fighter)} is out of {ammunition.lower()}."
    return None


def _has_attacked(field: Field[F, L], fighter: F) -> str | None:
    if fighter.shot_in == field.fight.round:
        return f"{field.name(fighter)} has already shot or struck in this round."
    return None


def _has_clashed(field: Field[F, L], fighter: F) -> str | None:
    if field.fight.round in (fighter.left_in, fighter.fought_in):
        return f"{field.name(fighter)} has had their roll in this round."
    return None


def _has_rolled_ahead(field: Field[F, L], fighter: F) -> str | None:
    if field.has_rolled_ahead(fighter):
        return f"{field.name(fighter)} has rolled with what they hold, and waits for the rival's dice."
    return None


def _gm_pairs_them(field: Field[F, L], fighter: F) -> str | None:
    if not field.fight.has_map:
        return "Without a map, the GM says who engages whom."
    return None


Hindrance = Callable[[Field[Any, Any], Any], str | None]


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
