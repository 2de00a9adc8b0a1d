"""A creature's injuries, as everyone may know them. They never say how much damage an injury can take."""

from dataclasses import dataclass, replace
from fractions import Fraction

from combat.models import Fighter
from combat.queries import attacks
from combat.queries.attacks import Aim
from combat.queries.fight_state import Clash, FightState
from rulebook import conditions
from rulebook.conditions import UNAFFECTED
from rulebook.skill_tests import difficulty


@dataclass(frozen=True)
class Stone:
    """One injury."""

    aim: str | None
    """As forms carry it. None once the injury is taken."""
    name: str
    where: str
    """Like "top injury"."""


@dataclass(frozen=True)
class Row:
    dv: int | None
    stones: list[Stone]
    chance: Fraction | None = None
    """Only on a clash's card, where the roller is known."""


@dataclass(frozen=True)
class Quarry:
    """A creature at which the viewer could call a shot in a clash."""

    fighter: int
    name: str
    rows: list[Row]


def rows(fight_state: FightState, fighter: Fighter) -> list[Row]:
    """From the top. Empty for someone who has no pyramid."""
    pyramid = fight_state.stats(fighter).pyramid
    if not pyramid:
        return []
    creature = fight_state.combatant(fighter)
    of_its_conditions = conditions.modifiers(UNAFFECTED, creature.bearer)
    found = []
    for row, healths in enumerate(pyramid.left):
        dv = None
        if any(healths) and not pyramid.unconscious:
            dv = difficulty(creature.ability.rank, [*pyramid.modifiers(row, fighter.exposed), *of_its_conditions]).value
        stones = []
        for place, health in enumerate(healths):
            aim = Aim(fighter, (row, place))
            where = attacks.place_in_words(row, place, len(healths))
            stones.append(Stone(str(aim) if health else None, attacks.injury_name(fight_state, aim), where))
        found.append(Row(dv, stones))
    return found


def quarries(fight_state: FightState, clash: Clash) -> list[Quarry]:
    victims = dict.fromkeys(aim.victim for aim, _ in attacks.called_shots(fight_state, clash))
    return [
        Quarry(victim.pk, fight_state.name(victim), _rows_in_clash(fight_state, clash, victim)) for victim in victims
    ]


def _rows_in_clash(fight_state: FightState, clash: Clash, victim: Fighter) -> list[Row]:
    """Each with the caller's chance, and with the total that they need in place of the plain DV."""
    found = []
    for number, row in enumerate(rows(fight_state, victim)):
        if standing := [place for place, stone in enumerate(row.stones) if stone.aim]:
            contest = attacks.clash_contest(fight_state, clash, Aim(victim, (number, standing[0])))
            chance = contest.odds
            if contest.roller.side == victim.side:
                chance = 1 - chance
            row = replace(row, dv=attacks.total_needed(contest), chance=chance)
        found.append(row)
    return found
