"""What an attack would come to, before it is rolled. The cards and the actions both work from this."""

from dataclasses import dataclass

from combat.models import Fighter, Shot
from combat.queries import deeds
from combat.queries.deeds import Deed
from combat.queries.fight_state import Clash, FightState
from rulebook import melee
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.melee import Contest
from rulebook.pyramid import LEAST_INJURIES, Spot
from rulebook.skill_tests import Modifier, circumstances


@dataclass(frozen=True)
class Aim:
    victim: Fighter
    spot: Spot | None = None

    def __str__(self) -> str:
        """As forms carry it."""
        return "-".join(map(str, (self.victim.pk, *(self.spot or ()))))

    @classmethod
    def read(cls, field: FightState, text: str) -> "Aim":
        parts = text.split("-")
        if len(parts) not in (1, 3) or not all(part.isascii() and part.isdigit() and len(part) < 16 for part in parts):
            raise RuleError("Pick a target.")
        victim = field.fighter(int(parts[0]))
        if not field.shown(victim):
            raise RuleError("Reveal that fighter first.")
        if len(parts) == 1:
            return cls(victim)
        stack, spot = victim.character.pyramid(field.house), (int(parts[1]), int(parts[2]))
        if not stack or spot not in stack.standing:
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

    def __str__(self) -> str:
        words = [one.label for one in circumstances(self.major, self.minor) if one.major or one.minor]
        words += [f"DV {self.set_dv}"] * (self.set_dv is not None)
        words += [f"{self.set_damage} damage"] * (self.set_damage is not None)
        return ", ".join(words) or "no modifiers"


NO_RULINGS = Rulings()


def called(field: FightState, attacker: Fighter, aim: Aim | None) -> list[Modifier]:
    stack = aim and aim.victim.character.pyramid(field.house)
    if not (aim and aim.spot and stack):
        return []
    return stack.modifiers(aim.spot[0], attacker.maneuver + aim.victim.exposed)


def standing_rulings(clash: Clash) -> Rulings:
    """What the GM has said of a clash that is yet to be rolled."""
    return Rulings(**clash.hub.rulings)


def clash_contest(field: FightState, clash: Clash, aim: Aim | None = None, rulings: Rulings | None = None) -> Contest:
    """Where both sides roll, either may call a shot, and pays for it from its own total."""
    rulings, plain = rulings or standing_rulings(clash), clash.melee.contest(field.house)
    modifiers: list[Modifier] = []
    for side, one in aims_in(field, clash, aim).items():
        roller = plain.roller_for(side)
        if not roller or one.victim.pk not in [victim.id for _, victim in clash.melee.blows(side)]:
            raise RuleError(f"Nobody in this clash can hurt {field.name(one.victim)} yet. Win a roll to close in.")
        costs = called(field, field.fighters[roller.id], one)
        modifiers += costs if roller is plain.roller else melee.as_the_other_sides(costs)
    if rulings.set_dv is not None and not plain.both_roll:
        ruled = clash.melee.contest(field.house, circumstances(rulings.major, rulings.minor), rulings.set_dv)
        return ruled.with_called_shot(modifiers)
    return clash.melee.contest(field.house, modifiers + circumstances(rulings.major, rulings.minor))


def aims_in(field: FightState, clash: Clash, aim: Aim | None) -> dict[Side, Aim]:
    """Each side's aim: one that was named with dice that wait, or else this one."""
    waiting = {one.aimed_ahead for one in clash.fighters if one.aimed_ahead}
    victims = [field.fighters[victim.id] for side in Side for _, victim in clash.melee.blows(side)] if waiting else []
    earlier = [Aim(victim, spot) for victim in victims for spot in _spots(field, victim)]
    return {Side(one.victim.side).other: one for one in [aim, *(one for one in earlier if str(one) in waiting)] if one}


def _spots(field: FightState, victim: Fighter) -> list[Spot | None]:
    stack = victim.character.pyramid(field.house)
    return [None, *(stack.standing if stack else ())]


def caller(field: FightState, contest: Contest, aim: Aim) -> Fighter | None:
    """Who would roll for a blow at that victim."""
    roller = contest.roller_for(Side(aim.victim.side).other)
    return field.fighters[roller.id] if roller else None


def aims(field: FightState, victim: Fighter) -> list[tuple[Aim, str]]:
    """A normal attack, and a called shot at each higher row of a pyramid."""
    stack, name = victim.character.pyramid(field.house), field.name(victim)
    found = [(Aim(victim), name)]
    if stack and stack.bottom and not stack.unconscious:
        higher = [spot for spot in stack.standing if spot[0] < stack.bottom[0]]
        found += [
            (Aim(victim, (row, place)), f"{name}, {_injury(row, place, len(stack.left[row]))}") for row, place in higher
        ]
    return found


