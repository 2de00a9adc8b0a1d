"""Rolling clashes, shooting, and placing hits."""

from dataclasses import asdict

from campaigns.log.action import Action
from characters.actions import gear, health, tallies
from combat.actions import moves, roster
from combat.actions.telling import listed, say
from combat.models import Blow, Fighter, Hit, Shot
from combat.queries import attacks, deeds
from combat.queries.attacks import NO_RULINGS, Aim, Rulings
from combat.queries.deeds import Deed
from combat.queries.fight_state import Clash, FightState
from combat.queries.stats import ammunition_among
from rulebook.dice import Throw
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.melee import Contest, Leaving, Outcome
from rulebook.working import Sum, Term

Typed = tuple[int | None, int | None]
"""The totals of real dice: the roller's, and the rival's where both sides roll."""


def land(action: Action, fight_state: FightState, striker: Fighter, aim: Aim, damage: Sum) -> None:
    victim = aim.victim
    if fight_state.fight.friendly and victim.loses_at and not damage.is_overridden:
        spared = damage.value - max(0, victim.character.body(action.house).damage_until(victim.loses_at))
        damage = damage.plus([Term("a friendly bout stops at the wagered injury", -spared, ruling=True)] * (spared > 0))
    consequence = health.hurt(action, victim.character, damage.value, aim.spot)
    fight_state.take_account_of(victim)
    ruled = " (the GM's figure)" if damage.is_overridden else ""
    say(
        action,
        fight_state,
        "{} hits {}, who takes {} damage{}{}.",
        striker,
        victim,
        damage.value,
        ruled,
        consequence,
        working=[damage],
    )
    striker.dealt += damage.value
    striker.save(update_fields=["dealt"])
    victim.taken += damage.value
    victim.save(update_fields=["taken"])
    if victim.character.state is not State.UP:
        roster.release(fight_state, victim)


def hurt_by_hand(action: Action, fight_state: FightState, fighter: Fighter, damage: int) -> None:
    consequence = health.hurt(action, fighter.character, damage)
    fight_state.take_account_of(fighter)
    say(action, fight_state, "{} takes {} damage{}.", fighter, damage, consequence)
    if fighter.character.state is not State.UP:
        roster.release(fight_state, fighter)


def _roll(
    action: Action, fight_state: FightState, contest: Contest, typed: Typed, doing: str, results: tuple[str, str]
) -> Outcome:
    """Roll, tell the table, and mark the rollers' tallies. `doing` names the roller and then the rival."""
    roller, rival = fight_state.fighters[contest.roller.id], fight_state.fighters[contest.rival.id]
    earlier = [fight_state.thrown_ahead(one) if contest.both_roll else None for one in (roller, rival)]
    for fighter, thrown, total, box in zip((roller, rival), earlier, typed, ("real_dice", "rival_dice"), strict=True):
        if thrown and total is not None:
            raise RuleError(f"{fight_state.name(fighter)} has rolled already. Leave their dice empty.", box)
    for fighter in (roller, rival) if contest.both_roll else ():
        _keep_ahead(fighter, None, None)
    outcome = contest.settle(action.house, action.die, earlier[0] or typed[0], earlier[1] or typed[1])
    rolls = [(contest.roller, outcome.roll), *([(contest.rival, outcome.rival_roll)] if outcome.rival_roll else [])]
    result = results[outcome.winner != contest.roller.side]
    tie = f" on a tie ({contest.tie.reason})" if not outcome.margin and contest.tie.reason else ""
    critical = ", with a critical" if outcome.roll.critical else ""
    say(
        action,
        fight_state,
        doing + ": {} against {}{}, and {}.",
        roller,
        rival,
        outcome.roll.total,
        outcome.against,
        " (the GM's DV)" if contest.target.is_overridden else "",
        result + tie + critical,
        working=[roll.working for one, roll in rolls if one.is_players] + [contest.target] * (not contest.both_roll),
        gm_working=[roll.working for one, roll in rolls if not one.is_players],  # They show an NPC's aptitude.
    )
    for one, roll in rolls:
        if roll.critical:
            fighter = fight_state.fighters[one.id]
            tallies.mark(action, fighter.character, fight_state.skill(fighter), "a critical")
            fight_state.take_account_of(fighter)
    return outcome


