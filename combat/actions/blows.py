"""What every attack shares: the roll, and the damage that lands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import PermissionDenied

from campaigns.log.action import Action
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import health, spending, tallies
from characters.queries.names import listed
from combat.actions import roster
from combat.actions.telling import Dice, as_players_see, say
from combat.models import Blow, Fighter, Hit
from combat.queries import attacks
from combat.queries.attacks import Aim, SentRulings
from combat.queries.fight_state import FightState
from rulebook.battle import deeds
from rulebook.battle.deeds import Deed
from rulebook.dice import Throw
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.melee import Combatant, Contest, Outcome
from rulebook.skill_tests import Roll
from rulebook.working import Sum

Typed = tuple[int | None, int | None]
"""The totals of real dice: the roller's, and the rival's where both sides roll."""
NO_DICE: Typed = (None, None)


@dataclass(frozen=True)
class Wording:
    """How the log tells a roll. `doing` has a place for the roller, and then one for the rival."""

    doing: str
    won: str
    lost: str
    title: str
    """Over the dice, with a place for the rivals."""
    outcomes: tuple[str, str] = ("Won", "Lost")


def roll(
    action: Action,
    fight_state: FightState,
    contest: Contest,
    typed: Typed,
    wording: Wording,
    rivals: Sequence[Fighter] = (),
) -> Outcome:
    """Roll, tell the table, and mark the rollers' tallies. The dice name the `rivals`, or else the contest's one."""
    dice: int | Throw | None
    rival_dice: int | Throw | None
    dice, rival_dice = typed
    if contest.both_roll:
        dice = _use_dice_ahead(fight_state, fight_state.fighters[contest.roller.id], typed[0], "real_dice")
        rival_dice = _use_dice_ahead(fight_state, fight_state.fighters[contest.rival.id], typed[1], "rival_dice")
    outcome = contest.settle(action.house, action.die, dice, rival_dice)
    shown = _dice(fight_state, contest, outcome, wording, rivals or [fight_state.fighters[contest.rival.id]])
    _tell_roll(action, fight_state, contest, outcome, wording, shown)
    for combatant, made in _rolls(contest, outcome):
        if made.critical:
            fighter = fight_state.fighters[combatant.id]
            tallies.mark(action, fighter.character, fight_state.skill(fighter), "a critical")
            fight_state.take_account_of(fighter)
    return outcome


def spend_conditions(
    action: Action, fight_state: FightState, contest: Contest, at_stake: Sequence[tuple[Combatant, Combatant]]
) -> None:
    """Once the roll's damage is worked out. `at_stake` are the striker and victim of each blow that it could bring."""
    strikers = {striker.id for striker, _ in at_stake}
    victims = {victim.id for _, victim in at_stake}
    tested = {contest.roller.id, contest.rival.id}
    parts = []
    for pk in sorted(tested | strikers | victims):
        fighter = fight_state.fighters[pk]
        if fighter.character.condition_list:
            skill = fight_state.skill(fighter) if pk in tested else None
            parts.append(spending.Part(fighter.character, skill, may_strike=pk in strikers, may_be_hit=pk in victims))
    fight_state.take_account_of_all(spending.after_roll(action, parts, also_about=[fight_state.fight]))


def _rolls(contest: Contest, outcome: Outcome) -> list[tuple[Combatant, Roll]]:
    rolls = [(contest.roller, outcome.roll)]
    if outcome.rival_roll:
        rolls.append((contest.rival, outcome.rival_roll))
    return rolls


def _tell_roll(
    action: Action, fight_state: FightState, contest: Contest, outcome: Outcome, wording: Wording, dice: Dice
) -> None:
    against = str(outcome.against)
    if contest.target.is_overridden:
        against += " (the GM's DV)"
    result = wording.lost
    if outcome.winner == contest.roller.side:
        result = wording.won
    if not outcome.margin and contest.tie.reason:
        result += f" on a tie ({contest.tie.reason})"
    if outcome.roll.critical:
        result += ", with a critical"
    working, gm_working = [], []
    for combatant, made in _rolls(contest, outcome):
        if combatant.is_players:
            working.append(made.working)
        else:
            gm_working.append(made.working)  # It shows an NPC's aptitude.
    if not contest.both_roll:
        working.append(contest.target)
    parts = (
        fight_state.fighters[contest.roller.id],
        fight_state.fighters[contest.rival.id],
        outcome.roll.total,
        against,
        result,
    )
    sentence = wording.doing + ": {} against {}, and {}."
    say(action, fight_state, sentence, *parts, working=working, gm_working=gm_working, dice=dice)


def _dice(
    fight_state: FightState, contest: Contest, outcome: Outcome, wording: Wording, rivals: Sequence[Fighter]
) -> Dice:
    """Players are not shown an NPC's dice, from which they could work out its aptitude."""
    roller = fight_state.stats(fight_state.fighters[contest.roller.id])
    title = wording.title.format(listed(fight_state.stats(rival).name for rival in rivals))
    public_title = wording.title.format(listed(fight_state.stats(rival).public_name for rival in rivals))
    has_won = outcome.winner == contest.roller.side
    won, lost = wording.outcomes
    shown = ShownRoll.of_roll(roller.name, title, outcome.roll, crest=roller.crest)
    ending = won if has_won else lost
    needed = attacks.total_needed(contest)  # As on the card, where a tie that would lose is counted in.
    if needed is None:
        needed = outcome.against
        if not outcome.margin and contest.tie.reason:
            ending += " on a tie"
    shown = shown.judged(needed, has_won, ending)
    if not contest.roller.is_players:
        return Dice(for_gm=shown, for_players=None)
    return Dice(shown, replace(as_players_see(shown, roller), what=public_title))


