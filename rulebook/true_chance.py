"""A bout's true chance: exact for a duel, and otherwise simulated within a fixed amount of work.

Everyone keeps their rank and their weapon, and makes plain attacks. A bout with a player's fighter is played by the
engine of real fights, `rulebook.battle`. One between NPCs has the arena's own rules, without rounds.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, cycle, islice
from statistics import NormalDist

from rulebook import arena, reach
from rulebook.arena import Exchange
from rulebook.battle.setups import NO_SKILL, Borne, Entrant, Figures, Marks, Setup
from rulebook.battle.simulation import Simulation
from rulebook.clash import Side
from rulebook.dice import Die
from rulebook.health import Body
from rulebook.house import House
from rulebook.melee import Combatant, Melee

MOST_BOUTS = 2_000
FEWEST_BOUTS = 10
MOST_STEPS = 200_000
"""Between NPCs. A step is one simulated blow."""
MOST_CLASHES = 12_000
"""With a player's fighter."""
STEPS_TO_COUNT_A_HIT = 4
FEWEST_IN_BULK = 20
"""Blows are counted in bulk only where there are this many for each kind of hit."""
FINE_DIE = 1_000_000


@dataclass(frozen=True)
class Contender:
    combatant: Combatant
    endurance: int
    """The damage that loses them the bout."""
    until_fallen: int


@dataclass(frozen=True)
class TrueChance:
    of_the_first: float
    bouts_simulated: int = 0

    @property
    def margin(self) -> int:
        """In percentage points. A simulated figure is at least this near the exact one, 19 times in 20."""
        if not self.bouts_simulated:
            return 0
        return math.ceil(100 / math.sqrt(self.bouts_simulated))


def true_chance(first: Sequence[Contender], second: Sequence[Contender], house: House, die: Die) -> TrueChance | None:
    """None where the bout would hardly ever end. With a player's fighter in it, `first` is the party's side."""
    contenders = [*_numbered(first, Side.PARTY, 0), *_numbered(second, Side.FOES, len(first))]
    if any(contender.combatant.is_players for contender in contenders):
        return _of_a_fight(contenders, house, die)
    return _between_npcs(contenders, house, die)


def _numbered(team: Sequence[Contender], side: Side, start: int) -> tuple[Contender, ...]:
    """Each fighter's id becomes their place in the list of all contenders."""
    return tuple(
        replace(contender, combatant=replace(contender.combatant, id=place, side=side))
        for place, contender in enumerate(team, start)
    )


def _teams(contenders: Sequence[Contender]) -> dict[Side, list[Combatant]]:
    return {side: [entry.combatant for entry in contenders if entry.combatant.side is side] for side in Side}


def _draw(running_total: Sequence[int], die: Die) -> int:
    """The place of one outcome in a list, given the running total of the ways to each."""
    return bisect_left(running_total, die(running_total[-1]))


def _share_won(winners: Iterator[Side]) -> TrueChance | None:
    won = Counter(islice(winners, MOST_BOUTS))
    if won.total() < FEWEST_BOUTS:
        return None
    return TrueChance(won[Side.PARTY] / won.total(), won.total())


def _between_npcs(contenders: Sequence[Contender], house: House, die: Die) -> TrueChance | None:
    if len(contenders) == 2:
        endurance = {contender.combatant.id: contender.endurance for contender in contenders}
        chance = arena.duel_chance(arena.contest(_teams(contenders)), endurance, house)
        if chance is not None:
            return TrueChance(chance)
    return _share_won(_winners_between_npcs(contenders, house, die))


def _winners_between_npcs(contenders: Sequence[Contender], house: House, die: Die) -> Iterator[Side]:
    """Every blow has the same odds, so they are drawn from one table of victims and damage."""
    ways_to = _ways_to_each_hit(_teams(contenders), arena.ringside(house))
    hits = list(ways_to)
    running_total = list(accumulate(ways_to.values()))
    endurance = [contender.endurance for contender in contenders]
    left = list(endurance)
    hardest = max(damage for _, damage in hits)
    steps = 0
    may_leap = True
    while steps < MOST_STEPS:
        if may_leap:
            harmless = (min(left) - 1) // hardest  # So many blows cannot end the bout, however they fall.
            may_leap = harmless >= FEWEST_IN_BULK * len(hits)
        if may_leap:
            for (place, damage), count in zip(hits, _share_out(harmless, list(ways_to.values()), die), strict=True):
                left[place] -= damage * count
            steps += STEPS_TO_COUNT_A_HIT * len(hits)
            continue
        steps += 1
        place, damage = hits[_draw(running_total, die)]
        left[place] -= damage
        if left[place] <= 0:
            yield contenders[place].combatant.side.other
            left = list(endurance)
            may_leap = True


