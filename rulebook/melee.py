"""One clash, worked out: who rolls, against what, and who can hurt whom."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from rulebook import clash, conditions, health, reach
from rulebook.clash import Side, Tie
from rulebook.conditions import UNAFFECTED, Bearer
from rulebook.dice import Die, Throw
from rulebook.errors import RuleError
from rulebook.hexes import Flank
from rulebook.house import House
from rulebook.reach import Arms
from rulebook.skill_tests import Ability, Modifier, Roll, difficulty
from rulebook.working import Sum, Term

POINTS_FOR_A_MAJOR = 3


@dataclass(frozen=True)
class Combatant:
    id: int
    side: Side
    ability: Ability
    arms: Arms
    dr: int
    is_players: bool
    only_defends: bool = False
    """As does a retainer who refuses to fight, and is caught by a foe."""
    bearer: Bearer = UNAFFECTED
    """Their conditions. `arms` and `dr` are without them."""

    @property
    def damage(self) -> int:
        return self.arms.damage + sum(term.value for term in self.bearer.damage_terms(self.arms.damage))

    @property
    def protection(self) -> int:
        """Their DR, with their conditions."""
        return self.dr + sum(term.value for term in self.bearer.dr_terms(self.dr))

    @property
    def standing(self) -> tuple[int, ...]:
        """Sorts fighters by Combatant skill, and equals by what their conditions do to it."""
        hindrance = 0
        if self.bearer.conditions:
            hindrance = in_points(conditions.modifiers(self.bearer)).value
        return (*clash.strength(self.ability), -hindrance)

    def blow(self, victim: "Combatant", margin: int, house: House) -> Sum:
        """Pass it through `conditions.stopped` as it lands."""
        weapon = Term(self.arms.name, self.arms.damage)
        if not (self.bearer.changes_blows or victim.bearer.changes_blows):  # A simulated bout works out thousands.
            return health.hit(weapon, victim.dr, margin, house)
        to_damage = [*self.bearer.damage_terms(weapon.value), *self.bearer.stop_terms()]
        return health.hit(weapon, victim.dr, margin, house, to_damage, victim.bearer.dr_terms(victim.dr))


class Leaving(StrEnum):
    DISENGAGE = "disengage"
    FLEE = "flee"


@dataclass(frozen=True)
class Outcome:
    winner: Side
    roll: Roll
    against: int
    rival_roll: Roll | None

    @property
    def margin(self) -> int:
        return abs(self.roll.total - self.against)


@dataclass(frozen=True)
class Contest:
    """The roller against a DV or, where both sides roll, against the rival's total plus `target`."""

    roller: Combatant
    rival: Combatant
    both_roll: bool
    target: Sum
    tie: Tie

    @property
    def odds(self) -> Fraction:
        ability, side = self.roller.ability, self.roller.side
        if self.both_roll:
            return clash.opposed_odds(ability, self.rival.ability, -self.target.value, side, self.tie)
        return clash.odds(ability, self.target.value, side, self.tie)

    def roller_for(self, side: Side) -> Combatant | None:
        """Who rolls for a side, if anyone does."""
        if side is self.roller.side:
            return self.roller
        if self.both_roll:
            return self.rival
        return None

    def with_called_shot(self, modifiers: Iterable[Modifier]) -> "Contest":
        """For a DV that the GM has set, which is a normal attack's. A called shot adds as much as its pyramid shows."""
        _, *added = difficulty(self.rival.ability.rank, modifiers).terms
        return replace(self, target=self.target.plus(added))

    def lead(self, die: Die) -> int:
        """Roll as `settle` does, without the working. Returns how far the roller is ahead."""
        ability, rivals = self.roller.ability, self.rival.ability
        lead = ability.rank.pool.roll(die) + ability.aptitude - self.target.value
        if self.both_roll:
            lead -= rivals.rank.pool.roll(die) + rivals.aptitude
        return lead

    def winner_by(self, lead: int) -> Side:
        return clash.winner(lead, 0, self.roller.side, self.tie)

    def settle(
        self, house: House, die: Die, typed: int | Throw | None = None, rival_typed: int | Throw | None = None
    ) -> Outcome:
        roll = self.roller.ability.roll(house, die, typed)
        against = self.target.value
        rival_roll = None
        if self.both_roll:
            try:
                rival_roll = self.rival.ability.roll(house, die, rival_typed)
            except RuleError as refusal:
                raise RuleError(refusal.message, "rival_dice") from None
            penalties = [term.negated() for term in self.target.terms]
            roll = Roll(roll.throw, roll.working.plus(penalties), roll.critical)
            against = rival_roll.total
        winner = clash.winner(roll.total, against, self.roller.side, self.tie)
        return Outcome(winner, roll, against, rival_roll)


def against_rank(
    roller: Combatant, rival: Combatant, modifiers: Iterable[Modifier], tie: Tie, set_dv: int | None, noun: str = "foe"
) -> Contest:
    """This and `against_roll` make every contest, and add both sides' conditions to its `modifiers`."""
    rank = rival.ability.rank
    modifiers = [*modifiers, *conditions.modifiers(roller.bearer, rival.bearer)]
    dv = difficulty(rank, modifiers, f"{rank.label} {noun}").overridden(set_dv)
    return Contest(roller, rival, both_roll=False, target=dv, tie=tie)


def against_roll(roller: Combatant, rival: Combatant, modifiers: Iterable[Modifier], tie: Tie) -> Contest:
    target = in_points([*modifiers, *conditions.modifiers(roller.bearer, rival.bearer)])
    return Contest(roller, rival, both_roll=True, target=target, tie=tie)


