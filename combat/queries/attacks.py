"""What an attack would come to, before it is rolled. The cards and the actions both work from this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from campaigns.viewer import Viewer
from combat.models import Fighter, Shot
from combat.queries.fight_state import Clash, FightState
from rulebook import melee
from rulebook.battle import deeds, outcomes
from rulebook.battle.deeds import Deed
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.melee import Contest
from rulebook.pyramid import Spot
from rulebook.skill_tests import Modifier, circumstances
from rulebook.working import Sum


@dataclass(frozen=True)
class Aim:
    victim: Fighter
    spot: Spot | None = None

    def __str__(self) -> str:
        """As forms carry it."""
        if not self.spot:
            return str(self.victim.pk)
        row, place = self.spot
        return f"{self.victim.pk}-{row}-{place}"

    @classmethod
    def read(cls, fight_state: FightState, text: str) -> "Aim":
        parts = text.split("-")
        if len(parts) not in (1, 3) or not all(part.isascii() and part.isdigit() and len(part) < 16 for part in parts):
            raise RuleError("Pick a target.")
        victim = fight_state.fighter(int(parts[0]))
        if not fight_state.shown(victim):
            raise RuleError("Reveal that fighter first.")
        if len(parts) == 1:
            return cls(victim)
        spot = (int(parts[1]), int(parts[2]))
        if spot not in standing_spots(fight_state, victim):
            raise RuleError("That injury is already gone. Pick another.")
        return cls(victim, spot)


@dataclass(frozen=True)
class Rulings:
    """What the GM says of one roll."""

    major: int = 0
    minor: int = 0
    set_dv: int | None = None
    set_damage: int | None = None
    past_range: bool = False

    @property
    def modifiers(self) -> list[Modifier]:
        return [modifier for modifier in circumstances(self.major, self.minor) if modifier.major or modifier.minor]

    def __str__(self) -> str:
        words = [modifier.label for modifier in self.modifiers]
        if self.set_dv is not None:
            words.append(f"difficulty {self.set_dv}")
        if self.set_damage is not None:
            words.append(f"{self.set_damage} damage")
        return ", ".join(words) or "no modifiers"


NO_RULINGS = Rulings()
SentRulings = Mapping[str, Any]
"""The fields of `Rulings` that a form sent."""


def rulings_of(viewer: Viewer, sent: SentRulings, standing: Rulings = NO_RULINGS) -> Rulings:
    """Those that stand, and over them what was sent. Whatever a player sends, the rulings are the GM's alone."""
    if not viewer.is_gm:
        return standing
    return replace(standing, **sent)


def called(fight_state: FightState, attacker: Fighter, aim: Aim) -> list[Modifier]:
    """What a called shot costs. A normal attack costs nothing."""
    pyramid = fight_state.stats(aim.victim).pyramid
    if not (aim.spot and pyramid):
        return []
    row, _ = aim.spot
    return pyramid.modifiers(row, attacker.maneuver + aim.victim.exposed)


def total_needed(contest: Contest) -> int | None:
    """The lowest total that wins: the DV, or one more if a tie would lose. None where both sides roll."""
    if contest.both_roll:
        return None
    if contest.tie.winner is contest.roller.side:
        return contest.target.value
    return contest.target.value + 1


def damage(fight_state: FightState, striker: Fighter, victim: Fighter, margin: int, set_damage: int | None) -> Sum:
    """Of the striker's weapon, after a roll that was won by that margin."""
    return fight_state.blow(striker, victim, margin).overridden(set_damage)


def standing_rulings(clash: Clash) -> Rulings:
    """What the GM has said of a clash that is yet to be rolled."""
    return Rulings(**clash.hub.rulings)


def clash_contest(
    fight_state: FightState, clash: Clash, aim: Aim | None = None, rulings: Rulings | None = None
) -> Contest:
    """The contest with its called shots and the GM's rulings. Most clashes have neither."""
    rulings = rulings or standing_rulings(clash)
    costs = called_shot_costs(fight_state, clash, aim)
    if rulings.set_dv is not None and not clash.plain_contest.both_roll:
        return clash.melee.contest(fight_state.house, rulings.modifiers, rulings.set_dv).with_called_shot(costs)
    if costs or rulings.modifiers:
        return clash.melee.contest(fight_state.house, costs + rulings.modifiers)
    return clash.plain_contest


