"""What winning and losing a roll would bring, as one viewer may know it.

The damage comes from the functions of `attacks` that the actions deal it with. What it does to its victim would give
away their health, so only whoever runs the victim is told.
"""

from dataclasses import dataclass

from characters.queries.names import one_of, roll_call
from combat.models import Fighter, Shot
from combat.queries import attacks
from combat.queries.attacks import Aim, Rulings
from combat.queries.fight_state import Clash, FightState
from rulebook.clash import Side
from rulebook.health import State
from rulebook.injury_names import in_a_sentence
from rulebook.melee import Combatant, Contest, Leaving
from rulebook.pyramid import Pyramid, Spot
from rulebook.working import Sum


@dataclass(frozen=True)
class Harm:
    """What a blow does to its victim, beyond taking health."""

    injuries: int = 0
    fall: State | None = None
    """The state that it leaves them in, if that is a new one."""

    def __str__(self) -> str:
        """To follow "takes 3"."""
        if self.fall is State.DEAD:
            return "and dies"
        if self.fall:
            return "and falls unconscious"
        if self.injuries > 1:
            return f"and {self.injuries} injuries"
        if self.injuries:
            return "and an injury"
        return ""


@dataclass(frozen=True)
class Wound:
    """A blow that has yet to land."""

    damage: int
    harm: Harm
    through_armour: bool = False
    may_be_more: bool = False
    """By the house rule that adds the roll's margin."""
    where: str = ""
    """Like "to the wing", for a shot that is called at an injury with a name."""


@dataclass(frozen=True)
class Ending:
    wounds: dict[Wound, str]
    """Each with those who might take it, like "Ada or Bo". Only one of them all does."""
    notes: list[str]


@dataclass(frozen=True)
class Stakes:
    """Both endings of a roll, from the roller's side."""

    win: Ending
    lose: Ending
    warnings: list[str]


def wound(fight_state: FightState, aim: Aim, damage: Sum) -> Wound:
    if not fight_state.runs(aim.victim):
        return Wound(damage.value, Harm())
    dealt = fight_state.as_dealt(aim.victim, damage).value
    return Wound(dealt, _harm(fight_state, aim, dealt))


def _harm(fight_state: FightState, aim: Aim, damage: int) -> Harm:
    stats = fight_state.stats(aim.victim)
    if stats.pyramid and stats.pyramid.standing:
        return _harm_to_pyramid(stats.pyramid, aim.spot, damage)
    after = stats.body.struck(damage, fight_state.house, is_player_character=not stats.is_npc)
    injuries = after.injuries - stats.body.injuries
    if after.state is stats.state:
        return Harm(injuries)
    return Harm(injuries, after.state)


def _harm_to_pyramid(pyramid: Pyramid, spot: Spot | None, damage: int) -> Harm:
    after = pyramid.hit(spot, damage)
    injuries = len(pyramid.standing) - len(after.standing)
    if injuries and pyramid.unconscious:
        return Harm(injuries, State.DEAD)
    if injuries and after.unconscious:
        return Harm(injuries, State.UNCONSCIOUS)
    return Harm(injuries)


@dataclass(frozen=True)
class _Threat:
    """One blow that a roll could bring: as the narrowest win deals it, and as the widest does."""

    victim: Fighter
    least: Wound
    most: Wound


def of_clash(fight_state: FightState, clash: Clash, contest: Contest, aim: Aim | None, rulings: Rulings) -> Stakes:
    aims = attacks.aims_in(fight_state, clash, aim)
    threats: dict[Side, list[_Threat]] = {side: [] for side in Side}
    for side in Side:
        for striker, victim in clash.blows[side]:
            target = aims.get(side) or Aim(fight_state.fighters[victim.id])
            if target.victim.pk == victim.id:
                threats[side].append(_threat(fight_state, contest, striker, target, rulings.set_damage))
    ours = contest.roller.side
    win, lose = (
        _ending(fight_state, threats[side], _what_else(fight_state, clash, side, threats[side]))
        for side in (ours, ours.other)
    )
    return Stakes(win, lose, _warnings(fight_state, threats[ours.other] + threats[ours]))


def of_shot(fight_state: FightState, shot: Shot, contest: Contest, aim: Aim) -> Stakes:
    threats = [_threat_of_shot(fight_state, shot, contest, aim)]
    hit = _ending(fight_state, threats, notes=[])
    miss = Ending({}, ["The shot misses"])
    if contest.roller.id == shot.shooter_id:
        return Stakes(hit, miss, _warnings(fight_state, threats))
    return Stakes(miss, hit, _warnings(fight_state, threats))