def roll_clash(
    action: Action,
    fight_state: FightState,
    clash: Clash,
    typed: Typed = (None, None),
    aim: Aim | None = None,
    rulings: Rulings | None = None,
) -> None:
    rulings = rulings or attacks.standing_rulings(clash)
    contest, aims = attacks.clash_contest(fight_state, clash, aim, rulings), attacks.aims_in(fight_state, clash, aim)
    called = [one for one in aims.values() if one.spot]
    for one in called if contest.both_roll else ():
        say(action, fight_state, "{} calls a shot at {}.", attacks.caller(fight_state, contest, one), one.victim)
    doing = "{} calls a shot in the clash with {}" if called and not contest.both_roll else "{} clashes with {}"
    outcome = _roll(action, fight_state, contest, typed, doing, ("wins", "loses"))
    clash.hub.rulings = {}
    clash.hub.save(update_fields=["rulings"])
    won = outcome.winner == contest.roller.side
    blows = {
        fight_state.fighters[victim.id]: (
            fight_state.fighters[striker.id],
            striker.blow(victim, outcome.margin, action.house).overridden(rulings.set_damage),
        )
        for striker, victim in clash.melee.blows(outcome.winner)
    }
    if len(blows) == 1 or outcome.winner in aims:
        aim = aims.get(outcome.winner) or Aim(next(iter(blows)))
        striker, damage = blows[aim.victim]
        land(action, fight_state, striker, aim, damage)
    elif blows:
        chooser = contest.rival if contest.both_roll and not won else contest.roller
        hit = Hit.objects.create(campaign=action.campaign, fight=fight_state.fight, chooser_id=chooser.id)
        for victim, (striker, damage) in blows.items():
            terms = [asdict(term) for term in damage.terms]
            Blow.objects.create(campaign=action.campaign, hit=hit, striker=striker, victim=victim, terms=terms)
    elif not clash.melee.leaving:
        say(action, fight_state, "No weapon of the winners reaches, so nobody is hurt.")
    for closer, foe in clash.melee.closers(outcome.winner):
        moves.close_in(action, fight_state, fight_state.fighters[closer.id], fight_state.fighters[foe.id])
    if clash.melee.leaving:
        _leave(action, fight_state, clash.hub, clash.melee.leaving is Leaving.FLEE or outcome.winner == clash.hub.side)
        return
    for fighter in clash.fighters:
        fighter.fought_in = fight_state.fight.round
        if fighter == clash.hub or len(clash.around) == 1:
            fighter.clashed_in = fight_state.fight.round
        fighter.save(update_fields=["fought_in", "clashed_in"])


def answer_clash(
    action: Action, fight_state: FightState, clash: Clash, typed: Typed, aim: Aim | None, rulings: Rulings
) -> None:
    """Where two players roll against each other, the first one's dice wait for the other's."""
    contest = attacks.clash_contest(fight_state, clash, aim)
    if contest.both_roll and not action.is_gm:
        own, other = fight_state.fighters[contest.roller.id], fight_state.fighters[contest.rival.id]
        if aim and not ((caller := attacks.caller(fight_state, contest, aim)) and fight_state.runs(caller)):
            raise RuleError("That shot is not yours to call.")
        if not fight_state.runs(own) or fight_state.thrown_ahead(own):
            own, other = other, own
        _keep_ahead(own, fight_state.combatant(own).ability.roll(action.house, action.die, typed[0]).throw, aim)
        typed = (None, None)
        if not fight_state.runs(other) and not fight_state.thrown_ahead(other):
            say(action, fight_state, "{} has rolled, and waits for {}.", own, other)
            return
    roll_clash(action, fight_state, clash, typed, aim, rulings)


def _keep_ahead(fighter: Fighter, throw: Throw | None, aim: Aim | None) -> None:
    fighter.rolled_ahead, fighter.faces_ahead = (throw.total, list(throw.faces)) if throw else (None, [])
    fighter.aimed_ahead = str(aim or "")
    fighter.save(update_fields=["rolled_ahead", "faces_ahead", "aimed_ahead"])


