"""The arena: combat numbers, payouts, and how NPCs fight a bout."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean
from typing import NamedTuple

from rulebook import clash
from rulebook.clash import Side, Tie
from rulebook.dice import Die, pick
from rulebook.health import Body
from rulebook.house import House
from rulebook.melee import Combatant, Contest, Outcome, against_roll
from rulebook.working import Sum

MOST_STATES = 5_000


@dataclass(frozen=True)
class Figures:
    """What the bookmakers look at. They take no account of conditions."""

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
        _half_for_zero(fighter.notches * fighter.aptitude),
    )
    if skin:
        return CombatNumber((ability, ("durability: health", fighter.health)))
    durability = (f"durability: health {fighter.health} × {fighter.wagered} wagered", fighter.health * fighter.wagered)
    damage = _half_for_zero(fighter.damage)
    reach = _half_for_zero(fighter.reach)
    foes_dr = fmean(foe.dr for foe in foes)
    foes_reach = fmean(_half_for_zero(foe.reach) for foe in foes)
    equipment = (
        f"equipment: damage {damage:g} ÷ (1 + DR {foes_dr:.3g}) × reach {reach:g} ÷ {foes_reach:.3g}",
        damage / (1 + foes_dr) * reach / foes_reach,
    )
    return CombatNumber((ability, durability, equipment))


def _half_for_zero(figure: int) -> float:
    return figure or 0.5


def side_number(side: Sequence[Figures], foes: Sequence[Figures], skin: bool) -> float:
    """Allies add their combat numbers."""
    return sum(combat_number(fighter, foes, skin).value for fighter in side)


def profit(stake: int, own: float, other: float) -> int:
    """What a winner gets beside the stake, rounded down to the bronze. Rounding first lets 19.999… pay 20."""
    return math.floor(round(stake * other / own, 9))


def is_beaten(body: Body, loses_at: int) -> bool:
    """A creature that has lost the top of its pyramid can bear no more, however few its injuries."""
    return body.injuries >= min(loses_at, body.max_injuries)


def contest(sides: dict[Side, list[Combatant]]) -> Contest:
    """With no player character fighting, each side's best rolls."""
    return against_roll(_strongest(sides[Side.PARTY]), _strongest(sides[Side.FOES]), (), Tie(Side.PARTY, ""))


def _strongest(team: Sequence[Combatant]) -> Combatant:
    return max(team, key=lambda fighter: fighter.standing)


def ringside(house: House) -> House:
    """In the arena every hit deals at least 1, whatever the house rule, so that a bout always ends."""
    return replace(house, least_damage=max(1, house.least_damage))


def hardest_hitter(team: Sequence[Combatant]) -> Combatant:
    return max(team, key=lambda fighter: fighter.damage)


def blow(
    sides: dict[Side, list[Combatant]], outcome: Outcome, house: House, die: Die
) -> tuple[Combatant, Combatant, Sum]:
    """The striker, a random victim and the damage. Reach is not tracked."""
    striker = hardest_hitter(sides[outcome.winner])
    losers = sides[outcome.winner.other]
    victim = losers[pick(die, len(losers))]
    return striker, victim, striker.blow(victim, outcome.margin, ringside(house))


def simulate(sides: dict[Side, list[Combatant]], endurance: dict[int, int], house: House, die: Die) -> Side:
    """One whole bout, given the damage that each fighter can take before losing it. Ties are rolled again."""
    left = dict(endurance)
    rolls = contest(sides)
    while True:
        outcome = rolls.settle(house, die)
        if outcome.margin:
            _, victim, damage = blow(sides, outcome, house, die)
            left[victim.id] -= damage.value
            if left[victim.id] <= 0:
                return outcome.winner


def leads(rolls: Contest) -> Counter[int]:
    """How many of the equally likely throws put the roller ahead by each amount."""
    roller, rival = rolls.roller.ability, rolls.rival.ability
    against = {rolls.target.value: 1}
    if rolls.both_roll:
        against = {total + rival.aptitude + rolls.target.value: ways for total, ways in rival.rank.pool.ways().items()}
    found: Counter[int] = Counter()
    for total, ways in roller.rank.pool.ways().items():
        for other_total, other_ways in against.items():
            found[total + roller.aptitude - other_total] += ways * other_ways
    return found


class Exchange(NamedTuple):
    """What one roll of a duel does, as one of the two sees it."""

    taken: int
    dealt: int
    closes: bool = False


def race(stages: Sequence[Counter[Exchange]], own: int, theirs: int) -> float | None:
    """The exact chance to deal `theirs` damage before taking `own`.

    Each stage holds the ways to each exchange at one distance, and an exchange that closes leads to the next stage.
    None if it is too long to work out, or may reach a stage where nothing can happen.
    """
    stages = [Counter({exchange: ways for exchange, ways in stage.items() if any(exchange)}) for stage in stages]
    # Where every hit deals the same, only the number of hits matters.
    own_unit = math.gcd(*(exchange.taken for stage in stages for exchange in stage)) or own
    their_unit = math.gcd(*(exchange.dealt for stage in stages for exchange in stage)) or theirs
    own = math.ceil(own / own_unit)
    theirs = math.ceil(theirs / their_unit)
    if not all(stages) or own * theirs * len(stages) > MOST_STATES:
        return None
    chance: dict[tuple[int, int], float] = {}  # To win, by what each of the two can still take.
    for stage in reversed(stages):
        chance_once_closer = chance
        chance = {}
        for mine, yours in product(range(1, own + 1), range(1, theirs + 1)):
            wins = 0.0
            for (taken, dealt, closes), ways in stage.items():
                mine_left = mine - taken // own_unit
                yours_left = yours - dealt // their_unit
                if yours_left <= 0:
                    wins += ways
                elif mine_left > 0 and closes:
                    wins += ways * chance_once_closer[mine_left, yours_left]
                elif mine_left > 0:
                    wins += ways * chance[mine_left, yours_left]
            chance[mine, yours] = wins / stage.total()
    return chance[own, theirs]


def duel_chance(rolls: Contest, endurance: dict[int, int], house: House, in_a_clash: bool = False) -> float | None:
    """The roller's exact chance to win a duel, or None if it is too long to work out or nobody can be hurt.

    In a clash at close quarters, ties go by its rule and a bow deals nothing.
    """
    roller, rival = rolls.roller, rolls.rival
    if not in_a_clash:
        house = ringside(house)
    exchanges: Counter[Exchange] = Counter()
    for lead, ways in leads(rolls).items():
        if not lead and not in_a_clash:  # The arena rolls a tie again.
            continue
        if clash.winner(lead, 0, roller.side, rolls.tie) is roller.side:
            striker = roller
            exchange = Exchange(taken=0, dealt=roller.blow(rival, abs(lead), house).value)
        else:
            striker = rival
            exchange = Exchange(taken=rival.blow(roller, abs(lead), house).value, dealt=0)
        if in_a_clash and striker.arms.range:
            continue
        exchanges[exchange] += ways
    return race([exchanges], endurance[roller.id], endurance[rival.id])