def keep_dice_ahead(fighter: Fighter, throw: Throw, aim: Aim | None) -> None:
    """Until the other player has rolled."""
    fighter.rolled_ahead = throw.total
    fighter.faces_ahead = list(throw.faces)
    fighter.aimed_ahead = str(aim or "")
    fighter.save(update_fields=["rolled_ahead", "faces_ahead", "aimed_ahead"])


def _use_dice_ahead(fight_state: FightState, fighter: Fighter, typed: int | None, box: str) -> int | Throw | None:
    """The dice that the fighter threw ahead, which are now spent, or else the total typed in that box."""
    thrown = fight_state.thrown_ahead(fighter)
    if thrown and typed is not None:
        raise RuleError(f"{fight_state.name(fighter)} has rolled already. Leave their dice empty.", box)
    fighter.rolled_ahead = None
    fighter.faces_ahead = []
    fighter.aimed_ahead = ""
    fighter.save(update_fields=["rolled_ahead", "faces_ahead", "aimed_ahead"])
    return thrown or typed


def land(action: Action, fight_state: FightState, striker: Fighter, aim: Aim, damage: Sum) -> None:
    victim = aim.victim
    damage = fight_state.as_dealt(victim, damage)
    consequence = health.hurt(action, victim.character, damage.value, aim.spot)
    fight_state.take_account_of(victim)
    amount = f"{damage.value} damage"
    if damage.is_overridden:
        amount += " (the GM's figure)"
    parts = striker, victim, amount, consequence.words
    say(action, fight_state, "{} hits {}, who takes {}{}.", *parts, working=[damage], facts=consequence.facts)
    striker.dealt += damage.value
    striker.save(update_fields=["dealt"])
    victim.taken += damage.value
    victim.save(update_fields=["taken"])
    if victim.character.state is not State.UP:
        roster.release(fight_state, victim)


def wound(
    action: Action, fight_state: FightState, striker: Fighter, aim: Aim, margin: int, set_damage: int | None
) -> None:
    """Land the striker's weapon, outside a clash."""
    land(action, fight_state, striker, aim, attacks.damage(fight_state, striker, aim.victim, margin, set_damage))


def hurt_by_hand(action: Action, fight_state: FightState, fighter: Fighter, damage: int) -> None:
    consequence = health.hurt(action, fighter.character, damage)
    fight_state.take_account_of(fighter)
    kind = "blow" if fight_state.fight.round else "health"  # Before the start it is still a wound, and no prep.
    say(
        action,
        fight_state,
        "{} takes {} damage{}.",
        fighter,
        damage,
        consequence.words,
        kind=kind,
        facts=consequence.facts,
    )
    if fighter.character.state is not State.UP:
        roster.release(fight_state, fighter)


def answer_hit(action: Action, fight_state: FightState, hit_id: int, blow_id: str, sent: SentRulings) -> None:
    """Whoever runs the hit's chooser picks one of its blows."""
    hit, choices = _waiting_hit(fight_state, hit_id)
    if not fight_state.may_place(hit):
        raise PermissionDenied("That hit is not yours to place.")
    blows_by_id = {str(blow.pk): blow for blow in choices}
    if blow_id not in blows_by_id:
        raise RuleError("Pick who takes the hit.")
    place(action, fight_state, blows_by_id[blow_id], attacks.rulings_of(action, sent).set_damage)


def _waiting_hit(fight_state: FightState, hit_id: int) -> tuple[Hit, list[Blow]]:
    for hit, choices in fight_state.hits().items():
        if hit.pk == hit_id:
            return hit, choices
    raise RuleError("That hit has already been placed.")


def place(action: Action, fight_state: FightState, blow: Blow, set_damage: int | None = None) -> None:
    aim = Aim(fight_state.fighters[blow.victim_id])
    land(action, fight_state, fight_state.fighters[blow.striker_id], aim, blow.damage.overridden(set_damage))
    fight_state.fight.hits.filter(pk=blow.hit_id).delete()


def strike_fallen(action: Action, fight_state: FightState, striker: Fighter, victim: Fighter) -> None:
    """The unconscious are hit without a roll. It takes the place of a shot: once in a round."""
    fight_state.require_runs(striker)
    deeds.require(fight_state, striker, Deed.STRIKE_THE_FALLEN)
    if victim not in attacks.helpless(fight_state, striker):
        raise RuleError(f"{striker} cannot strike {fight_state.name(victim)} now.")
    roster.reveal(action, fight_state, striker)
    striker.shot_in = fight_state.fight.round
    striker.save(update_fields=["shot_in"])
    wound(action, fight_state, striker, Aim(victim), margin=0, set_damage=None)
