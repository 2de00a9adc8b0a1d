"""The odds that the panels for shooting and for called shots offer."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.models import Fighter
from combat.queries import attacks, cards, deeds
from combat.queries.attacks import Aim, Rulings
from combat.queries.cards import DiceBox, Odds
from combat.queries.deeds import Deed
from combat.queries.fight_state import Clash, FightState
from rulebook import melee
from rulebook.errors import RuleError
from rulebook.melee import Contest


@dataclass(frozen=True)
class Target:
    """One thing to shoot at."""

    aim: str
    label: str
    odds: Odds | None
    """None for the unconscious, who are hit without a roll."""
    defends: bool
    """Whether the target rolls in place of the shooter, as a player's fighter does."""


def targets(fight_state: FightState, shooter: Fighter, rulings: Rulings) -> list[Target]:
    fight_state.require_runs(shooter)
    found = []
    for foe in attacks.targets(fight_state, shooter):
        shot = attacks.shot_at(fight_state, shooter, foe, rulings)
        for aim, label in attacks.aims(fight_state, foe):
            odds = None
            if fight_state.standing(foe):
                odds = cards.odds(fight_state, attacks.shot_contest(fight_state, shot, aim))
            found.append(Target(str(aim), label, odds, defends=fight_state.combatant(foe).is_players))
    return found


@dataclass(frozen=True)
class Chance:
    """One fighter's way to take a called shot: in the clash around `hub`, by shooting, or not yet, as `note` says."""

    fighter: int
    odds: Odds
    hub: int | None = None
    shoots: bool = False
    note: str = ""
    boxes: Sequence[DiceBox] = ()


def at(fight_state: FightState, aim: Aim) -> list[Chance]:
    """For each of the viewer's fighters who stand against the victim. Those who can take it now come first."""
    clashes = [clash for clash in fight_state.clashes() if aim.victim in clash.fighters]
    chances = []
    for fighter in filter(fight_state.runs, fight_state.foes_of(aim.victim)):
        if fight_state.arms(fighter).range and not fight_state.engaged_with(fighter):
            chances.append(_by_shooting(fight_state, fighter, aim))
        else:
            chances.append(
                _in_melee(fight_state, fighter, aim, [clash for clash in clashes if fighter in clash.fighters])
            )
    return sorted(chances, key=lambda chance: bool(chance.note))


def _by_shooting(fight_state: FightState, shooter: Fighter, aim: Aim) -> Chance:
    contest = attacks.shot_contest(fight_state, attacks.shot_at(fight_state, shooter, aim.victim), aim)
    obstacle = deeds.why_not(fight_state, shooter, Deed.SHOOT)
    roller = fight_state.fighters[contest.roller.id]
    boxes = []
    if fight_state.runs(roller):
        boxes = [DiceBox("real_dice", fight_state.name(roller))]
    return Chance(shooter.pk, cards.odds(fight_state, contest), shoots=not obstacle, note=obstacle, boxes=boxes)


def _in_melee(fight_state: FightState, fighter: Fighter, aim: Aim, clashes_with_victim: list[Clash]) -> Chance:
    note = "Not engaged with it. These are the odds of a plain test."
    for clash in clashes_with_victim:
        try:
            contest = attacks.clash_contest(fight_state, clash, aim)
        except RuleError as obstacle:
            note = obstacle.message
            continue
        caller = attacks.caller(fight_state, contest, aim)
        if not caller or caller == fighter:
            return _as_roller(fight_state, fighter, clash, contest)
        note = f"{fight_state.name(caller)} rolls for this clash, and names the injury."
    plain = melee.shot(
        fight_state.combatant(fighter), fight_state.combatant(aim.victim), attacks.called(fight_state, fighter, aim)
    )
    return Chance(fighter.pk, cards.odds(fight_state, plain), note=note)


def _as_roller(fight_state: FightState, fighter: Fighter, clash: Clash, contest: Contest) -> Chance:
    odds = cards.odds(fight_state, contest)
    if fight_state.thrown_ahead(fighter):
        return Chance(fighter.pk, odds, note="The dice are rolled, and wait for the rival's.")
    if attacks.may_roll(fight_state, clash):
        return Chance(fighter.pk, odds, hub=clash.hub.pk, boxes=cards.dice_boxes(fight_state, clash))
    if clash.done:
        return Chance(fighter.pk, odds, note="This clash has been rolled.")
    note = attacks.why_waiting(fight_state, clash) or "Clashes are rolled after both sides have moved."
    return Chance(fighter.pk, odds, note=note)
