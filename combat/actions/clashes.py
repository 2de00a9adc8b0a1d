"""Answering a clash's card, and rolling the clash."""

from dataclasses import asdict, dataclass

from django.core.exceptions import PermissionDenied

from campaigns.log.action import Action
from combat.actions import blows
from combat.actions.blows import NO_DICE, Typed, Wording
from combat.actions.recording import RowRecorder
from combat.actions.telling import say
from combat.models import Fighter
from combat.queries import attacks
from combat.queries.attacks import Aim, Rulings, SentRulings
from combat.queries.fight_state import Clash, FightState
from rulebook.battle import outcomes
from rulebook.battle.outcomes import Rolled
from rulebook.errors import RuleError

CLASHING = Wording("{} clashes with {}", won="wins", lost="loses", title="Clash with {}")
CALLING_A_SHOT = Wording("{} calls a shot in the clash with {}", won="wins", lost="loses", title="Called shot at {}")


@dataclass(frozen=True)
class Answer:
    """What was sent with a clash's card."""

    real_dice: int | None
    rival_dice: int | None
    aim: str
    rulings: SentRulings


def answer(action: Action, fight_state: FightState, hub_id: int, sent: Answer) -> None:
    """Roll a clash from its card. Only the GM types the rival's dice, or gives rulings."""
    clash = _unrolled(fight_state, hub_id)
    _require_may_roll(fight_state, clash)
    aim = None
    if sent.aim:
        aim = Aim.read(fight_state, sent.aim)
    rulings = attacks.rulings_of(action, sent.rulings, attacks.standing_rulings(clash))
    if action.is_gm:
        roll(action, fight_state, clash, (sent.real_dice, sent.rival_dice), aim, rulings)
    elif clash.plain_contest.both_roll:
        _roll_own_side(action, fight_state, clash, sent.real_dice, aim)
    else:
        roll(action, fight_state, clash, (sent.real_dice, None), aim, rulings)


def rule(action: Action, fight_state: FightState, hub_id: int, sent: Answer) -> None:
    """Keep the GM's modifiers and figures, for whoever rolls this clash in this round."""
    clash = _unrolled(fight_state, hub_id)
    if not action.is_gm:
        _require_may_roll(fight_state, clash)
        raise PermissionDenied("Only the GM rules on a clash.")
    if (sent.real_dice, sent.rival_dice) != NO_DICE or sent.aim:
        raise RuleError("Dice and a called shot go with the roll. Tap Roll, or leave them for the roller to give.")
    standing = attacks.standing_rulings(clash)
    rulings = attacks.rulings_of(action, sent.rulings, standing)
    if rulings == standing:
        raise RuleError("Nothing was changed. Pick a modifier, or type a figure of your own.")
    clash.hub.rulings = asdict(rulings)
    clash.hub.save(update_fields=["rulings"])
    say(action, fight_state, "The GM rules on the clash of {}: {}.", list(clash.fighters), rulings)


def _unrolled(fight_state: FightState, hub_id: int) -> Clash:
    if clash := fight_state.unrolled_clash(hub_id):
        return clash
    raise RuleError("That clash has already been rolled.")


def _require_may_roll(fight_state: FightState, clash: Clash) -> None:
    if not attacks.may_roll(fight_state, clash):
        raise RuleError(attacks.why_waiting(fight_state, clash) or "That roll is not yours to make now.")


def _roll_own_side(action: Action, fight_state: FightState, clash: Clash, typed: int | None, aim: Aim | None) -> None:
    """Where two players roll against each other, the first one's dice wait for the other's."""
    if aim:
        attacks.called_shot_costs(fight_state, clash, aim)  # It refuses one that is out of reach.
        caller = attacks.caller(fight_state, clash.plain_contest, aim)
        if not (caller and fight_state.runs(caller)):
            raise RuleError("That shot is not yours to call.")
    own, other = attacks.rollers(fight_state, clash)
    if not fight_state.runs(own) or fight_state.thrown_ahead(own):
        own, other = other, own
    own_roll = fight_state.combatant(own).ability.roll(action.house, action.die, typed)
    blows.keep_dice_ahead(own, own_roll.throw, aim)
    if fight_state.runs(other) or fight_state.thrown_ahead(other):
        roll(action, fight_state, clash, NO_DICE, aim)
    else:
        say(action, fight_state, "{} has rolled, and waits for {}.", own, other)


def roll(
    action: Action,
    fight_state: FightState,
    clash: Clash,
    typed: Typed,
    aim: Aim | None = None,
    rulings: Rulings | None = None,
) -> None:
    rulings = rulings or attacks.standing_rulings(clash)
    contest = attacks.clash_contest(fight_state, clash, aim, rulings)
    # Before the roll, which spends those that were named with dice ahead.
    aims = attacks.aims_in(fight_state, clash, aim)
    called_shots = [sides_aim for sides_aim in aims.values() if sides_aim.spot]
    wording = CLASHING
    rivals = [fight_state.fighters[rival.id] for rival in clash.melee.on(contest.rival.side)]
    if contest.both_roll:
        for shot in called_shots:
            say(action, fight_state, "{} calls a shot at {}.", attacks.caller(fight_state, contest, shot), shot.victim)
    elif called_shots:
        wording = CALLING_A_SHOT
        rivals = [shot.victim for shot in called_shots]
    outcome = blows.roll(action, fight_state, contest, typed, wording, rivals)
    if clash.hub.rulings:
        clash.hub.rulings = {}
        clash.hub.save(update_fields=["rulings"])
    rolled = Rolled[Fighter](contest, outcome.winner, outcome.margin, set_damage=rulings.set_damage)
    if winners_aim := aims.get(outcome.winner):
        rolled.victim, rolled.spot = winners_aim.victim, winners_aim.spot
    outcomes.after_clash(RowRecorder(action, fight_state), clash, rolled)