def rule_on_clash(action: Action, fight_state: FightState, clash: Clash, rulings: Rulings) -> None:
    """The GM's modifiers and figures, for whoever rolls this clash in this round."""
    if rulings == attacks.standing_rulings(clash):
        raise RuleError("Nothing was changed. Pick a modifier, or type a figure of your own.")
    clash.hub.rulings = asdict(rulings)
    clash.hub.save(update_fields=["rulings"])
    say(action, fight_state, f"The GM rules on the clash of {listed(len(clash.fighters))}: {rulings}.", *clash.fighters)


def _leave(action: Action, fight_state: FightState, leaver: Fighter, goes_free: bool) -> None:
    leaver.leaving, leaver.left_in = "", fight_state.fight.round
    if goes_free and leaver.character.state is State.UP:
        leaver.freed_in, leaver.moved = fight_state.fight.round, 0
        roster.release(fight_state, leaver)
        say(action, fight_state, "{} is free, and may move at once.", leaver)
    leaver.save(update_fields=["leaving", "left_in", "freed_in", "moved"])


def place(action: Action, fight_state: FightState, blow: Blow, set_damage: int | None = None) -> None:
    victim, striker = fight_state.fighters[blow.victim_id], fight_state.fighters[blow.striker_id]
    land(action, fight_state, striker, Aim(victim), blow.damage.overridden(set_damage))
    fight_state.fight.hits.filter(pk=blow.hit_id).delete()


def shoot(
    action: Action,
    fight_state: FightState,
    shooter: Fighter,
    aim: Aim,
    typed: int | None,
    rulings: Rulings = NO_RULINGS,
) -> None:
    target, ammunition = aim.victim, ammunition_among(shooter.character.items.all(), shooter.character)
    if (obstacle := deeds.why_not(fight_state, shooter, Deed.SHOOT)) or not ammunition:
        raise RuleError(obstacle)
    if target not in attacks.targets(fight_state, shooter):
        raise RuleError("Pick a living foe.")
    roster.reveal(action, fight_state, shooter)
    gear.take(action, ammunition, 1)
    shooter.shot_in = fight_state.fight.round
    shooter.save(update_fields=["shot_in"])
    shot = attacks.shot_at(fight_state, shooter, target, rulings)
    if target.character.state is State.UNCONSCIOUS:
        _wound(action, fight_state, shooter, aim, 0, rulings.set_damage)
    elif not fight_state.combatant(target).is_players:
        outcome = _roll(
            action,
            fight_state,
            attacks.shot_contest(fight_state, shot, aim),
            (typed, None),
            "{} shoots at {}",
            ("hits", "misses"),
        )
        if outcome.winner == shooter.side:
            _wound(action, fight_state, shooter, aim, outcome.margin, rulings.set_damage)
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


def defend(action: Action, fight_state: FightState, shot: Shot, typed: int | None) -> None:
    shooter = fight_state.fighters[shot.shooter_id]
    contest = attacks.shot_contest(fight_state, shot)
    outcome = _roll(
        action, fight_state, contest, (typed, None), "{} defends against {}'s shot", ("is missed", "is hit")
    )
    if outcome.winner == shooter.side:
        _wound(action, fight_state, shooter, attacks.aim_of(fight_state, shot), outcome.margin, shot.set_damage)
    shot.delete()


def _wound(
    action: Action, fight_state: FightState, shooter: Fighter, aim: Aim, margin: int, set_damage: int | None
) -> None:
    damage = fight_state.combatant(shooter).blow(fight_state.combatant(aim.victim), margin, action.house)
    land(action, fight_state, shooter, aim, damage.overridden(set_damage))


def strike_fallen(action: Action, fight_state: FightState, striker: Fighter, victim: Fighter) -> None:
    """The unconscious are hit without a roll. It takes the place of a shot: once in a round."""
    deeds.require(fight_state, striker, Deed.STRIKE_THE_FALLEN)
    if victim not in attacks.helpless(fight_state, striker):
        raise RuleError(f"{striker} cannot strike {fight_state.name(victim)} now.")
    roster.reveal(action, fight_state, striker)
    striker.shot_in = fight_state.fight.round
    striker.save(update_fields=["shot_in"])
    _wound(action, fight_state, striker, Aim(victim), 0, None)
