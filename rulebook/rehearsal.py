"""What many plays of one fight add up to, and how far each figure can be trusted."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from rulebook.battle.simulation import Ending
from rulebook.clash import Side
from rulebook.health import State

DEVIATIONS = 1.96
"""A figure strays further than this many standard deviations one time in 20."""


@dataclass(frozen=True)
class Estimate:
    """A chance, from how often something happened in at least one try."""

    times: int
    tries: int

    @property
    def chance(self) -> float:
        return self.times / self.tries

    @property
    def bounds(self) -> tuple[float, float]:
        """The true chance is between these 19 times in 20. This is Wilson's interval, which holds near 0 and 1 too."""
        doubt = DEVIATIONS**2
        middle = (self.times + doubt / 2) / (self.tries + doubt)
        half = DEVIATIONS * math.sqrt(self.times * (1 - self.chance) + doubt / 4) / (self.tries + doubt)
        return max(0, middle - half), min(1, middle + half)

    @property
    def margin(self) -> int:
        """In percentage points, to the farther bound and rounded up.

        >>> Estimate(860, 2000).margin, Estimate(13, 30).margin, Estimate(0, 2000).margin
        (3, 18, 1)
        """
        low, high = self.bounds
        return math.ceil(100 * max(self.chance - low, high - self.chance))

    @property
    def is_a_limit(self) -> bool:
        """Tries cannot show that something is impossible or certain. Then the margin is all that there is to tell."""
        return self.times in (0, self.tries)

    def __str__(self) -> str:
        """
        >>> [str(Estimate(times, 2000)) for times in (0, 1, 6, 860, 1999, 2000)]
        ['<1%', '0.05%', '0.3%', '43%', '99.9%', '>99%']
        >>> str(Estimate(0, 30)), str(Estimate(30, 30))
        ('<12%', '>88%')
        """
        percent = 100 * self.chance
        if self.times == 0:
            return f"<{self.margin}%"
        if self.times == self.tries:
            return f">{100 - self.margin}%"
        if percent < 1:
            return f"{percent:.1g}%"
        if percent > 99:
            return f"{min(percent, 99.9):.1f}%"
        return f"{percent:.0f}%"


@dataclass(frozen=True)
class Tally:
    tries: int = 0
    winners: Counter[Side | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    falls: Counter[int] = field(default_factory=Counter)
    """By fighter. To die is also to fall."""
    deaths: Counter[int] = field(default_factory=Counter)
    tries_with_a_death: int = 0
    """Among the fighters who were watched."""

    @classmethod
    def of(cls, endings: Iterable[Ending], watched: Collection[int] = ()) -> "Tally":
        endings = list(endings)
        fates = [fate for ending in endings for fate in ending.states.items()]
        return cls(
            tries=len(endings),
            winners=Counter(ending.winner for ending in endings),
            rounds=Counter(ending.rounds for ending in endings),
            falls=Counter(pk for pk, state in fates if state is not State.UP),
            deaths=Counter(pk for pk, state in fates if state is State.DEAD),
            tries_with_a_death=sum(any(ending.states[pk] is State.DEAD for pk in watched) for ending in endings),
        )

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            tries=self.tries + other.tries,
            winners=self.winners + other.winners,
            rounds=self.rounds + other.rounds,
            falls=self.falls + other.falls,
            deaths=self.deaths + other.deaths,
            tries_with_a_death=self.tries_with_a_death + other.tries_with_a_death,
        )

    @property
    def winning(self) -> Estimate:
        return Estimate(self.winners[Side.PARTY], self.tries)

    @property
    def losing(self) -> Estimate:
        return Estimate(self.winners[Side.FOES], self.tries)

    @property
    def drawing(self) -> Estimate:
        return Estimate(self.winners[None], self.tries)

    @property
    def a_death(self) -> Estimate:
        return Estimate(self.tries_with_a_death, self.tries)

    def falling(self, pk: int) -> Estimate:
        return Estimate(self.falls[pk], self.tries)

    def dying(self, pk: int) -> Estimate:
        return Estimate(self.deaths[pk], self.tries)

    def likeliest_to_fall(self, pks: Collection[int]) -> int | None:
        return _most_often(self.falls, pks)

    def likeliest_to_die(self, pks: Collection[int]) -> int | None:
        return _most_often(self.deaths, pks)

    def mean_fallen(self, pks: Iterable[int]) -> float:
        return sum(self.falls[pk] for pk in pks) / self.tries

    def mean_dead(self, pks: Iterable[int]) -> float:
        return sum(self.deaths[pk] for pk in pks) / self.tries

    @property
    def median_rounds(self) -> int:
        return sorted(self.rounds.elements())[self.tries // 2]

    @property
    def usual_rounds(self) -> tuple[int, int]:
        """The fewest and the most, without the shortest tenth of the tries and the longest."""
        lengths = sorted(self.rounds.elements())
        tenth = self.tries // 10
        return lengths[tenth], lengths[-1 - tenth]


def _most_often(times: Counter[int], pks: Collection[int]) -> int | None:
    """None unless one fighter leads the next by more than luck would explain."""
    if len(pks) < 2:
        return None
    leader, runner_up = sorted(pks, key=lambda pk: times[pk], reverse=True)[:2]
    lead = times[leader] - times[runner_up]
    deviation = math.sqrt(times[leader] + times[runner_up])  # Of a lead between two who are equally at risk, at most.
    if lead > DEVIATIONS * deviation:
        return leader
    return None
