"""Health, damage and injuries."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from rulebook.house import House
from rulebook.working import Sum, Term

MOST_DAMAGE = 6
MOST_REACH = 3
MOST_DR = 3


class State(StrEnum):
    UP = "up"
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


@dataclass(frozen=True)
class Body:
    full_health: int
    max_injuries: int
    health: int
    injuries: int = 0
    roused: bool = False

    @property
    def state(self) -> State:
        """At maximum injuries the victim is unconscious until roused. One more kills, roused or not."""
        if self.injuries > self.max_injuries:
            return State.DEAD
        if self.injuries == self.max_injuries and not self.roused:
            return State.UNCONSCIOUS
        return State.UP

    def damage_until(self, injuries: int) -> int:
        """The damage that brings the body to that many injuries in all."""
        return (injuries - self.injuries - 1) * self.full_health + self.health

    def hurt(self, damage: int) -> "Body":
        """At 0 health the victim gains an injury and health refills; the remaining damage rolls on.

        >>> Body(full_health=5, max_injuries=2, health=1).hurt(2)
        Body(full_health=5, max_injuries=2, health=4, injuries=1, roused=False)
        """
        gained, lost = divmod(self.full_health - self.health + damage, self.full_health)
        injuries = min(self.injuries + gained, self.max_injuries + 1)
        return Body(
            full_health=self.full_health,
            max_injuries=self.max_injuries,
            health=self.full_health - lost,
            injuries=injuries,
            roused=self.roused,
        )

    def struck(self, damage: int, house: House, is_player_character: bool) -> "Body":
        """After one blow. By a house rule, the blow that fells a standing player character stops there.

        Someone roused has been felled already, and still dies at the next injury.

        >>> Body(full_health=2, max_injuries=2, health=2).struck(9, House(felling_blow_stops=True), True).state
        <State.UNCONSCIOUS: 'unconscious'>
        """
        if house.felling_blow_stops and is_player_character and self.injuries < self.max_injuries:
            damage = min(damage, self.damage_until(self.max_injuries))
        return self.hurt(damage)


def full_health(athlete_notches: int, house: House) -> Sum:
    """Only Athlete raises health."""
    rank = house.ladder.of(athlete_notches)
    terms = [Term("base health", house.base_health, ruling=True)]
    if rank:
        terms.append(Term(f"{rank.label} Athlete", rank * house.health_per_rank, ruling=True))
    return Sum("Health", tuple(terms))


def hit(
    weapon: Term, dr: int, margin: int, house: House, to_damage: Iterable[Term] = (), to_dr: Iterable[Term] = ()
) -> Sum:
    """A hit deals the weapon's damage less the armour's damage reduction (DR), and never under the least damage.

    `to_damage` and `to_dr` are what conditions add to those two figures.
    """
    terms = [weapon, *to_damage]
    if dr:
        terms.append(Term("armour", -dr, ruling=True))
    terms += [term.negated() for term in to_dr]
    if house.add_margin and margin:
        terms.append(Term("margin of the roll", margin, ruling=True))
    damage = Sum("Damage", tuple(terms))
    if damage.value < house.least_damage:
        shortfall = house.least_damage - damage.value
        return damage.plus([Term(f"a hit deals at least {house.least_damage}", shortfall, ruling=True)])
    return damage
