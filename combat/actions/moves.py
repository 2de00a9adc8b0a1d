"""Moving, engaging, closing in and declaring a retreat."""

from campaigns.action import GM, Action
from characters.actions import gear
from characters.models import Item
from combat import movement
from combat.actions import roster
from combat.actions.telling import say
from combat.field import Field
from combat.models import Engagement, Fighter, Wall
from rulebook import hexes
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.hexes import Hex
from rulebook.melee import Leaving


def _require_turn(field: Field, fighter: Fighter) -> None:
    if not (field.viewer.is_gm or movement.may_move_now(field, fighter)):
        raise RuleError("Wait for your side's turn.")


def put(action: Action, field: Field, fighter: Fighter, there: Hex) -> None:
    """Someone unseen on that hex makes way, since a refusal would give them away."""
    for unseen in field.fight.fighters.filter(q=there.q, r=there.r).exclude(pk=fighter.pk):
        unseen = field.fighters.get(unseen.pk, unseen)
        unseen.q, unseen.r = roster.free_hex(field.fight, hexes.outwards(there))
        unseen.save(update_fields=["q", "r"])
        action.tell("fight", f"{unseen}, unseen, makes way for {fighter}.", GM, about=[field.fight])
    fighter.q, fighter.r = there
    fighter.save(update_fields=["q", "r", "moved"])


def move(action: Action, field: Field, fighter: Fighter, there: Hex) -> None:
    """Move by the rules. Where they do not allow it, the GM still places the fighter, and a player is told why."""
    _require_turn(field, fighter)
    if not field.fight.has_map or not there.on_map or there in field.walls:
        raise RuleError("Nobody can stand there.")
    if any(one.hex == there and (field.shown(one) or one == fighter) for one in field.fighters.values()):
        raise RuleError("That hex is taken.")
    options = movement.options(field, fighter)
    if field.fight.running and there in options.steps:
        _walk(action, field, fighter, there, options)
    elif action.is_gm:
        _place(action, field, fighter, there)
    elif field.engaged_with(fighter):
        raise RuleError(f"{fighter} is engaged. Disengage or run away first.")
    else:
        raise RuleError(f"{fighter} cannot get there in this turn. Pick a shaded hex.")


def _walk(action: Action, field: Field, fighter: Fighter, there: Hex, options: movement.Options) -> None:
    steps = options.steps[there]
    fighter.moved += steps
    put(action, field, fighter, there)
    roster.release(field, fighter)  # Only those with the fallen are left; they must not hold again from afar.
    say(action, field, "{} moves {} hex{}.", fighter, steps, "es" * (steps != 1))
    if foe := options.stopped_by.get(there):
        say(action, field, "{} stops {} with a longer reach.", foe, fighter)
        link(action, field, foe, fighter)


def _place(action: Action, field: Field, fighter: Fighter, there: Hex) -> None:
    put(action, field, fighter, there)
    say(action, field, "The GM places {}.", fighter)
    for engagement in list(field.engagements):
        a, b = field.fighters[engagement.attacker_id], field.fighters[engagement.defender_id]
        if fighter in (a, b) and a.hex.distance(b.hex) > field.meeting(a, b):
            _unlink(field, engagement)


def link(action: Action, field: Field, attacker: Fighter, defender: Fighter, distance: int | None = None) -> None:
    distance = distance or field.meeting(attacker, defender)
    engagement = Engagement(
        campaign=action.campaign, fight=field.fight, attacker=attacker, defender=defender, distance=distance
    )
    engagement.save()
    field.engagements.append(engagement)


def _unlink(field: Field, engagement: Engagement) -> None:
    field.engagements.remove(engagement)
    engagement.delete()


def engage(action: Action, field: Field, fighter: Fighter, foe: Fighter) -> None:
    """On a map the fighter first goes by the shortest way to where the ranges meet, and stops there."""
    _require_turn(field, fighter)
    if foe not in field.foes_of(fighter) or fighter.character.state is not State.UP:
        raise RuleError("Only two who stand, seen, on opposite sides can engage.")
    if foe in field.engaged_with(fighter):
        raise RuleError("They are engaged already.")
    if reluctance := field.why_unwilling(fighter):
        raise RuleError(reluctance)
    if not field.fight.has_map and not action.is_gm:
        raise RuleError("Without a map, the GM says who engages whom.")
    roster.reveal(action, field, fighter)
    if field.fight.has_map and not (action.is_gm and fighter.hex.distance(foe.hex) <= field.meeting(fighter, foe)):
        options = movement.options(field, fighter)
        if foe not in options.engage_from:
            raise RuleError(f"{fighter} cannot engage {field.name(foe)} in this turn.")
        # Of the nearest hexes, one where no other foe's reach would stop them.
        there = min(
            options.engage_from[foe], key=lambda one: (options.stopped_by.get(one, foe) != foe, options.steps[one])
        )
        if there != fighter.hex:
            _walk(action, field, fighter, there, options)
    if foe not in field.engaged_with(fighter):
        link(action, field, fighter, foe)
        say(action, field, "{} engages {}.", fighter, foe)
    fighter.moved, fighter.freed_in = fighter.character.speed(action.house), 0
    fighter.save(update_fields=["moved", "freed_in"])


