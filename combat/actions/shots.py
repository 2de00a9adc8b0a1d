"""Shooting, and defending against a shot."""

from campaigns.log.action import Action
from characters.actions import gear
from combat.actions import blows, roster
from combat.actions.blows import Wording
from combat.actions.recording import RowRecorder
from combat.actions.telling import say
from combat.models import Fighter, Shot
from combat.queries import attacks
from combat.queries.attacks import Aim, SentRulings
from combat.queries.fight_state import FightState
from combat.queries.stats import ammunition_among
from rulebook.battle import deeds, outcomes
from rulebook.battle.deeds import Deed
from rulebook.battle.outcomes import Rolled
from rulebook.errors import RuleError
from rulebook.health import State

SHOOTING = Wording("{} shoots at {}", won="hits", lost="misses", title="Shot at {}", outcomes=("Hit", "Miss"))
DEFENDING = Wording(
    "{} defends against {}'s shot",
    won="is missed",
    lost="is hit",
    title="Defence against {}",
    outcomes=("Dodged", "Struck"),
)


def shoot(
    action: Action, fight_state: FightState, shooter: Fighter, at: str, typed: int | None, sent: SentRulings
) -> None:
    """`at` is an aim, as forms carry it. A player's fighter who is shot at rolls in place of the shooter."""
    fight_state.require_runs(shooter)
    aim = Aim.read(fight_state, at)
    target = aim.victim
    deeds.require(fight_state, shooter, Deed.SHOOT)
    if target not in attacks.targets(fight_state, shooter):
        raise RuleError("Pick a living foe.")
    roster.reveal(action, fight_state, shooter)
    _spend_a_shot(action, fight_state, shooter)
    shot = attacks.shot_at(fight_state, shooter, target, attacks.rulings_of(action, sent))
    if target.character.state is State.UNCONSCIOUS:
        blows.wound(action, fight_state, shooter, aim, margin=0, set_damage=shot.set_damage)
    elif not fight_state.combatant(target).is_players:
        _roll(action, fight_state, shot, aim, typed, SHOOTING)
    elif typed is not None and not fight_state.runs(target):
        raise RuleError(
            f"{fight_state.name(target)} rolls to defend against this shot. Leave the dice empty.", "real_dice"
        )
    else:
        shot.spot = list(aim.spot or ())
        shot.save()
        say(action, fight_state, "{} shoots at {}, who must roll to defend.", shooter, target)
        if typed is not None:
            defend(action, fight_state, shot, typed)


def _spend_a_shot(action: Action, fight_state: FightState, shooter: Fighter) -> None:
    ammunition = ammunition_among(shooter.character.items.all(), shooter.character)
    assert ammunition, "`Deed.SHOOT` is refused without any."
    gear.take(action, ammunition, 1)
    shooter.shot_in = fight_state.fight.round
    shooter.save(update_fields=["shot_in"])


def answer(action: Action, fight_state: FightState, shot_id: int, typed: int | None) -> None:
    """Defend from a shot's card."""
    waiting = {shot.pk: shot for shot in fight_state.shots()}
    if shot_id not in waiting:
        raise RuleError("That shot has already been rolled.")
    defend(action, fight_state, waiting[shot_id], typed)


def defend(action: Action, fight_state: FightState, shot: Shot, typed: int | None) -> None:
    fight_state.require_runs(fight_state.fighters[shot.target_id])
    _roll(action, fight_state, shot, attacks.aim_of(fight_state, shot), typed, DEFENDING)
    shot.delete()


def _roll(action: Action, fight_state: FightState, shot: Shot, aim: Aim, typed: int | None, wording: Wording) -> None:
    shooter = fight_state.fighters[shot.shooter_id]
    contest = attacks.shot_contest(fight_state, shot, aim)
    outcome = blows.roll(action, fight_state, contest, (typed, None), wording)
    rolled = Rolled(contest, outcome.winner, outcome.margin, aim.victim, aim.spot, shot.set_damage)
    outcomes.after_shot(RowRecorder(action, fight_state), shooter, aim.victim, rolled)
