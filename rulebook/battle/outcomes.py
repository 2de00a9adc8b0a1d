"""What follows once the dice of a clash, a shot or a morale check have fallen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from rulebook import retainers
from rulebook.battle import moves
from rulebook.battle.clashes import Clash
from rulebook.battle.field import Field
from rulebook.battle.keeping import Recorder, Strike
from rulebook.battle.parts import B, F, L
from rulebook.clash import Side
from rulebook.health import State
from rulebook.melee import Contest, Leaving
from rulebook.pyramid import Spot


@dataclass(slots=True)
class Rolled(Generic[F]):
    """A contest that has been settled, with whatever was named before its roll."""

    contest: Contest
    winner: Side
    margin: int
    victim: F | None = None
    spot: Spot | None = None
    set_damage: int | None = None


def after_clash(recorder: Recorder[F, L], clash: Clash[F], rolled: Rolled[F]) -> None:
    fighters = recorder.field.fighters
    _deal_damage(recorder, clash, rolled)
    recorder.spend_conditions(rolled.contest, [*clash.blows[Side.PARTY], *clash.blows[Side.FOES]])
    for closer, foe in clash.closers[rolled.winner]:
        moves.close_in(recorder, fighters[closer.id], fighters[foe.id])
    if clash.melee.leaving:
        _leave(recorder, clash, rolled.winner)
    else:
        _mark_as_rolled(recorder, clash)


def _deal_damage(recorder: Recorder[F, L], clash: Clash[F], rolled: Rolled[F]) -> None:
    """With one victim in reach, or one who was named, the blow lands at once. With several, a hit waits."""
    field = recorder.field
    strikes = []
    for hitter, target in clash.blows[rolled.winner]:
        striker, victim = field.fighters[hitter.id], field.fighters[target.id]
        if rolled.victim in (None, victim):
            damage = field.blow(striker, victim, rolled.margin).overridden(rolled.set_damage)
            strikes.append(Strike(striker, victim, damage))
    if len(strikes) == 1:
        recorder.land(strikes[0], rolled.spot)
    elif strikes:
        contest = clash.plain_contest
        chooser = contest.roller_for(rolled.winner) or contest.roller
        recorder.offer_hit(field.fighters[chooser.id], strikes)
    elif not clash.melee.leaving:
        recorder.say("No weapon of the winners reaches, so nobody is hurt.")


def _mark_as_rolled(recorder: Recorder[F, L], clash: Clash[F]) -> None:
    round_ = recorder.field.fight.round
    for fighter in clash.fighters:
        fighter.fought_in = round_
        if fighter is clash.hub or len(clash.around) == 1:
            fighter.clashed_in = round_
        recorder.save(fighter, "fought_in", "clashed_in")


def _leave(recorder: Recorder[F, L], clash: Clash[F], winner: Side) -> None:
    """Whoever runs away gets free if they are still up. Whoever disengages must win as well."""
    field = recorder.field
    leaver = clash.hub
    leaver.leaving = ""
    leaver.left_in = field.fight.round
    goes_free = clash.melee.leaving is Leaving.FLEE or winner == leaver.side
    if goes_free and field.stats(leaver).body.state is State.UP:
        leaver.freed_in = field.fight.round
        leaver.moved = 0
        recorder.release(leaver)
        recorder.say("{} is free, and may move at once.", leaver)
    recorder.save(leaver, "leaving", "left_in", "freed_in", "moved")


def best_blow(field: Field[F, L], chooser: F | None, choices: Sequence[B]) -> B:
    """A hit goes to the foe nearest to falling, or the friend farthest from it."""

    def damage_still_borne(blow: B) -> int:
        body = field.stats(field.fighters[blow.victim_id]).body
        return body.damage_until(body.max_injuries) - blow.damage.value

    if chooser and chooser.side == field.fighters[choices[0].victim_id].side:
        return max(choices, key=damage_still_borne)
    return min(choices, key=damage_still_borne)


def shot_hindrances(field: Field[F, L], shooter: F, target: F) -> tuple[bool, bool]:
    """Whether a shot is from past its range, and whether it is into a clash."""
    past_range = field.fight.has_map and field.distance(shooter, target) > field.arms(shooter).range
    return past_range, bool(field.engaged_with(target))


def after_shot(recorder: Recorder[F, L], shooter: F, target: F, rolled: Rolled[F]) -> None:
    field = recorder.field
    at_stake = [(field.combatant(shooter), field.combatant(target))]
    if rolled.winner == shooter.side:
        damage = field.blow(shooter, target, rolled.margin).overridden(rolled.set_damage)
        recorder.land(Strike(shooter, target, damage), rolled.spot)
    recorder.spend_conditions(rolled.contest, at_stake)


def after_morale_check(recorder: Recorder[F, L], fighter: F, total: int) -> None:
    """A retainer who fails refuses to fight and leaves any clash, and may check again in each later round."""
    stats = recorder.field.stats(fighter)
    assert stats.morale is not None, "Only retainers check morale."
    fighter.check_called = False
    fighter.checked_in = recorder.field.fight.round
    fighter.injuries_faced = stats.body.injuries
    fighter.shaken = not retainers.holds(total, stats.morale)
    if fighter.shaken:
        recorder.release(fighter)
    else:
        fighter.held = True
    recorder.save(fighter, "check_called", "checked_in", "injuries_faced", "shaken", "held")
