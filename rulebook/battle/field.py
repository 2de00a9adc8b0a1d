"""A fight as it stands: who is where, who is engaged, and what they bring to a roll."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import replace
from typing import Generic

from rulebook import arena, conditions, ground, reach
from rulebook.battle import turns
from rulebook.battle.parts import F, Fight, L, Stats
from rulebook.clash import Side
from rulebook.conditions import Bearer, Condition
from rulebook.ground import Ground
from rulebook.hexes import Hex
from rulebook.house import House
from rulebook.melee import Combatant
from rulebook.reach import Arms
from rulebook.working import Sum, Term


class Field(ABC, Generic[F, L]):
    """It only reads. A subclass says where its fighters come from."""

    house: House
    fighters: dict[int, F]
    engagements: list[L]
    may_overrule: bool
    """Whether orders come from the GM, who may act out of turn."""

    @property
    @abstractmethod
    def fight(self) -> Fight: ...

    @property
    @abstractmethod
    def ground(self) -> Ground: ...

    @abstractmethod
    def stats(self, fighter: F) -> Stats: ...

    @abstractmethod
    def name(self, fighter: F) -> str: ...

    @abstractmethod
    def ammunition(self, fighter: F) -> tuple[int, str]:
        """How many shots are left for the weapon in hand, and what they are called."""

    @abstractmethod
    def has_rolled_ahead(self, fighter: F) -> bool:
        """Whether their dice wait for another player's."""

    def underfoot(self, fighter: F) -> tuple[Condition, ...]:
        """The conditions that the ground gives. A large creature has those of the hex under its centre."""
        if self.fight.has_map and (condition := self.ground.at(fighter.hex).condition):
            return (condition,)
        return ()

    def combatant(self, fighter: F) -> Combatant:
        stats = self.stats(fighter)
        if underfoot := self.underfoot(fighter):
            bearer = Bearer((*stats.combatant.bearer.conditions, *underfoot), stats.skill)
            return replace(stats.combatant, bearer=bearer)
        return stats.combatant

    def arms(self, fighter: F) -> Arms:
        return self.stats(fighter).combatant.arms

    def speed(self, fighter: F) -> int:
        usual = self.stats(fighter).usual_speed
        return usual + sum(term.value for term in self.combatant(fighter).bearer.speed_terms(usual))

    def blow(self, striker: F, victim: F, margin: int) -> Sum:
        """The damage of the striker's weapon, after a roll that was won by that margin."""
        return self.combatant(striker).blow(self.combatant(victim), margin, self.house)

    def as_dealt(self, victim: F, blow: Sum) -> Sum:
        """A blow as it lands. A condition or a friendly bout may pull it, which tells of the victim's health."""
        stats = self.stats(victim)
        blow = conditions.stopped(blow, stats.body, stats.pyramid)
        if self.fight.friendly and victim.loses_at and not blow.is_overridden:
            spared = blow.value - max(0, stats.body.damage_until(victim.loses_at))
            if spared > 0:
                return blow.plus([Term("a friendly bout stops at the wagered injury", -spared, ruling=True)])
        return blow

    def shown(self, fighter: F) -> bool:
        return turns.is_in_sight(fighter, self.fight.round)

    def standing(self, fighter: F) -> bool:
        """On the field for all to see, and able to fight."""
        return self.shown(fighter) and not self.stats(fighter).why_cannot_act

    def on(self, side: str) -> list[F]:
        return [fighter for fighter in self.fighters.values() if fighter.side == side]

    def foes_of(self, fighter: F) -> list[F]:
        return [foe for foe in self.fighters.values() if foe.side != fighter.side and self.standing(foe)]

    def loser(self) -> Side | None:
        """Of an arena bout, once it is decided."""
        for fighter in self.fighters.values():
            if fighter.loses_at and arena.is_beaten(self.stats(fighter).body, fighter.loses_at):
                return Side(fighter.side)
        return None

    def hexes_of(self, fighter: F) -> frozenset[Hex]:
        return ground.covered(fighter.hex, self.stats(fighter).size)

    def distance(self, fighter: F, other: F) -> int:
        """On a map, between their nearest hexes."""
        return ground.gap(fighter.hex, self.stats(fighter).size, other.hex, self.stats(other).size)

    def within(self, distance: int, mover: F, other: F) -> frozenset[Hex]:
        """Where the mover's centre would put them at most that far from the other. At 0 the two overlap."""
        return ground.covered(other.hex, distance + self.stats(mover).size + self.stats(other).size)

    def crowded_by(self, others: Collection[F], mover: F) -> frozenset[Hex]:
        """Where the mover's centre would have them overlap one of the others."""
        return frozenset().union(*[self.within(0, mover, other) for other in others])

    def taken(self, mover: F) -> frozenset[Hex]:
        """Where the mover cannot stand for those in sight, the fallen too."""
        others = [other for other in self.fighters.values() if other.pk != mover.pk and self.shown(other)]
        return self.crowded_by(others, mover)

    def meeting(self, fighter: F, foe: F) -> int:
        """How far apart the two are when their ranges meet."""
        return reach.meeting(self.arms(fighter), self.arms(foe))

    def ranges_meet(self, fighter: F, foe: F) -> bool:
        return self.distance(fighter, foe) <= self.meeting(fighter, foe)

    def links(self) -> list[L]:
        """The engagements that hold. The fallen drop out at once, however they fell."""
        standing = {pk for pk, fighter in self.fighters.items() if self.standing(fighter)}
        return [link for link in self.engagements if link.attacker_id in standing and link.defender_id in standing]

    def engaged_with(self, fighter: F) -> dict[F, L]:
        """Each foe whose engagement with this fighter holds."""
        engaged: dict[F, L] = {}
        if not self.standing(fighter):
            return engaged
        pk = fighter.pk
        for link in self.engagements:
            if link.attacker_id == pk:
                foe = self.fighters.get(link.defender_id)
            elif link.defender_id == pk:
                foe = self.fighters.get(link.attacker_id)
            else:
                continue
            if foe and self.standing(foe):
                engaged[foe] = link
        return engaged

    def has_the_move(self, fighter: F) -> bool:
        """On their side's turn, or at once on getting free."""
        fight = self.fight
        return turns.is_turn_of(fight, fighter.side) or (turns.is_running(fight) and fighter.freed_in == fight.round)

    def untouchable(self, fighter: F) -> bool:
        return turns.has_just_got_free(fighter, self.fight)

    def is_retainer(self, fighter: F) -> bool:
        return self.stats(fighter).morale is not None

    def why_check_morale(self, fighter: F) -> str:
        """Empty unless the rules call for a check from this retainer now."""
        if not (self.is_retainer(fighter) and turns.is_running(self.fight) and self.standing(fighter)):
            return ""
        stats = self.stats(fighter)
        if fighter.check_called:
            return "the GM calls for it"
        if stats.body.injuries > fighter.injuries_faced:
            return "injured"
        if not fighter.checked_in and not stats.is_trained:
            return "untrained, and entering a fight"
        if fighter.shaken and fighter.checked_in < self.fight.round:
            return "trying again"
        return ""

    def wavering(self) -> list[F]:
        """The retainers whose morale check is waiting."""
        return [fighter for fighter in self.fighters.values() if self.why_check_morale(fighter)]
