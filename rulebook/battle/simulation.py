"""Playing a whole fight in memory, by the `tactics`. Nobody flees, uses an ability or gains a notch."""

from dataclasses import dataclass

from rulebook import melee
from rulebook.battle import clashes, moves, outcomes, rounds
from rulebook.battle.clashes import Clash, Grouping
from rulebook.battle.keeping import Strike
from rulebook.battle.memory import MemoryField
from rulebook.battle.outcomes import Rolled
from rulebook.battle.setups import Setup, WaitingShot
from rulebook.battle.turns import CLASHES
from rulebook.battle.units import Unit
from rulebook.clash import Side
from rulebook.dice import Die
from rulebook.health import State
from rulebook.melee import Contest
from rulebook.retainers import MORALE_DICE

MOST_ROUNDS = 100
MOST_REMEMBERED = 20_000


@dataclass(frozen=True)
class Ending:
    winner: Side | None
    """None for a draw."""
    rounds: int
    """Those played, with the one in which the setup stood."""
    states: dict[int, State]


class Simulation:
    """Keep one for many plays: it remembers the clashes that it has worked out.

    It is the `Roller` of its own field. Given the same dice it throws them in the same order as a real fight does.
    """

    def __init__(self, setup: Setup, most_rounds: int = MOST_ROUNDS) -> None:
        self.setup = setup
        self.most_rounds = most_rounds
        self.field = MemoryField(setup)
        self.rolls = 0
        """Of clashes, shots and morale, in all its plays."""
        self._sides = {side: self.field.on(side) for side in Side}
        self._clashes: dict[tuple[object, ...], Clash[Unit]] = {}
        self._shots: dict[tuple[object, ...], Contest] = {}

    def play(self, die: Die) -> Ending:
        self._die = die
        self._open()
        played = 0
        while played < self.most_rounds and len(self._still_fighting()) == len(Side):
            if played:
                self.field.next_round()
            played += 1
            before = self._standstill()
            self._play_round()
            if played > 1 and before and before == self._standstill():
                played = self.most_rounds  # Every later round would be the same.
        winner = None
        if len(fighting := self._still_fighting()) == 1:
            [winner] = fighting
        return Ending(winner, played, {pk: unit.body.state for pk, unit in self.field.fighters.items()})

    def _open(self) -> None:
        field, first = self.field, self.setup.first
        if not first:
            first, _, _ = melee.initiative(self._die)
        field.reset(first)
        if self.setup.pairs_off:
            attackers, defenders = ([*filter(field.standing, self._sides[side])] for side in (first, first.other))
            if attackers and defenders:
                moves.pair_off(field, attackers, defenders, self.setup.paired_at)

    def _play_round(self) -> None:
        field = self.field
        fight = field.fight
        first = Side(fight.first)
        rounds.settle(field, self)
        for phase, side in enumerate((first, first.other)):
            if fight.phase <= phase:
                fight.phase = phase
                rounds.take_turn(field, self, self._sides[side])
                rounds.settle(field, self)
        fight.phase = CLASHES
        rounds.resolve_all(field, self)

    def _still_fighting(self) -> list[Side]:
        """Those yet to arrive count, and a retainer who refuses to fight does not."""
        if loser := self.field.loser():
            return [loser.other]
        return [
            side
            for side, units in self._sides.items()
            if any(not (unit.why_cannot_act or unit.shaken) for unit in units)
        ]

    def _standstill(self) -> tuple[object, ...]:
        """What a round must change for the next to differ. Empty while time alone could change something."""
        field = self.field
        if field.engagements:
            return ()
        units = field.fighters.values()
        if any(unit.arrives > field.fight.round or unit.freed_in + 1 >= field.fight.round for unit in units):
            return ()
        if any(borne.rounds_left for unit in units for borne in unit.conditions):
            return ()
        return self.rolls, *[unit.hex for unit in units]

    # As a roller

    def place_a_hit(self) -> bool:
        field = self.field
        while field.hits:
            hit = field.hits.pop(0)
            if choices := [blow for blow in hit.blows if field.standing(field.fighters[blow.victim_id])]:
                chooser = None if hit.chooser_id is None else field.fighters.get(hit.chooser_id)
                blow = outcomes.best_blow(field, chooser, choices)
                field.land(Strike(field.fighters[blow.striker_id], field.fighters[blow.victim_id], blow.damage), None)
                return True
        return False

    def check_morale(self, fighter: Unit) -> None:
        self.rolls += 1
        outcomes.after_morale_check(self.field, fighter, MORALE_DICE.roll(self._die))

    def shoot(self, shooter: Unit, target: Unit) -> None:
        shooter.shots_left -= 1
        shooter.shot_in = self.field.fight.round
        shot = WaitingShot(shooter.pk, target.pk, *outcomes.shot_hindrances(self.field, shooter, target))
        if target.combatant.is_players:
            self.field.shots.append(shot)
        else:
            self._roll_shot(shot)

    def defend_a_shot(self) -> bool:
        field = self.field
        while field.shots:
            shot = field.shots.pop(0)
            if field.standing(field.fighters[shot.target_id]):
                self._roll_shot(shot)
                return True
        return False

    def _roll_shot(self, shot: WaitingShot) -> None:
        field = self.field
        shooter, target = field.fighters[shot.shooter_id], field.fighters[shot.target_id]
        key = shot, field.form_of(shooter), field.form_of(target)
        if key not in self._shots:
            penalties = melee.shot_penalties(shot.past_range, shot.into_a_clash)
            self._shots[key] = melee.shot(field.combatant(shooter), field.combatant(target), penalties)
        outcomes.after_shot(field, shooter, target, self._roll(self._shots[key]))

    def roll_clash(self, group: Grouping[Unit]) -> None:
        field = self.field
        distances, engaged_first = clashes.layout(field, group)
        forms = map(field.form_of, (group.hub, *group.around))
        key = *forms, *distances.values(), engaged_first, clashes.flanking(field, group)
        if key not in self._clashes:
            if len(self._clashes) >= MOST_REMEMBERED:
                self._clashes.clear()
            self._clashes[key] = clashes.work_out(field, group)
        clash = self._clashes[key]
        outcomes.after_clash(field, clash, self._roll(clash.plain_contest))

    def _roll(self, contest: Contest) -> Rolled[Unit]:
        self.rolls += 1
        lead = contest.lead(self._die)
        return Rolled(contest, contest.winner_by(lead), abs(lead))
