"""A fight's course: preparing it, starting it, its turns and its end."""

from collections.abc import Sequence
from dataclasses import replace

from django.template.defaultfilters import pluralize

from campaigns.log.action import GM, Action
from campaigns.log.facts import Ending, Fact, Happened, Named
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import people, squads
from characters.models import Character
from combat.actions import bets, morale, roster, running_out
from combat.actions.blows import NO_DICE, Typed
from combat.actions.recording import RowRecorder
from combat.actions.telling import Dice, fought, say
from combat.models import Fight
from combat.queries.fight_state import FightState
from rulebook import melee
from rulebook.battle import moves
from rulebook.battle.turns import CLASHES
from rulebook.clash import Side
from rulebook.dice import Pool, Throw
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.working import Sum, Term

SIDE_NAMES = {Side.PARTY: "the party", Side.FOES: "the foes"}


def prepare(
    action: Action,
    name: str,
    party: Sequence[Character],
    foes: Sequence[Character],
    has_map: bool,
    starts_engaged: bool = False,
) -> Fight:
    fight = Fight.objects.create(campaign=action.campaign, name=name, has_map=has_map, starts_engaged=starts_engaged)
    roster.add(action, fight, party, Side.PARTY)
    roster.add(action, fight, foes, Side.FOES)
    return fight


def keep_secret(action: Action, fight: Fight, first: Side | None = None) -> None:
    """For a fight that does not start at once."""
    if first:
        fight.first = first
        fight.first_is_picked = True
        fight.save(update_fields=["first", "first_is_picked"])
    action.tell("fight", f"“{fight}” is prepared.", GM, about=[fight])


def start(action: Action, fight_state: FightState, first: Side | None, typed: Typed = NO_DICE) -> None:
    """The GM picks who goes first, or the dice do. `typed` holds the party's real die and the foes'."""
    fight = fight_state.fight
    if fight.round:
        raise RuleError("This fight has already started.")
    if first and any(typed):
        raise RuleError("Pick who goes first, or type the dice, but not both.", "first")
    if fight.starts_engaged and not (first or any(typed)):
        first = Side.PARTY
    working = []
    shown = None
    if not first:
        first, party, foes = melee.initiative(action.die, *typed)
        terms = _die("the party's", party, typed[0]), _die("the foes'", -foes, typed[1])
        working = [Sum("Initiative", terms)]
        shown = _initiative_roll(party, foes, is_real=bool(typed[0]))
    fight.round = 1
    fight.first = first
    fight.save()
    _open_step(action, fight)
    roster.come_into_sight(
        action, fight_state, [fighter for fighter in fight_state.fighters.values() if fight_state.shown(fighter)]
    )
    opening = "“{}” begins, with {} first.", fight, SIDE_NAMES[first]
    facts = [fought(fight_state)]
    say(action, fight_state, *opening, working=working, kind="fight", dice=Dice(shown, shown), facts=facts)
    if fight.starts_engaged:
        pair_off(action, fight_state, distance=1)  # Close enough for every weapon to hurt.


def _initiative_roll(party: int, foes: int, is_real: bool) -> ShownRoll:
    throw = Throw(Pool((6,)), party)
    if not is_real:
        throw = replace(throw, faces=(party,))
    shown = ShownRoll.of_throw("The party", "Initiative", throw)
    if party > foes:
        return shown.judged(foes, won=True, outcome="Goes first")
    return shown.judged(foes, won=False, outcome="Goes second")


def _die(whose: str, value: int, typed: int | None) -> Term:
    if typed:
        return Term(f"{whose} 1d6 (real dice)", value, ruling=True)
    return Term(f"{whose} 1d6", value, ruling=True)


def pair_off(action: Action, fight_state: FightState, distance: int | None = None) -> None:
    """The side that goes first engages the other, by default where their ranges meet."""
    first = Side(fight_state.fight.first)
    attackers = [fighter for fighter in fight_state.on(first) if fight_state.standing(fighter)]
    defenders = [fighter for fighter in fight_state.on(first.other) if fight_state.standing(fighter)]
    if not (attackers and defenders):
        raise RuleError("A clash needs someone standing on each side.")
    moves.pair_off(RowRecorder(action, fight_state), attackers, defenders, distance)


def end_phase(action: Action, fight_state: FightState, phase: int) -> None:
    """The button names the phase that it ends, so that two taps do not end two."""
    if fight_state.fight.phase != phase:
        raise RuleError("The fight has already moved on.")
    advance(action, fight_state)


