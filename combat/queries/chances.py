"""The odds that the panels for shooting and for called shots offer."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.crests import Crest
from combat.models import Fighter
from combat.queries import attacks, cards, stakes
from combat.queries.attacks import Aim, Rulings
from combat.queries.cards import DiceBox, Odds
from combat.queries.fight_state import Clash, FightState
from combat.queries.stakes import Stakes, Wound
from rulebook import melee
from rulebook.battle import deeds
from rulebook.battle.deeds import Deed
from rulebook.errors import RuleError


@dataclass(frozen=True)
class Target:
    """One thing to shoot at."""

    aim: str
    label: str
    crest: Crest
    wound: Wound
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
            wound = stakes.of_sure_blow(fight_state, shooter, aim, shot.set_damage)
            if fight_state.standing(foe):
                contest = attacks.shot_contest(fight_state, shot, aim)
                odds = cards.odds(fight_state, contest)
                wound = stakes.of_hit_by_shot(fight_state, shot, contest, aim)
            defends = fight_state.combatant(foe).is_players
            found.append(Target(str(aim), label, fight_state.crest(foe), wound, odds, defends))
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
    stakes: Stakes | None = None
    """Only for a shot that can be called now."""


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
    shot = attacks.shot_at(fight_state, shooter, aim.victim)
    contest = attacks.shot_contest(fight_state, shot, aim)
    odds = cards.odds(fight_state, contest)
    if obstacle := deeds.why_not(fight_state, shooter, Deed.SHOOT):
        return Chance(shooter.pk, odds, note=obstacle)
    roller = fight_state.fighters[contest.roller.id]
    boxes = []
    if fight_state.runs(roller):
        boxes = [DiceBox("real_dice", fight_state.name(roller))]
    return Chance(shooter.pk, odds, shoots=True, boxes=boxes, stakes=stakes.of_shot(fight_state, shot, contest, aim))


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
            return _as_roller(fight_state, fighter, clash, aim)
        note = f"{fight_state.name(caller)} rolls for this clash, and names the injury."
    plain = melee.shot(
        fight_state.combatant(fighter), fight_state.combatant(aim.victim), attacks.called(fight_state, fighter, aim)
    )
    return Chance(fighter.pk, cards.odds(fight_state, plain), note=note)


def _as_roller(fight_state: FightState, fighter: Fighter, clash: Clash, aim: Aim) -> Chance:
    card = cards.clash_card(fight_state, clash, aim)
    odds = card.odds
    if fight_state.thrown_ahead(fighter):
        return Chance(fighter.pk, odds, note="The dice are rolled, and wait for the rival's.")
    if card.may_roll:
        return Chance(fighter.pk, odds, hub=clash.hub.pk, boxes=card.boxes, stakes=card.stakes)
    if clash.done:
        return Chance(fighter.pk, odds, note="This clash has been rolled.")
    note = card.waits_for or "Clashes are rolled after both sides have moved."
    return Chance(fighter.pk, odds, note=note)
