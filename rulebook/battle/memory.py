"""A fight that is kept in memory: the `Field` and the `Recorder` of a simulation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from rulebook import hexes
from rulebook.battle.clashes import Pairs
from rulebook.battle.field import Field
from rulebook.battle.keeping import Strike
from rulebook.battle.parts import Link
from rulebook.battle.setups import Setup, WaitingBlow, WaitingHit
from rulebook.battle.units import Unit
from rulebook.clash import Side
from rulebook.ground import Ground
from rulebook.hexes import Hex
from rulebook.melee import Contest
from rulebook.pyramid import Spot
from rulebook.working import Sum


@dataclass
class Progress:
    """A `parts.Fight`."""

    has_map: bool
    round: int
    phase: int
    first: str
    friendly: bool
    over: bool = False


@dataclass
class Engagement(Link):
    pk: int
    attacker_id: int
    defender_id: int
    distance: int


class MemoryField(Field[Unit, Engagement]):
    may_overrule = True

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.house = setup.house
        self.fighters = {entrant.pk: Unit(entrant) for entrant in setup.entrants}
        self._retainers = [unit for unit in self.fighters.values() if self.is_retainer(unit)]
        self._blows: dict[tuple[object, ...], Sum] = {}
        self.reset(Side.PARTY)

    def reset(self, first: Side) -> None:
        setup = self.setup
        self._progress = Progress(setup.has_map, setup.round, setup.phase, first, setup.friendly)
        for unit in self.fighters.values():
            unit.reset()
        self._link_keys = count()
        self.engagements = [
            Engagement(next(self._link_keys), link.attacker_id, link.defender_id, link.distance)
            for link in setup.engagements
        ]
        self.hits = list(setup.hits)
        self.shots = list(setup.shots)

    # As a field

    @property
    def fight(self) -> Progress:
        return self._progress

    @property
    def ground(self) -> Ground:
        return self.setup.ground

    def stats(self, fighter: Unit) -> Unit:
        return fighter

    def name(self, fighter: Unit) -> str:
        return f"Fighter {fighter.pk}"

    def ammunition(self, fighter: Unit) -> tuple[int, str]:
        return fighter.shots_left, "ammunition"

    def has_rolled_ahead(self, fighter: Unit) -> bool:
        return False

    def standing(self, fighter: Unit) -> bool:
        """The same answer, sooner: it is asked a thousand times in a play, and nobody here is out of sight."""
        return not fighter.why_cannot_act and fighter.arrives <= self._progress.round

    def wavering(self) -> list[Unit]:
        return [unit for unit in self._retainers if self.why_check_morale(unit)]

    def form_of(self, fighter: Unit) -> tuple[object, ...]:
        """All that can change what they bring to a roll. Sums are remembered under it."""
        return fighter.pk, fighter.shaken, fighter.conditions, self.underfoot(fighter)

    def blow(self, striker: Unit, victim: Unit, margin: int) -> Sum:
        key = self.form_of(striker), self.form_of(victim), self.house.add_margin and margin
        if key not in self._blows:
            self._blows[key] = super().blow(striker, victim, margin)
        return self._blows[key]

    # As a recorder

    @property
    def field(self) -> "MemoryField":
        return self

    def save(self, changed: Unit | Engagement, *names: str) -> None:
        """It is all in memory already."""

    def say(self, sentence: str, *parts: object) -> None:
        """Nobody listens."""

    def put(self, fighter: Unit, there: Hex) -> None:
        fighter.hex = there

    def add_link(self, attacker: Unit, defender: Unit, distance: int) -> None:
        self.engagements.append(Engagement(next(self._link_keys), attacker.pk, defender.pk, distance))

    def release(self, fighter: Unit) -> None:
        pk = fighter.pk
        self.engagements = [link for link in self.engagements if pk not in (link.attacker_id, link.defender_id)]

    def land(self, strike: Strike[Unit], spot: Spot | None) -> None:
        victim = strike.victim
        victim.hurt(self.as_dealt(victim, strike.damage).value, spot, self.house)
        if victim.why_cannot_act:
            self.release(victim)

    def offer_hit(self, chooser: Unit, strikes: Sequence[Strike[Unit]]) -> None:
        blows = tuple(WaitingBlow(striker.pk, victim.pk, damage) for striker, victim, damage in strikes)
        self.hits.append(WaitingHit(chooser.pk, blows))

    def spend_conditions(self, contest: Contest, at_stake: Pairs) -> None:
        for unit in self.fighters.values():
            if unit.conditions:
                unit.after_roll(
                    was_tested=unit.pk in (contest.roller.id, contest.rival.id),
                    may_strike=any(striker.id == unit.pk for striker, _ in at_stake),
                    may_be_hit=any(victim.id == unit.pk for _, victim in at_stake),
                )

    def next_round(self) -> None:
        fight = self.fight
        fight.round += 1
        fight.phase = 0
        for unit in self.fighters.values():
            unit.moved = 0
            if unit.conditions and unit.arrives < fight.round:
                unit.after_round()
            if fight.has_map and unit.arrives == fight.round:
                self._make_way(unit)

    def _make_way(self, latecomer: Unit) -> None:
        """Someone may have come to stand where they were to arrive."""
        taken = self.taken(latecomer)
        free = (there for there in hexes.outwards(latecomer.hex) if there not in taken)
        latecomer.hex = next((there for there in free if self.ground.fits(there, latecomer.size)), latecomer.hex)