def _ways_to_each_hit(teams: dict[Side, list[Combatant]], house: House) -> Counter[tuple[int, int]]:
    """A hit is its victim's id and its damage."""
    ways_to: Counter[tuple[int, int]] = Counter()
    for lead, ways in arena.leads(arena.contest(teams)).items():
        if not lead:
            continue
        winner = Side.PARTY if lead > 0 else Side.FOES
        striker = arena.hardest_hitter(teams[winner])
        for victim in teams[winner.other]:
            hit = (victim.id, striker.blow(victim, abs(lead), house).value)
            ways_to[hit] += ways * len(teams[winner])  # Shared among the losers, in whole numbers.
    return ways_to


def _share_out(blows: int, ways: Sequence[int], die: Die) -> Iterator[int]:
    """How many of the blows fall to each outcome. Each count is binomial, and is drawn from its bell curve."""
    ways_left = sum(ways)
    for own_ways in ways:
        share = own_ways / ways_left
        deviations = NormalDist().inv_cdf((die(FINE_DIE) - 0.5) / FINE_DIE)
        count = round(blows * share + deviations * math.sqrt(blows * share * (1 - share)))
        count = min(max(count, 0), blows)
        yield count
        blows -= count
        ways_left -= own_ways


def _of_a_fight(contenders: Sequence[Contender], house: House, die: Die) -> TrueChance | None:
    """A bout with a player's fighter is a fight without a map. Either side wins the initiative half of the time."""
    if len(contenders) == 2:
        party_first, foes_first = (_duel_chance(contenders, first, house) for first in Side)
        if party_first is not None and foes_first is not None:
            return TrueChance((party_first + foes_first) / 2)
    return _share_won(_winners_of_fights(contenders, house, die))


def as_a_fight(contenders: Sequence[Contender], first: Side, house: House) -> Simulation:
    """Everyone starts paired off, where their ranges meet. Each point of damage is counted as an injury."""
    entrants = []
    for contender in contenders:
        combatant = contender.combatant
        figures = Figures(
            combatant,
            Body(full_health=1, max_injuries=max(contender.until_fallen, contender.endurance), health=1),
            skill=combatant.bearer.skill or NO_SKILL,
            conditions=tuple(Borne(condition) for condition in combatant.bearer.conditions),
        )
        entrants.append(Entrant(combatant.id, combatant.side, figures, marks=Marks(loses_at=contender.endurance)))
    setup = Setup(tuple(entrants), house, first=first, pairs_off=True)
    return Simulation(setup, most_rounds=MOST_CLASHES // len(contenders))


def _winners_of_fights(contenders: Sequence[Contender], house: House, die: Die) -> Iterator[Side]:
    fights = [as_a_fight(contenders, first, house) for first in Side]
    for fight in cycle(fights):
        if fight.rolls >= MOST_CLASHES // len(fights):
            return
        winner = fight.play(die).winner
        if not winner:
            return
        yield winner


def _duel_chance(contenders: Sequence[Contender], first: Side, house: House) -> float | None:
    """The party's exact chance: the engine's clash at each distance, with every roll counted in place of one thrown."""
    party, foe = contenders
    distance = reach.meeting(party.combatant.arms, foe.combatant.arms)
    stages: list[Counter[Exchange]] = []
    while not stages or any(exchange.closes for exchange in stages[-1]):
        melee = Melee(party.combatant, (foe.combatant,), {foe.combatant.id: distance}, first)
        stages.append(_exchanges(melee, house))
        distance -= 1
    return arena.race(stages, party.endurance, foe.endurance)


def _exchanges(melee: Melee, house: House) -> Counter[Exchange]:
    """The ways to each thing that one roll of a duel can do, as the party's fighter sees it."""
    rolls = melee.contest(house)
    ways_to: Counter[Exchange] = Counter()
    for lead, ways in arena.leads(rolls).items():
        winner = rolls.winner_by(lead)
        damage = sum(striker.blow(victim, abs(lead), house).value for striker, victim in melee.blows(winner))
        closes = bool(melee.closers(winner))
        if winner is Side.PARTY:
            ways_to[Exchange(taken=0, dealt=damage, closes=closes)] += ways
        else:
            ways_to[Exchange(taken=damage, dealt=0, closes=closes)] += ways
    return ways_to
