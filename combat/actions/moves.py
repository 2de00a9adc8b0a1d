"""Orders to move, to engage, to retreat and to change gear."""

from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from characters.actions import gear
from characters.models import Item
from combat.actions import bets, morale, roster
from combat.actions.placing import put
from combat.actions.recording import RowRecorder
from combat.actions.telling import say
from combat.models import Engagement, Fighter
from combat.queries.fight_state import FightState
from rulebook.battle import deeds, movement, moves
from rulebook.battle.deeds import Deed
from rulebook.errors import RuleError
from rulebook.hexes import Hex
from rulebook.melee import Leaving


def move(action: Action, fight_state: FightState, fighter: Fighter, there: Hex) -> None:
    """Move by the rules. Where they do not allow it, the GM still places the fighter, and a player is told why."""
    fight_state.require_runs(fighter)
    if not action.is_gm:
        deeds.require(fight_state, fighter, Deed.MOVE)
    if not fight_state.fight.has_map or not fight_state.ground.fits(there, fight_state.stats(fighter).size):
        raise RuleError("Nobody can stand there.")
    if there == fighter.hex or there in fight_state.taken(fighter):
        raise RuleError("That hex is taken.")
    options = movement.options(fight_state, fighter)
    if fight_state.fight.running and there in options.steps:
        _walk(action, fight_state, fighter, there, options)
    elif action.is_gm:
        set_down(action, fight_state, fighter, there)
        say(action, fight_state, "The GM places {}.", fighter)
    else:
        raise RuleError(f"{fighter} cannot get there in this turn. Pick a shaded hex.")


def _walk(
    action: Action, fight_state: FightState, fighter: Fighter, there: Hex, options: movement.Options[Fighter]
) -> None:
    moves.walk(RowRecorder(action, fight_state), fighter, there, options.steps[there], options.stopped_by.get(there))


def set_down(action: Action, fight_state: FightState, fighter: Fighter, there: Hex) -> None:
    """Against the rules. It ends engagements with those who are left out of range. The caller tells of it."""
    put(action, fight_state, fighter, there)
    for engagement in list(fight_state.engagements):
        attacker = fight_state.fighters[engagement.attacker_id]
        defender = fight_state.fighters[engagement.defender_id]
        if fighter in (attacker, defender) and not fight_state.ranges_meet(attacker, defender):
            _unlink(fight_state, engagement)
    moves.stretch_engagements(RowRecorder(action, fight_state), fighter)


def _unlink(fight_state: FightState, engagement: Engagement) -> None:
    fight_state.engagements.remove(engagement)
    engagement.delete()


def engage(action: Action, fight_state: FightState, fighter: Fighter, foe: Fighter) -> None:
    """On a map the fighter first goes by the shortest way to where the ranges meet, and stops there."""
    fight_state.require_runs(fighter)
    deeds.require(fight_state, fighter, Deed.ENGAGE)
    if foe.side == fighter.side:
        raise RuleError("Only two on opposite sides can engage.")
    if foe in fight_state.engaged_with(fighter):
        raise RuleError("They are engaged already.")
    deeds.require(fight_state, foe, Deed.BE_ENGAGED)
    roster.reveal(action, fight_state, fighter)
    morale.overrule_refusal(action, fight_state, fighter)
    if fight_state.fight.has_map and not (action.is_gm and fight_state.ranges_meet(fighter, foe)):
        _approach(action, fight_state, fighter, foe)
    moves.engage(RowRecorder(action, fight_state), fighter, foe)


def _approach(action: Action, fight_state: FightState, fighter: Fighter, foe: Fighter) -> None:
    """To the nearest hex from which to engage. If it can be, it is one where no other foe's reach stops them."""
    options = movement.options(fight_state, fighter)
    if foe not in options.engage_from:
        raise RuleError(f"{fighter} cannot engage {fight_state.name(foe)} in this turn.")
    unhindered = [there for there in options.engage_from[foe] if options.stopped_by.get(there) in (None, foe)]
    nearest = min(unhindered or options.engage_from[foe], key=lambda there: options.steps[there])
    if nearest != fighter.hex:
        _walk(action, fight_state, fighter, nearest, options)


def _engagement(fight_state: FightState, fighter: Fighter, foe: Fighter) -> Engagement:
    if foe not in fight_state.engaged_with(fighter):
        raise RuleError("They are no longer engaged.")
    return fight_state.engaged_with(fighter)[foe]


def part(action: Action, fight_state: FightState, fighter: Fighter, foe: Fighter) -> None:
    """The GM ends an engagement without a roll, such as to waive a longer reach's stop."""
    _unlink(fight_state, _engagement(fight_state, fighter, foe))
    say(action, fight_state, "The GM parts {} and {}.", fighter, foe)


def set_closed(action: Action, fight_state: FightState, fighter: Fighter, foe: Fighter, closed: bool) -> None:
    engagement = _engagement(fight_state, fighter, foe)
    if closed:
        engagement.distance = 1
        say(action, fight_state, "The GM rules that {} and {} are at close quarters.", fighter, foe)
    else:
        engagement.distance = fight_state.meeting(fighter, foe)
        say(action, fight_state, "The GM rules that {} and {} are at full reach.", fighter, foe)
    engagement.save(update_fields=["distance"])
    if fight_state.fight.has_map:
        moves.stretch_engagements(RowRecorder(action, fight_state), fighter)


def declare_leaving(action: Action, fight_state: FightState, fighter: Fighter, how: Leaving | None) -> None:
    """The attempt becomes a clash of its own, which is then rolled like any other."""
    fight_state.require_runs(fighter)
    deeds.require(fight_state, fighter, Deed.LEAVE)
    fighter.leaving = how or ""
    fighter.save(update_fields=["leaving"])
    words = {Leaving.DISENGAGE: "tries to disengage", Leaving.FLEE: "turns to run", None: "stays in the fight"}
    say(action, fight_state, "{} {}.", fighter, words[how])


def change_weapon(action: Action, fight_state: FightState, fighter: Fighter, item_id: int) -> None:
    fight_state.require_runs(
        fighter
    )  # Before the item is looked for, since a 404 would tell what someone else carries.
    change_gear(
        action, fight_state, fighter, get_object_or_404(fighter.character.items.exclude(weapon=None), pk=item_id)
    )


def change_gear(action: Action, fight_state: FightState, fighter: Fighter, item: Item, ready: bool = True) -> None:
    """On the fighter's own turn. Engagements hold, and a weapon that is now too short must close in."""
    fight_state.require_runs(fighter)
    deeds.require(fight_state, fighter, Deed.CHANGE_GEAR)
    what_they_do = gear.set_ready(action, fighter.character, item, ready)
    fight_state.take_account_of(fighter)
    say(action, fight_state, "{} {}.", fighter, what_they_do)
    bets.warn_of_changed_gear(action, fighter.character)