def _injury(row: int, place: int, in_the_row: int) -> str:
    return f"{f'row {row + 1}' if row else 'top'} injury" + f" {place + 1}" * (in_the_row > 1)


def called_shots(field: FightState, clash: Clash) -> list[tuple[Aim, str]]:
    """Those that the viewer could call, for whoever rolls."""
    if not any(one.character.max_injuries >= LEAST_INJURIES for one in clash.fighters):
        return []
    contest = clash.melee.contest(field.house)
    sides = [Side(one.side) for one in rollers(field, contest) if field.runs(one) and not field.thrown_ahead(one)]
    victims = [victim for side in sides for _, victim in clash.melee.blows(side)]
    return [pair for victim in victims for pair in aims(field, field.fighters[victim.id])[1:]]


def why_waiting(field: FightState, clash: Clash) -> str:
    """Empty unless one of the clash's fighters has something to settle before it is rolled."""
    reasons = (deeds.why_not(field, fighter, Deed.CLASH) for fighter in clash.fighters)
    return next(filter(None, reasons), "")


def may_roll(field: FightState, clash: Clash, contest: Contest) -> bool:
    """The GM may roll a clash at any point of the round. A player rolls their own, when the round has come to it."""
    if clash.done or why_waiting(field, clash):
        return False
    is_time = field.viewer.is_gm or field.fight.clashing or bool(clash.melee.leaving)
    return is_time and any(_is_yet_to_roll(field, roller) for roller in rollers(field, contest))


def rollers(field: FightState, contest: Contest) -> list[Fighter]:
    """Whose dice settle it: the roller's, and then the rival's where both sides roll."""
    if contest.both_roll:
        return [field.fighters[contest.roller.id], field.fighters[contest.rival.id]]
    return [field.fighters[contest.roller.id]]


def _is_yet_to_roll(field: FightState, roller: Fighter) -> bool:
    return field.viewer.is_gm or (field.runs(roller) and not field.thrown_ahead(roller))


def targets(field: FightState, shooter: Fighter) -> list[Fighter]:
    """The foes who stand, and those who lie unconscious."""
    foes = [foe for foe in field.fighters.values() if foe.side != shooter.side and field.shown(foe)]
    return [foe for foe in foes if field.standing(foe) or foe.character.state is State.UNCONSCIOUS]


def shot_at(field: FightState, shooter: Fighter, target: Fighter, rulings: Rulings = NO_RULINGS) -> Shot:
    """The shot, not yet saved."""
    too_far = field.fight.has_map and shooter.hex.distance(target.hex) > field.arms(shooter).range
    return Shot(
        campaign=field.viewer.campaign,
        fight=field.fight,
        shooter=shooter,
        target=target,
        past_range=too_far or rulings.past_range,
        into_a_clash=bool(field.engaged_with(target)),
        major=rulings.major,
        minor=rulings.minor,
        set_dv=rulings.set_dv,
        set_damage=rulings.set_damage,
    )


def aim_of(field: FightState, shot: Shot) -> Aim:
    """Of a shot that waits for its defence. If its injury has gone meanwhile, it is a normal attack."""
    target = field.fighters[shot.target_id]
    return Aim(target, next((spot for spot in _spots(field, target) if spot == tuple(shot.spot)), None))


def shot_contest(field: FightState, shot: Shot, aim: Aim | None = None) -> Contest:
    shooter, target = field.fighters[shot.shooter_id], field.fighters[shot.target_id]
    pair = field.combatant(shooter), field.combatant(target)
    distance = melee.shot_penalties(shot.past_range, shot.into_a_clash)
    costs, ruled = called(field, shooter, aim or aim_of(field, shot)), circumstances(shot.major, shot.minor)
    if shot.set_dv is None:
        return melee.shot(*pair, distance + costs + ruled)
    contest = melee.shot(*pair, distance + ruled, shot.set_dv)
    if contest.roller.id == target.pk:
        costs = melee.as_the_other_sides(costs)
    return contest.with_called_shot(costs)


def helpless(field: FightState, striker: Fighter) -> list[Fighter]:
    """The unconscious foes that a fighter could strike now."""
    fight, arms = field.fight, field.arms(striker)
    if not (fight.running and deeds.may(field, striker, Deed.STRIKE_THE_FALLEN)):
        return []
    fallen = [one for one in field.fighters.values() if one.character.state is State.UNCONSCIOUS and field.shown(one)]
    near = [one for one in fallen if not fight.has_map or one.hex.distance(striker.hex) <= arms.reach + 1]
    return [one for one in near if one.side != striker.side]
