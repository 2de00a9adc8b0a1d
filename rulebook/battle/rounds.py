"""The course of a round: a side's turn, and then whatever is left to roll."""

from collections.abc import Iterable

from rulebook.battle import clashes, moves, tactics
from rulebook.battle.field import Field
from rulebook.battle.keeping import Recorder, Roller
from rulebook.battle.parts import F, L
from rulebook.battle.tactics import Move


def take_turn(recorder: Recorder[F, L], roller: Roller[F], fighters: Iterable[F]) -> None:
    """Play each of them in turn by the `tactics`. A retainer first makes any morale check that is due."""
    field = recorder.field
    for fighter in fighters:
        if not tactics.has_the_turn(field, fighter):
            continue
        if field.why_check_morale(fighter):
            roller.check_morale(fighter)
        foes = field.foes_of(fighter)
        if fighter.shaken or not foes or field.loser():
            continue
        if tactics.can_shoot(field, fighter):
            roller.shoot(fighter, tactics.nearest(field, fighter, foes))
        elif open_foes := [foe for foe in foes if not field.untouchable(foe)]:
            carry_out(recorder, fighter, tactics.charge(field, fighter, open_foes))


def carry_out(recorder: Recorder[F, L], fighter: F, move: Move[F]) -> None:
    if move.steps:
        moves.walk(recorder, fighter, move.there, move.steps, move.stopped_by)
    if move.engages:
        moves.engage(recorder, fighter, move.engages)


def settle(field: Field[F, L], roller: Roller[F]) -> None:
    """Place the hits that wait, check morale, and roll the shots. Each may bring more of the others."""
    while True:
        if roller.place_a_hit():
            continue
        if wavering := field.wavering():
            roller.check_morale(wavering[0])
        elif not roller.defend_a_shot():
            return


def resolve_all(field: Field[F, L], roller: Roller[F]) -> None:
    """Settle what waits, and roll every clash that is left of the round."""
    settle(field, roller)
    due = clashes.unrolled(field)
    while due:
        group = due.pop(0)
        engagements_before = len(field.engagements)
        roller.roll_clash(group)
        settle(field, roller)
        if group.leaving or len(field.engagements) != engagements_before or field.loser():
            due = clashes.unrolled(field)  # The clashes have formed anew.