def called_shot_costs(fight_state: FightState, clash: Clash, aim: Aim | None) -> list[Modifier]:
    """Where both sides roll, either may call a shot, and pays for it from its own total. Refuses an impossible one."""
    costs: list[Modifier] = []
    for side, sides_aim in aims_in(fight_state, clash, aim).items():
        roller = clash.plain_contest.roller_for(side)
        if not roller or sides_aim.victim not in _victims(fight_state, clash, side):
            raise RuleError(
                f"Nobody in this clash can hurt {fight_state.name(sides_aim.victim)} yet. Win a roll to close in."
            )
        cost = called(fight_state, fight_state.fighters[roller.id], sides_aim)
        if roller is not clash.plain_contest.roller:
            cost = melee.as_the_other_sides(cost)
        costs += cost
    return costs


def _victims(fight_state: FightState, clash: Clash, winner: Side) -> list[Fighter]:
    """Those whom this side could hurt if it won."""
    return [fight_state.fighters[victim.id] for _, victim in clash.blows[winner]]


def aims_in(fight_state: FightState, clash: Clash, aim: Aim | None) -> dict[Side, Aim]:
    """Each side's aim: one that was named with dice that wait, or else this one."""
    by_side = {}
    if aim:
        by_side[Side(aim.victim.side).other] = aim
    named_earlier = {fighter.aimed_ahead for fighter in clash.fighters if fighter.aimed_ahead}
    if not named_earlier:
        return by_side
    for side in Side:
        for victim in _victims(fight_state, clash, side):
            for spot in (None, *standing_spots(fight_state, victim)):
                if str(Aim(victim, spot)) in named_earlier:
                    by_side[side] = Aim(victim, spot)
    return by_side


def standing_spots(fight_state: FightState, victim: Fighter) -> list[Spot]:
    """The injuries that still stand in the victim's pyramid, if they have one."""
    if pyramid := fight_state.stats(victim).pyramid:
        return list(pyramid.standing)
    return []


def caller(fight_state: FightState, contest: Contest, aim: Aim) -> Fighter | None:
    """Who would roll for a blow at that victim."""
    if roller := contest.roller_for(Side(aim.victim.side).other):
        return fight_state.fighters[roller.id]
    return None


def aims(fight_state: FightState, victim: Fighter) -> list[tuple[Aim, str]]:
    """A normal attack and the called shots, each with its label."""
    return [(Aim(victim), fight_state.name(victim)), *_called_shots_at(fight_state, victim)]


def _called_shots_at(fight_state: FightState, victim: Fighter) -> list[tuple[Aim, str]]:
    """One at each injury above the bottom row of a pyramid."""
    pyramid = fight_state.stats(victim).pyramid
    if not pyramid or not pyramid.bottom or pyramid.unconscious:
        return []
    bottom_row, _ = pyramid.bottom
    shots = []
    for row, place in pyramid.standing:
        if row < bottom_row:
            aim = Aim(victim, (row, place))
            injury = injury_name(fight_state, aim) or place_in_words(row, place, len(pyramid.left[row]))
            shots.append((aim, f"{fight_state.name(victim)}, {injury}"))
    return shots


def injury_name(fight_state: FightState, aim: Aim) -> str:
    """Empty unless the aim is at an injury whose name the viewer may know."""
    if not aim.spot:
        return ""
    stats = fight_state.stats(aim.victim)
    if fight_state.viewer.is_gm:
        return stats.injury_names.get(aim.spot, "")
    return stats.public_injury_names.get(aim.spot, "")


def place_in_words(row: int, place: int, in_the_row: int) -> str:
    label = "top injury"
    if row:
        label = f"row {row + 1} injury"
    if in_the_row > 1:
        label += f" {place + 1}"
    return label


def called_shots(fight_state: FightState, clash: Clash) -> list[tuple[Aim, str]]:
    """Those that the viewer could call, for whoever rolls."""
    shots: list[tuple[Aim, str]] = []
    if not any(fight_state.stats(fighter).pyramid for fighter in clash.fighters):
        return shots
    for roller in rollers(fight_state, clash):
        if fight_state.runs(roller) and not fight_state.thrown_ahead(roller):
            for victim in _victims(fight_state, clash, Side(roller.side)):
                shots += _called_shots_at(fight_state, victim)
    return shots


