"""A bout's true chance: exact for a duel, and otherwise simulated within a fixed amount of work.

Everyone keeps their rank and their weapon, and makes plain attacks. Hits fall as "Roll all" places them.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, cycle, islice
from statistics import NormalDist

from rulebook import arena, clash, reach
from rulebook.arena import Exchange
from rulebook.clash import Side
from rulebook.dice import Die
from rulebook.house import House
from rulebook.melee import Combatant, Melee

MOST_BOUTS = 2_000
FEWEST_BOUTS = 10
MOST_STEPS = 200_000
"""A step is one simulated roll or hit."""
STEPS_TO_WORK_OUT_A_BLOW = 10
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


@dataclass(frozen=True)
class Result:
    """What one total of a clash's roll brings."""

    hits: tuple[tuple[int, int], ...]
    """Each victim who could be picked, with the damage."""
    picked_by_a_friend: bool
    distances: tuple[int, ...]


@dataclass(frozen=True)
class Odds:
    """A clash at certain distances. Its results are listed by the roller's lead."""

    ways: Counter[int]
    results: dict[int, Result]
    leads: list[int]
    running_total: list[int]


class MaplessFight:
    """A bout with a player's fighter. Everyone starts paired off, where their ranges meet."""

    def __init__(self, contenders: Sequence[Contender], first: Side, house: House) -> None:
        self.contenders = contenders
        self.first = first
        self.house = house
        self.steps = 0
        party, foes = _teams(contenders).values()
        pairs = islice(zip(cycle(party), cycle(foes)), max(len(party), len(foes)))
        self.clashes = [
            (contenders[hub].combatant, tuple(contenders[place].combatant for place in around))
            for hub, around in clash.group((a.id, b.id) for a, b in pairs)
        ]
        self.opening_distances = [
            tuple(reach.meeting(hub.arms, foe.arms) for foe in around) for hub, around in self.clashes
        ]
        self._odds: dict[tuple[int, tuple[int, ...]], Odds] = {}

    def odds(self, number: int, distances: tuple[int, ...]) -> Odds:
        if (number, distances) not in self._odds:
            hub, around = self.clashes[number]
            apart = {foe.id: distance for foe, distance in zip(around, distances, strict=True)}
            self._odds[number, distances] = self._work_out(Melee(hub, around, apart, self.first))
        return self._odds[number, distances]

    def _work_out(self, melee: Melee) -> Odds:
        rolls = melee.contest(self.house)
        ways = arena.leads(rolls)
        blows = {side: melee.blows(side) for side in Side}
        distances = {side: _after_closing(melee, side) for side in Side}
        results = {}
        for lead in ways:
            winner = clash.winner(lead, 0, rolls.roller.side, rolls.tie)
            hits = [(victim.id, striker.blow(victim, abs(lead), self.house).value) for striker, victim in blows[winner]]
            picked_by_a_friend = rolls.roller_for(winner) is None
            results[lead] = Result(tuple(hits), picked_by_a_friend, distances[winner])
        self.steps += len(ways) * len(melee.around) * STEPS_TO_WORK_OUT_A_BLOW
        return Odds(ways, results, leads=list(ways), running_total=list(accumulate(ways.values())))

    def play(self, roll: Callable[[Odds], int], most_steps: int) -> Side | None:
        """One whole bout, where `roll` gives each roller's lead. None once this fight has taken `most_steps` in all."""
        distances = list(self.opening_distances)
        taken = [0 for _ in self.contenders]

        def left_after(hit: tuple[int, int]) -> int:
            place, damage = hit
            return self.contenders[place].until_fallen - taken[place] - damage

        for number in cycle(range(len(self.clashes))):
            if self.steps >= most_steps:
                break
            odds = self.odds(number, distances[number])
            result = odds.results[roll(odds)]
            distances[number] = result.distances
            self.steps += 1 + len(result.hits)
            if result.hits:
                if result.picked_by_a_friend:
                    place, damage = max(result.hits, key=left_after)
                else:
                    place, damage = min(result.hits, key=left_after)
                taken[place] += damage
                if taken[place] >= self.contenders[place].endurance:
                    return self.contenders[place].combatant.side.other
        return None

    def duel_chance(self) -> float | None:
        """The party's exact chance, where each side has one fighter."""
        party, foe = self.contenders
        stages: list[Counter[Exchange]] = []
        [distances] = self.opening_distances
        while not stages or any(exchange.closes for exchange in stages[-1]):
            odds = self.odds(0, distances)
            stages.append(Counter())
            for lead, result in odds.results.items():
                damage = dict(result.hits)
                exchange = Exchange(
                    taken=damage.get(party.combatant.id, 0),
                    dealt=damage.get(foe.combatant.id, 0),
                    closes=result.distances != distances,
                )
                stages[-1][exchange] += odds.ways[lead]
            distances = min(result.distances for result in odds.results.values())
        return arena.race(stages, party.endurance, foe.endurance)


def _after_closing(melee: Melee, winner: Side) -> tuple[int, ...]:
    closed = {fighter.id for pair in melee.closers(winner) for fighter in pair}
    distances = []
    for foe in melee.around:
        distance = melee.distances[foe.id]
        if foe.id in closed:
            distance -= 1
        distances.append(distance)
    return tuple(distances)


def _of_a_fight(contenders: Sequence[Contender], house: House, die: Die) -> TrueChance | None:
    """Either side wins the initiative half of the time, and so engages first."""
    fights = [MaplessFight(contenders, first, house) for first in Side]
    if len(contenders) == 2:
        party_first, foes_first = (fight.duel_chance() for fight in fights)
        if party_first is not None and foes_first is not None:
            return TrueChance((party_first + foes_first) / 2)
    return _share_won(_winners_of_fights(fights, die))


def _winners_of_fights(fights: Sequence[MaplessFight], die: Die) -> Iterator[Side]:
    def roll(odds: Odds) -> int:
        return odds.leads[_draw(odds.running_total, die)]

    for fight in cycle(fights):
        winner = fight.play(roll, MOST_STEPS // len(fights))
        if not winner:
            return
        yield winner
