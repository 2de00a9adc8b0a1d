"""Moving, engaging, closing in and declaring a retreat."""

from django.shortcuts import get_object_or_404
from django.template.defaultfilters import pluralize

from campaigns.log.action import GM, Action
from characters.actions import gear
from characters.models import Item
from combat.actions import bets, morale, roster
from combat.actions.telling import say
from combat.models import Engagement, Fighter, Wall
from combat.queries import deeds, movement
from combat.queries.deeds import Deed
from combat.queries.fight_state import FightState
from rulebook.errors import RuleError
from rulebook.hexes import Hex
from rulebook.melee import Leaving


def put(action: Action, fight_state: FightState, fighter: Fighter, there: Hex) -> None:
    """Someone unseen on that hex makes way, since a refusal would give them away."""
    for unseen in fight_state.fight.fighters.filter(q=there.q, r=there.r).exclude(pk=fighter.pk):
        unseen = fight_state.fighters.get(unseen.pk, unseen)
        roster.step_aside(fight_state.fight, unseen)
        action.tell("fight", f"{unseen}, unseen, makes way for {fighter}.", GM, about=[fight_state.fight])
    fighter.q, fighter.r = there
    fighter.save(update_fields=["q", "r", "moved"])


def move(action: Action, fight_state: FightState, fighter: Fighter, there: Hex) -> None:
    """Move by the rules. Where they do not allow it, the GM still places the fighter, and a player is told why."""
    fight_state.require_runs(fighter)
    if not action.is_gm:
        deeds.require(fight_state, fighter, Deed.MOVE)
    if not fight_state.fight.has_map or not there.on_map or there in fight_state.walls:
        raise RuleError("Nobody can stand there.")
    if there == fighter.hex or any(
        other.hex == there and fight_state.shown(other) for other in fight_state.fighters.values()
    ):
        raise RuleError("That hex is taken.")
    options = movement.options(fight_state, fighter)
    if fight_state.fight.running and there in options.steps:
        _walk(action, fight_state, fighter, there, options)
    elif action.is_gm:
        _place(action, fight_state, fighter, there)
    else:
        raise RuleError(f"{fighter} cannot get there in this turn. Pick a shaded hex.")


def _walk(action: Action, fight_state: FightState, fighter: Fighter, there: Hex, options: movement.Options) -> None:
    steps = options.steps[there]
    fighter.moved += steps
    put(action, fight_state, fighter, there)
    roster.release(fight_state, fighter)  # Only those with the fallen are left; they must not hold again from afar.
    say(action, fight_state, "{} moves {} hex{}.", fighter, steps, pluralize(steps, "es"))
    if foe := options.stopped_by.get(there):
        say(action, fight_state, "{} stops {} with a longer reach.", foe, fighter)
        link(action, fight_state, foe, fighter)


def _place(action: Action, fight_state: FightState, fighter: Fighter, there: Hex) -> None:
    put(action, fight_state, fighter, there)
    say(action, fight_state, "The GM places {}.", fighter)
    for engagement in list(fight_state.engagements):
        attacker = fight_state.fighters[engagement.attacker_id]
        defender = fight_state.fighters[engagement.defender_id]
        if fighter in (attacker, defender) and not _ranges_meet(fight_state, attacker, defender):
            _unlink(fight_state, engagement)
    _stretch_engagements(fight_state, fighter)


def _ranges_meet(fight_state: FightState, fighter: Fighter, foe: Fighter) -> bool:
    return fighter.hex.distance(foe.hex) <= fight_state.meeting(fighter, foe)


def _stretch_engagements(fight_state: FightState, fighter: Fighter) -> None:
    """On a map, an engagement's `distance` is the farthest that the two have stood apart in it."""
    for engagement in fight_state.engagements:
        ends = (engagement.attacker_id, engagement.defender_id)
        if fighter.pk in ends and set(ends) <= set(fight_state.fighters):
            apart = fight_state.fighters[ends[0]].hex.distance(fight_state.fighters[ends[1]].hex)
            if apart > engagement.distance:
                engagement.distance = apart
                engagement.save(update_fields=["distance"])


def link(
    action: Action, fight_state: FightState, attacker: Fighter, defender: Fighter, distance: int | None = None
) -> None:
    for fighter in (attacker, defender):
        if fighter.leaving and not fight_state.engaged_with(fighter):  # The clash that they meant to leave is gone.
            fighter.leaving = ""
            fighter.save(update_fields=["leaving"])
    distance = distance or fight_state.meeting(attacker, defender)
    engagement = Engagement(
        campaign=action.campaign, fight=fight_state.fight, attacker=attacker, defender=defender, distance=distance
    )
    engagement.save()
    fight_state.engagements.append(engagement)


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
    if fight_state.fight.has_map and not (action.is_gm and _ranges_meet(fight_state, fighter, foe)):
        _approach(action, fight_state, fighter, foe)
    if foe not in fight_state.engaged_with(fighter):
        link(action, fight_state, fighter, foe)
        say(action, fight_state, "{} engages {}.", fighter, foe)
    fighter.moved = fight_state.stats(fighter).speed
    fighter.freed_in = 0
    fighter.save(update_fields=["moved", "freed_in"])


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
        _stretch_engagements(fight_state, fighter)


def close_in(action: Action, fight_state: FightState, fighter: Fighter, foe: Fighter) -> None:
    """One hex nearer to a foe with a longer weapon, and no farther from the others than can be helped."""
    engaged = fight_state.engaged_with(fighter)
    if foe not in engaged:
        return
    if fight_state.fight.has_map:
        taken = fight_state.walls | {other.hex for other in fight_state.fighters.values() if fight_state.shown(other)}
        apart = fighter.hex.distance(foe.hex)
        nearer = [there for there in fighter.hex.neighbours() if there.distance(foe.hex) < apart and there not in taken]
        if not nearer:
            say(action, fight_state, "{} finds no room to close on {}.", fighter, foe)
            return
        best = min(nearer, key=lambda there: sum(there.distance(other.hex) for other in engaged))
        put(action, fight_state, fighter, best)
        _stretch_engagements(fight_state, fighter)
    else:
        engaged[foe].distance -= 1
        engaged[foe].save(update_fields=["distance"])
    say(action, fight_state, "{} closes on {}.", fighter, foe)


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


def toggle_wall(action: Action, fight_state: FightState, there: Hex) -> None:
    fight = fight_state.fight
    if not there.on_map or any(fighter.hex == there for fighter in fight_state.fighters.values()):
        raise RuleError("Only an empty hex of the map can be blocked.")
    cleared, _ = fight.walls.filter(q=there.q, r=there.r).delete()
    if cleared:
        action.tell("fight", "A hex is cleared.", GM, about=[fight])
    else:
        Wall.objects.create(campaign=action.campaign, fight=fight, q=there.q, r=there.r)
        action.tell("fight", "A hex is blocked.", GM, about=[fight])