def shot(shooter: Combatant, target: Combatant, penalties: Sequence[Modifier], set_dv: int | None = None) -> Contest:
    """The shooter tests against the target's rank. A player who is shot at rolls to defend instead."""
    if target.is_players:
        return against_rank(target, shooter, as_the_other_sides(penalties), Tie(target.side, ""), set_dv)
    return against_rank(shooter, target, penalties, Tie(shooter.side, ""), set_dv)


def shot_penalties(past_range: bool, into_a_clash: bool) -> list[Modifier]:
    penalties = []
    if past_range:
        penalties.append(Modifier("shot from past its range", major=1, ruling=True))
    if into_a_clash:
        penalties.append(Modifier("shot into a clash", major=1, ruling=True))
    return penalties


def as_the_other_sides(modifiers: Iterable[Modifier]) -> list[Modifier]:
    """A penalty on the other side eases the roll by as much."""
    return [replace(modifier, major=-modifier.major, minor=-modifier.minor, ruling=True) for modifier in modifiers]


def in_points(modifiers: Iterable[Modifier]) -> Sum:
    """Where both sides roll there is no DV to move, so modifiers come off the roller's total."""
    terms = []
    for modifier in modifiers:
        if points := POINTS_FOR_A_MAJOR * modifier.major + modifier.minor:
            terms.append(modifier.as_term(points, ruling=True))
    return Sum("Penalty", tuple(terms))


def _best(fighters: Iterable[Combatant]) -> Combatant:
    """Someone who only defends stands for their side only if nobody else does. Of equals it is the least hindered."""
    return max(fighters, key=lambda fighter: (not fighter.only_defends, fighter.standing))


@dataclass(frozen=True)
class Melee:
    hub: Combatant
    around: tuple[Combatant, ...]
    distances: Mapping[int, int]
    """From the hub to each of those around it, by id."""
    engaged_first: Side
    flanked: Flank = Flank.NONE
    leaving: Leaving | None = None
    """Set if this is the hub's attempt to get away."""

    def on(self, side: Side) -> tuple[Combatant, ...]:
        if side is self.hub.side:
            return (self.hub,)
        return self.around

    def contest(self, house: House, modifiers: Iterable[Modifier] = (), set_dv: int | None = None) -> Contest:
        """The players' best rolls against the best foe's rank. With players on both sides or none, both do."""
        side = self._only_side_with_players()
        tie = clash.tie(len(self.on(Side.PARTY)), len(self.on(Side.FOES)), self.engaged_first, side, house)
        penalties = self._hub_penalties()
        if side is None:
            return against_roll(self.hub, _best(self.around), [*penalties, *modifiers], tie)
        roller = _best(fighter for fighter in self.on(side) if fighter.is_players)
        if side is not self.hub.side:
            penalties = as_the_other_sides(penalties)
        return against_rank(roller, _best(self.on(side.other)), [*penalties, *modifiers], tie, set_dv)

    def _only_side_with_players(self) -> Side | None:
        with_players = [side for side in Side if any(fighter.is_players for fighter in self.on(side))]
        if len(with_players) == 1:
            return with_players[0]
        return None

    def _hub_penalties(self) -> list[Modifier]:
        flank = Modifier("flanked", major=int(self.flanked is Flank.MAJOR), minor=int(self.flanked is Flank.MINOR))
        return [flank, Modifier("running away", major=int(self.leaving is Leaving.FLEE))]

    def distance(self, a: Combatant, b: Combatant) -> int:
        if a is self.hub:
            return self.distances[b.id]
        return self.distances[a.id]

    def can_hurt(self, striker: Combatant, victim: Combatant) -> bool:
        """A leaver deals nothing."""
        if striker.only_defends or (self.leaving and striker is self.hub):
            return False
        return self.distance(striker, victim) <= reach.hurting(striker.arms, victim.arms)

    def blows(self, winner: Side) -> list[tuple[Combatant, Combatant]]:
        """For each loser whom the winners can hurt: the hardest-hitting winner who reaches them, and that loser."""
        blows = []
        for victim in self.on(winner.other):
            strikers = [striker for striker in self.on(winner) if self.can_hurt(striker, victim)]
            if strikers:
                hardest = max(strikers, key=lambda striker: striker.damage)
                blows.append((hardest, victim))
        return blows

    def closers(self, winner: Side) -> list[tuple[Combatant, Combatant]]:
        """Each winner whose weapon is too short closes one hex: that winner, and the nearest foe out of its reach."""
        if self.leaving:
            return []
        closers = []
        for fighter in self.on(winner):
            if fighter.only_defends or fighter.arms.range:
                continue
            out_of_reach = [foe for foe in self.on(winner.other) if not self.can_hurt(fighter, foe)]
            if out_of_reach:
                nearest = min(out_of_reach, key=lambda foe: self.distance(fighter, foe))
                closers.append((fighter, nearest))
        return closers


def initiative(die: Die, party_typed: int | None = None, foes_typed: int | None = None) -> tuple[Side, int, int]:
    """1d6 for each side, and again on a tie. Returns who goes first, the party's die and the foes'.

    A real die that was typed stands, so on a tie only the other is thrown again.
    """
    if party_typed and party_typed == foes_typed:
        raise RuleError("That is a tie. Roll both dice again.", "foes_die")
    while True:
        party = party_typed or die(6)
        foes = foes_typed or die(6)
        if party > foes:
            return Side.PARTY, party, foes
        if foes > party:
            return Side.FOES, party, foes