def advance(action: Action, fight_state: FightState) -> None:
    """To the other side's turn, then the clashes, then the next round."""
    if fight_state.fight.has_map and fight_state.fight.phase < CLASHES:
        _next_phase(action, fight_state)
    else:
        _next_round(action, fight_state)


def _next_phase(action: Action, fight_state: FightState) -> None:
    fight = fight_state.fight
    fight.phase += 1
    fight.save(update_fields=["phase"])
    _open_step(action, fight)
    if fight.turn:
        say(action, fight_state, "Round {}: the turn of {}.", fight.round, SIDE_NAMES[fight.turn])
    else:
        say(action, fight_state, "Round {}: the clashes.", fight.round)


def _next_round(action: Action, fight_state: FightState) -> None:
    fight = fight_state.fight
    _require_nothing_waiting(fight_state)
    skipped = [clash for clash in fight_state.clashes() if not clash.done]
    fight.round += 1
    fight.phase = 0
    fight.save(update_fields=["round", "phase"])
    _clear_steps(fight)
    _open_step(action, fight)
    say(action, fight_state, "Round {} begins.", fight.round)
    if len(skipped) == 1:
        say(action, fight_state, "The GM skipped a clash of the last round.")
    elif skipped:
        say(action, fight_state, "The GM skipped {} clashes of the last round.", len(skipped))
    running_out.as_a_round_begins(action, fight_state)
    arriving = [
        fighter for fighter in fight_state.fighters.values() if fighter.arrives == fight.round and not fighter.hidden
    ]
    if arriving:
        roster.come_into_sight(action, fight_state, arriving)
        say(action, fight_state, "Arriving: {}.", arriving)


def _open_step(action: Action, fight: Fight) -> None:
    fight.opened_by = action.event.number
    fight.save(update_fields=["opened_by"])


def _require_nothing_waiting(fight_state: FightState) -> None:
    if fight_state.hits() or fight_state.shots():
        raise RuleError("A hit or a shot is still waiting. Settle it first; “Roll all” does too.")


def _clear_steps(fight: Fight) -> None:
    fight.fighters.update(moved=0, leaving="", rolled_ahead=None, faces_ahead=[], aimed_ahead="", rulings={})
    fight.hits.all().delete()
    fight.shots.all().delete()


def end(action: Action, fight_state: FightState) -> None:
    fight = fight_state.fight
    _require_nothing_waiting(fight_state)
    _clear_steps(fight)
    closing = "“{}” ends after {} round{}.", fight, fight.round, pluralize(fight.round)
    say(action, fight_state, *closing, kind="fight", facts=[fought(fight_state, _ending(fight_state))])
    in_sight = [fighter for fighter in fight_state.fighters.values() if fight_state.shown(fighter)]
    for state in (State.UNCONSCIOUS, State.DEAD):
        if fallen := [fighter for fighter in in_sight if fighter.character.state is state]:
            facts = [Fact(Happened.HURT, who=[Named.of(fighter.character)], words=state) for fighter in fallen]
            say(action, fight_state, f"{state.title()}: {{}}.", fallen, kind="fight", facts=facts)
    running_out.on_leaving(action, fight_state, list(fight_state.fighters.values()))
    fight.over = True
    fight.save(update_fields=["over"])
    morale.after_the_fight(action, fight_state)
    bets.settle_after(action, fight)


def _ending(fight_state: FightState) -> Ending:
    """A side has won if it alone is left standing on the field."""
    standing = {fighter.side for fighter in fight_state.fighters.values() if fight_state.standing(fighter)}
    if standing == {Side.PARTY}:
        return Ending.WON
    if standing == {Side.FOES}:
        return Ending.LOST
    return Ending.UNDECIDED


def discard(action: Action, fight_state: FightState, with_foes: bool) -> None:
    """Delete a fight that is prepared or over. Its NPC foes can be retired with it."""
    if fight_state.fight.running:
        raise RuleError("End the fight first.")
    action.tell("fight", f"“{fight_state.fight}” is deleted.", GM)
    if with_foes:
        _retire_foes(action, fight_state)
    fight_state.fight.delete()


def _retire_foes(action: Action, fight_state: FightState) -> None:
    for foe in fight_state.on(Side.FOES):
        character = foe.character
        if not (character.is_npc and character.status == Character.Status.ACTIVE):
            continue
        if character.hidden or fight_state.shown(foe):
            people.retire(action, character)
            if character.is_goon:  # Or every fight would leave a dead squad in the Cast.
                squads.take_out([character])
        else:
            text = f"{character} stays in play. The players know them, and never saw them in this fight."
            action.tell("people", text, GM, about=[character])
