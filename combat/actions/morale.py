"""Retainers' morale in a fight."""

from collections.abc import Mapping
from dataclasses import replace

from campaigns.log.action import Action
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import retainers as service
from combat.actions.recording import RowRecorder
from combat.actions.telling import Dice, as_players_see, say
from combat.models import Fighter
from combat.queries.fight_state import FightState
from rulebook import retainers
from rulebook.battle import outcomes
from rulebook.dice import Throw
from rulebook.errors import RuleError
from rulebook.working import Sum, Term


def call_for(action: Action, fight_state: FightState, *fighters: Fighter) -> None:
    for fighter in fighters:
        if not fight_state.is_retainer(fighter):
            raise RuleError("Only hirelings and followers check morale.")
        fighter.check_called = True
        fighter.save(update_fields=["check_called"])
    say(action, fight_state, "The GM calls for a morale check from {}.", list(fighters))


def check(action: Action, fight_state: FightState, fighter: Fighter, typed: int | None) -> None:
    _tell_of_check(action, fight_state, fighter, roll(action, fight_state, fighter, typed))


def roll(action: Action, fight_state: FightState, fighter: Fighter, typed: int | None) -> Throw:
    """The caller tells of it."""
    fight_state.require_runs(fighter)
    if not fight_state.why_check_morale(fighter):
        raise RuleError("That morale check has already been made.")
    throw = retainers.MORALE_DICE.throw(action.die, typed)
    outcomes.after_morale_check(RowRecorder(action, fight_state), fighter, throw.total)
    return throw


def tell_of_checks(action: Action, fight_state: FightState, throws: Mapping[Fighter, Throw]) -> None:
    """Several are summed up at both ends, since a notice shows an action's first lines, and a sheet its last roll."""
    *earlier, last = throws
    caption = ""
    if earlier:
        _sum_up(action, fight_state, list(throws))
        caption = f"The last of {len(throws)} checks: {sum(not fighter.shaken for fighter in throws)} held"
    for fighter in earlier:
        _tell_of_check(action, fight_state, fighter, throws[fighter])
    _tell_of_check(action, fight_state, last, throws[last], caption)


def _sum_up(action: Action, fight_state: FightState, checkers: list[Fighter]) -> None:
    steady = [fighter for fighter in checkers if not fighter.shaken]
    shaken = [fighter for fighter in checkers if fighter.shaken]
    template = "Morale:"
    if steady:
        template += " {0} holds." if len(steady) == 1 else " {0} hold."
    if shaken:
        template += " {1} refuses to fight." if len(shaken) == 1 else " {1} refuse to fight."
    say(action, fight_state, template, steady, shaken)


def _tell_of_check(action: Action, fight_state: FightState, fighter: Fighter, throw: Throw, caption: str = "") -> None:
    morale = fighter.character.service.morale(action.house)
    result = "refuses to fight" if fighter.shaken else "holds"
    working = [Sum("Morale check", (Term(str(throw), throw.total),))]
    stats = fight_state.stats(fighter)
    shown = ShownRoll.of_throw(stats.name, "Morale check", throw, crest=stats.crest)
    shown = replace(shown, purpose=caption).judged(morale, won=not fighter.shaken, outcome=result.capitalize())
    say(
        action,
        fight_state,
        "{} checks morale: {} against {}, and {}.",
        fighter,
        throw.total,
        morale,
        result,
        working=working,
        dice=Dice(shown, as_players_see(shown, stats)),
    )


def overrule_refusal(action: Action, fight_state: FightState, fighter: Fighter) -> None:
    """Only the GM can send in a retainer who has failed a check, and the retainer then fights in earnest."""
    if fighter.shaken:
        fighter.shaken = False
        fighter.save(update_fields=["shaken"])
        say(action, fight_state, "The GM rules that {} fights after all.", fighter)


def after_the_fight(action: Action, fight_state: FightState) -> None:
    for fighter in fight_state.fighters.values():
        if fighter.held and fight_state.is_retainer(fighter):
            service.steady(action, fighter.character.service)
            fight_state.take_account_of(fighter)