def _engagement(field: Field, fighter: Fighter, foe: Fighter) -> Engagement:
    if foe not in field.engaged_with(fighter):
        raise RuleError("They are no longer engaged.")
    return field.engaged_with(fighter)[foe]


def part(action: Action, field: Field, fighter: Fighter, foe: Fighter) -> None:
    """The GM ends an engagement without a roll, such as to waive a longer reach's stop."""
    _unlink(field, _engagement(field, fighter, foe))
    say(action, field, "The GM parts {} and {}.", fighter, foe)


def set_closed(action: Action, field: Field, fighter: Fighter, foe: Fighter, closed: bool) -> None:
    engagement = _engagement(field, fighter, foe)
    engagement.distance = 1 if closed else field.meeting(fighter, foe)
    engagement.save(update_fields=["distance"])
    say(
        action,
        field,
        "The GM rules that {} and {} are {}.",
        fighter,
        foe,
        "at close quarters" if closed else "at full reach",
    )


def close_in(action: Action, field: Field, fighter: Fighter, foe: Fighter) -> None:
    """One hex nearer to a foe with a longer weapon, and no farther from the others than can be helped."""
    engaged = field.engaged_with(fighter)
    if foe not in engaged:
        return
    if field.fight.has_map:
        taken = field.walls | {one.hex for one in field.fighters.values() if field.shown(one)}
        nearer = [one for one in fighter.hex.neighbours() if one.distance(foe.hex) < fighter.hex.distance(foe.hex)]
        if not (free := [one for one in nearer if one not in taken]):
            say(action, field, "{} finds no room to close on {}.", fighter, foe)
            return
        put(action, field, fighter, min(free, key=lambda one: sum(one.distance(other.hex) for other in engaged)))
    else:
        engaged[foe].distance -= 1
        engaged[foe].save(update_fields=["distance"])
    say(action, field, "{} closes on {}.", fighter, foe)


def declare_leaving(action: Action, field: Field, fighter: Fighter, how: Leaving | None) -> None:
    """The attempt becomes a clash of its own, which is then rolled like any other."""
    _require_turn(field, fighter)
    if not field.engaged_with(fighter):
        raise RuleError(f"{fighter} is not engaged.")
    if not action.is_gm and field.fight.round in (fighter.left_in, fighter.fought_in):
        raise RuleError(f"{fighter} has had their roll in this round.")
    fighter.leaving = how or ""
    fighter.save(update_fields=["leaving"])
    words = {Leaving.DISENGAGE: "tries to disengage", Leaving.FLEE: "turns to run", None: "stays in the fight"}
    say(action, field, "{} {}.", fighter, words[how])


def change_gear(action: Action, field: Field, fighter: Fighter, item: Item, ready: bool = True) -> None:
    """On the fighter's own turn. Engagements hold, and a weapon that is now too short must close in."""
    _require_turn(field, fighter)
    if field.thrown_ahead(fighter) and not action.is_gm:
        raise RuleError(f"{fighter} has rolled with what they hold. Change it after the clash.")
    say(action, field, "{} {}.", fighter, gear.set_ready(action, fighter.character, item, ready))


def toggle_wall(action: Action, field: Field, there: Hex) -> None:
    fight = field.fight
    if not there.on_map or any(one.hex == there for one in field.fighters.values()):
        raise RuleError("Only an empty hex of the map can be blocked.")
    cleared, _ = fight.walls.filter(q=there.q, r=there.r).delete()
    if not cleared:
        Wall.objects.create(campaign=action.campaign, fight=fight, q=there.q, r=there.r)
    action.tell("fight", f"A hex is {'cleared' if cleared else 'blocked'}.", GM, about=[fight])
