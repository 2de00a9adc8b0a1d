"""The arena: combat numbers, payouts, and the true chance of a bout."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from rulebook import clash
from rulebook.clash import Side, Tie
from rulebook.dice import Die, pick
from rulebook.house import House
from rulebook.melee import Combatant, Contest, Outcome
from rulebook.working import Sum

MOST_STATES = 5_000


@dataclass(frozen=True)
class Figures:
    """What the bookmakers look at."""

    notches: int
    aptitude: int
    health: int
    wagered: int = 1
    damage: int = 0
    reach: int = 0
    dr: int = 0


@dataclass(frozen=True)
class CombatNumber:
    factors: tuple[tuple[str, float], ...]

    @property
    def value(self) -> float:
        return math.cbrt(math.prod(value for _, value in self.factors))


def combat_number(fighter: Figures, foes: Sequence[Figures], skin: bool) -> CombatNumber:
    """The cube root of ability × durability × equipment. An ability, damage or reach of 0 counts as 0.5."""
    ability = (
        f"ability: {fighter.notches} notches × aptitude {fighter.aptitude}",
        fighter.notches * fighter.aptitude or 0.5,
    )
    if skin:
        return CombatNumber((ability, ("durability: health", fighter.health)))
    dr, foes_reach = fmean(foe.dr for foe in foes), fmean(foe.reach or 0.5 for foe in foes)
    damage, reach = fighter.damage or 0.5, fighter.reach or 0.5
    durability = (f"durability: health {fighter.health} × {fighter.wagered} wagered", fighter.health * fighter.wagered)
    label = f"equipment: damage {damage:g} ÷ (1 + DR {dr:.3g}) × reach {reach:g} ÷ {foes_reach:.3g}"
    return CombatNumber((ability, durability, (label, damage / (1 + dr) * reach / foes_reach)))


def side_number(side: Sequence[Figures], foes: Sequence[Figures], skin: bool) -> float:
    """Allies add their combat numbers."""
    return sum(combat_number(fighter, foes, skin).value for fighter in side)


def profit(stake: int, own: float, other: float) -> int:
    """What a winner gets beside the stake, rounded down to the bronze. Rounding first lets 19.999… pay 20."""
    return math.floor(round(stake * other / own, 9))


def contest(sides: dict[Side, list[Combatant]]) -> Contest:
    """With no player character fighting, each side's best rolls."""
    first, second = (max(sides[side], key=lambda one: clash.strength(one.ability)) for side in Side)
    return Contest(first, second, True, Sum("Penalty", ()), Tie(Side.PARTY, ""))


def ringside(house: House) -> House:
    """In the arena every hit deals at least 1, whatever the house rule, so that a bout always ends."""
    return replace(house, least_damage=max(1, house.least_damage))


def blow(
    sides: dict[Side, list[Combatant]], outcome: Outcome, house: House, die: Die
) -> tuple[Combatant, Combatant, Sum]:
    """The striker, a random victim and the damage. Reach is not tracked."""
    striker, losers = max(sides[outcome.winner], key=lambda one: one.arms.damage), sides[outcome.winner.other]
    victim = losers[pick(die, len(losers))]
    return striker, victim, striker.blow(victim, outcome.margin, ringside(house))


def simulate(sides: dict[Side, list[Combatant]], endurance: dict[int, int], house: House, die: Die) -> Side:
    """One whole bout, given the damage that each fighter can take before losing it. Ties are rolled again."""
    left, rolls = dict(endurance), contest(sides)
    while True:
        if (outcome := rolls.settle(house, die)).margin:
            _, victim, damage = blow(sides, outcome, house, die)
            left[victim.id] -= damage.value
            if left[victim.id] <= 0:
                return outcome.winner


def duel_chance(rolls: Contest, endurance: dict[int, int], house: House, in_a_clash: bool = False) -> float | None:
    """The roller's exact chance to win a duel, or None if it is too long to work out or nobody can be hurt.

    In a clash, as with a player character, ties go by its rule and a bow deals nothing.
    """
    roller, rival = rolls.roller, rolls.rival
    against = rival.ability.rank.pool.ways() if rolls.both_roll else {rolls.target.value - rival.ability.aptitude: 1}
    ways: Counter[tuple[int, int]] = Counter()  # Of each damage to the roller and to the rival.
    for total, count in roller.ability.rank.pool.ways().items():
        for other, other_count in against.items():
            lead = total + roller.ability.aptitude - other - rival.ability.aptitude
            won = clash.winner(lead, 0, roller.side, rolls.tie) is roller.side
            striker, victim = (roller, rival) if won else (rival, roller)
            damage = striker.blow(victim, abs(lead), house if in_a_clash else ringside(house)).value
            if damage and (not striker.arms.range if in_a_clash else lead):
                ways[(0, damage) if won else (damage, 0)] += count * other_count
    own, theirs = endurance[roller.id], endurance[rival.id]
    if not ways or own * theirs > MOST_STATES:
        return None
    chance: dict[tuple[int, int], float] = {}
    for mine in range(1, own + 1):
        for yours in range(1, theirs + 1):
            wins = (
                count * (1 if dealt >= yours else chance.get((mine - taken, yours - dealt), 0))
                for (taken, dealt), count in ways.items()
            )
            chance[mine, yours] = sum(wins) / ways.total()
    return chance[own, theirs]