def of_hit_by_shot(fight_state: FightState, shot: Shot, contest: Contest, aim: Aim) -> Wound:
    return _threat_of_shot(fight_state, shot, contest, aim).least


def _threat_of_shot(fight_state: FightState, shot: Shot, contest: Contest, aim: Aim) -> _Threat:
    shooter = fight_state.combatant(fight_state.fighters[shot.shooter_id])
    return _threat(fight_state, contest, shooter, aim, shot.set_damage)


def of_sure_blow(fight_state: FightState, striker: Fighter, aim: Aim, set_damage: int | None = None) -> Wound:
    """At someone unconscious, who is hit without a roll."""
    return wound(fight_state, aim, attacks.damage(fight_state, striker, aim.victim, 0, set_damage))


def _threat(fight_state: FightState, contest: Contest, striker: Combatant, aim: Aim, set_damage: int | None) -> _Threat:
    hitter = fight_state.fighters[striker.id]
    least, most = (
        wound(fight_state, aim, attacks.damage(fight_state, hitter, aim.victim, margin, set_damage))
        for margin in _margins(contest, striker.side)
    )
    victim = fight_state.combatant(aim.victim)
    through_armour = set_damage is None and victim.dr > 0 and victim.protection > 0
    where = ""
    if injury := attacks.injury_name(fight_state, aim):
        where = f"to {in_a_sentence(injury)}"
    narrowest = Wound(least.damage, least.harm, through_armour, most.damage > least.damage, where)
    return _Threat(aim.victim, narrowest, most)


def _margins(contest: Contest, winner: Side) -> tuple[int, int]:
    """The narrowest and the widest by which that side can win."""
    lowest, highest = (total - contest.target.value for total in _totals(contest.roller))
    if contest.both_roll:
        rivals_lowest, rivals_highest = _totals(contest.rival)
        lowest, highest = lowest - rivals_highest, highest - rivals_lowest
    if winner is not contest.roller.side:
        lowest, highest = -highest, -lowest
    narrowest = max(lowest, 0)
    if contest.tie.winner is not winner:
        narrowest = max(lowest, 1)
    return narrowest, max(narrowest, highest)


def _totals(roller: Combatant) -> tuple[int, int]:
    pool = roller.ability.rank.pool
    return pool.lowest + roller.ability.aptitude, pool.highest + roller.ability.aptitude


def _ending(fight_state: FightState, threats: list[_Threat], notes: list[str]) -> Ending:
    wounds: dict[Wound, list[str]] = {}
    for threat in threats:
        wounds.setdefault(threat.least, []).append(fight_state.name(threat.victim))
    return Ending({wound: one_of(names) for wound, names in wounds.items()}, notes)


def _what_else(fight_state: FightState, clash: Clash, winner: Side, threats: list[_Threat]) -> list[str]:
    notes = []
    if not threats:
        notes.append("No damage")
    closers = [fight_state.name(fight_state.fighters[closer.id]) for closer, _ in clash.closers[winner]]
    if len(closers) == 1:
        notes.append(f"{closers[0]} closes in")
    elif closers:
        notes.append(f"{roll_call(closers)} close in")
    hub = fight_state.name(clash.hub)
    if clash.melee.leaving and winner == clash.hub.side:
        notes.append(f"{hub} gets free")
    elif clash.melee.leaving is Leaving.FLEE:
        notes.append(f"{hub} gets free, if still standing")
    elif clash.melee.leaving:
        notes.append(f"{hub} stays engaged")
    return notes


def _warnings(fight_state: FightState, threats: list[_Threat]) -> list[str]:
    """Of any death, and of the fall of a player's fighter. A foe's fall is what everyone is hoping for."""
    victims: dict[str, list[str]] = {}
    for threat in threats:
        danger = ""
        if threat.least.harm.fall is State.DEAD:
            danger = "A hit would kill"
        elif threat.most.harm.fall is State.DEAD:
            danger = "A hit by a wide margin would kill"
        elif threat.least.harm.fall and fight_state.combatant(threat.victim).is_players:
            danger = "A hit would knock out"
        if danger:
            victims.setdefault(danger, []).append(fight_state.name(threat.victim))
    return [f"{danger} {one_of(names)}" for danger, names in victims.items()]
