"""Moving, engaging and closing in, once they are known to be allowed."""

from rulebook.battle import movement
from rulebook.battle.keeping import Recorder
from rulebook.battle.parts import F, L
from rulebook.hexes import Hex


def walk(recorder: Recorder[F, L], fighter: F, there: Hex, steps: int, stopped_by: F | None) -> None:
    hexes = fighter.hex.distance(there)
    fighter.moved += steps
    recorder.put(fighter, there)
    recorder.release(fighter)  # Only those with the fallen are left; they must not hold again from afar.
    if steps > hexes:
        recorder.say("{} moves {}, in {} steps.", fighter, _counted(hexes), steps)
    else:
        recorder.say("{} moves {}.", fighter, _counted(hexes))
    if stopped_by:
        recorder.say("{} stops {} with a longer reach.", stopped_by, fighter)
        link(recorder, stopped_by, fighter)


def _counted(hexes: int) -> str:
    return "1 hex" if hexes == 1 else f"{hexes} hexes"


def link(recorder: Recorder[F, L], attacker: F, defender: F, distance: int | None = None) -> None:
    """By default the two stand where their ranges meet."""
    field = recorder.field
    for fighter in (attacker, defender):
        if fighter.leaving and not field.engaged_with(fighter):  # The clash that they meant to leave is gone.
            fighter.leaving = ""
            recorder.save(fighter, "leaving")
    recorder.add_link(attacker, defender, distance or field.meeting(attacker, defender))


def engage(recorder: Recorder[F, L], fighter: F, foe: F) -> None:
    """From where the fighter stands. It ends their move."""
    field = recorder.field
    if foe not in field.engaged_with(fighter):
        link(recorder, fighter, foe)
        recorder.say("{} engages {}.", fighter, foe)
    fighter.moved = max(fighter.moved, field.speed(fighter))
    fighter.freed_in = 0
    recorder.save(fighter, "moved", "freed_in")


def pair_off(recorder: Recorder[F, L], attackers: list[F], defenders: list[F], distance: int | None = None) -> None:
    """The smaller side goes round again, until everyone is engaged."""
    for pair in range(max(len(attackers), len(defenders))):
        link(recorder, attackers[pair % len(attackers)], defenders[pair % len(defenders)], distance)


def close_in(recorder: Recorder[F, L], fighter: F, foe: F) -> None:
    """One hex nearer to a foe with a longer weapon."""
    field = recorder.field
    engagement = field.engaged_with(fighter).get(foe)
    if not engagement:
        return
    if not field.fight.has_map:
        engagement.distance -= 1
        recorder.save(engagement, "distance")
    elif there := movement.closing_step(field, fighter, foe):
        recorder.put(fighter, there)
        stretch_engagements(recorder, fighter)
    else:
        recorder.say("{} finds no room to close on {}.", fighter, foe)
        return
    recorder.say("{} closes on {}.", fighter, foe)


def stretch_engagements(recorder: Recorder[F, L], fighter: F) -> None:
    """On a map, an engagement's `distance` is the farthest that the two have stood apart in it."""
    field = recorder.field
    for engagement in field.engagements:
        ends = (engagement.attacker_id, engagement.defender_id)
        if fighter.pk in ends and all(end in field.fighters for end in ends):
            apart = field.distance(field.fighters[ends[0]], field.fighters[ends[1]])
            if apart > engagement.distance:
                engagement.distance = apart
                recorder.save(engagement, "distance")