def why_waiting(fight_state: FightState, clash: Clash) -> str:
    """Empty unless one of the clash's fighters has something to settle before it is rolled."""
    for fighter in clash.fighters:
        if reason := deeds.why_not(fight_state, fighter, Deed.CLASH):
            return reason
    return ""


def may_roll(fight_state: FightState, clash: Clash) -> bool:
    """The GM may roll a clash at any point of the round. A player rolls their own, when the round has come to it."""
    if clash.done or why_waiting(fight_state, clash):
        return False
    is_time = fight_state.viewer.is_gm or fight_state.fight.clashing or bool(clash.melee.leaving)
    return is_time and any(_is_yet_to_roll(fight_state, roller) for roller in rollers(fight_state, clash))


def rollers(fight_state: FightState, clash: Clash) -> list[Fighter]:
    """Whose dice settle it: the roller's, and then the rival's where both sides roll."""
    contest = clash.plain_contest
    if contest.both_roll:
        return [fight_state.fighters[contest.roller.id], fight_state.fighters[contest.rival.id]]
    return [fight_state.fighters[contest.roller.id]]


def _is_yet_to_roll(fight_state: FightState, roller: Fighter) -> bool:
    return fight_state.viewer.is_gm or (fight_state.runs(roller) and not fight_state.thrown_ahead(roller))


def targets(fight_state: FightState, shooter: Fighter) -> list[Fighter]:
    """The foes who stand, and those who lie unconscious."""
    foes = [foe for foe in fight_state.fighters.values() if foe.side != shooter.side and fight_state.shown(foe)]
    return [foe for foe in foes if fight_state.standing(foe) or fight_state.stats(foe).state is State.UNCONSCIOUS]


def shot_at(fight_state: FightState, shooter: Fighter, target: Fighter, rulings: Rulings = NO_RULINGS) -> Shot:
    """The shot, not yet saved."""
    too_far, into_a_clash = outcomes.shot_hindrances(fight_state, shooter, target)
    return Shot(
        campaign=fight_state.viewer.campaign,
        fight=fight_state.fight,
        shooter=shooter,
        target=target,
        past_range=too_far or rulings.past_range,
        into_a_clash=into_a_clash,
        major=rulings.major,
        minor=rulings.minor,
        set_dv=rulings.set_dv,
        set_damage=rulings.set_damage,
    )


def aim_of(fight_state: FightState, shot: Shot) -> Aim:
    """Of a shot that waits for its defence. If its injury has gone meanwhile, it is a normal attack."""
    target = fight_state.fighters[shot.target_id]
    for spot in standing_spots(fight_state, target):
        if spot == tuple(shot.spot):
            return Aim(target, spot)
    return Aim(target)


def shot_contest(fight_state: FightState, shot: Shot, aim: Aim | None = None) -> Contest:
    shooter, target = fight_state.fighters[shot.shooter_id], fight_state.fighters[shot.target_id]
    pair = fight_state.combatant(shooter), fight_state.combatant(target)
    distance = melee.shot_penalties(shot.past_range, shot.into_a_clash)
    costs = called(fight_state, shooter, aim or aim_of(fight_state, shot))
    ruled = circumstances(shot.major, shot.minor)
    if shot.set_dv is None:
        return melee.shot(*pair, distance + costs + ruled)
    contest = melee.shot(*pair, distance + ruled, shot.set_dv)
    if contest.roller.id == target.pk:
        costs = melee.as_the_other_sides(costs)
    return contest.with_called_shot(costs)


def helpless(fight_state: FightState, striker: Fighter) -> list[Fighter]:
    """The unconscious foes that a fighter could strike now."""
    if not (fight_state.fight.running and deeds.may(fight_state, striker, Deed.STRIKE_THE_FALLEN)):
        return []
    fallen = [foe for foe in targets(fight_state, striker) if fight_state.stats(foe).state is State.UNCONSCIOUS]
    if not fight_state.fight.has_map:
        return fallen
    return [foe for foe in fallen if fight_state.distance(striker, foe) <= fight_state.arms(striker).reach + 1]
