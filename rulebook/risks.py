"""The search for how many foes give a chosen risk. It says which count to play next, and plays nothing itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rulebook.rehearsal import Estimate, Tally

Tallies = Mapping[int, Tally]
"""For each count that has been tried. A count is how many foes are added, or taken away if it is negative."""

TRIES_OF_A_COUNT = 400
FEWEST_TO_GO_BY = 8
"""Tries. With fewer, a count is not yet taken to be too safe or too risky."""


class Risk(StrEnum):
    DEFEAT = "defeat"
    DEATH = "death"

    def estimate(self, tally: Tally) -> Estimate:
        if self is Risk.DEFEAT:
            return tally.losing
        return tally.a_death


@dataclass(frozen=True)
class Search:
    """It starts near the fight as it is, since big fights are slow to play, and then halves the gap.

    Each answer is worked out afresh from all the tallies, so a count that a few unlucky tries misjudged is put right.
    """

    risk: Risk
    target: float
    fewest: int
    most: int

    def next_count(self, tallies: Tallies) -> int | None:
        """None once the best count and its neighbours have had their tries."""
        if (probe := self._probe(tallies)) is not None:
            return probe
        tries = {count: tallies.get(count, Tally()).tries for count in self.around_the_best(tallies)}
        least_tried = min(tries, key=lambda count: tries[count])
        if tries[least_tried] < TRIES_OF_A_COUNT:
            return least_tried
        return None

    def is_narrowed(self, tallies: Tallies) -> bool:
        """Whether no count is left between one that is too safe and one that is risky enough."""
        return self._probe(tallies) is None

    def best(self, tallies: Tallies) -> int:
        either_side = [count for count in self._bracket(tallies) if count is not None]
        return min(either_side, key=lambda count: abs(self.risk.estimate(tallies[count]).chance - self.target))

    def around_the_best(self, tallies: Tallies) -> range:
        """Three counts, where there are that many."""
        first = max(self.fewest, min(self.best(tallies) - 1, self.most - 2))
        return range(first, min(first + 2, self.most) + 1)

    def is_out_of_reach(self, tallies: Tallies) -> bool:
        """Whether even the most are clearly too safe, or even the fewest clearly too risky."""
        best = self.best(tallies)
        low, high = self.risk.estimate(tallies[best]).bounds
        return (best == self.most and high < self.target) or (best == self.fewest and low > self.target)

    def _bracket(self, tallies: Tallies) -> tuple[int | None, int | None]:
        """Of the counts tried, the last that is too safe and the first that is risky enough."""
        too_safe = None
        for count in sorted(tallies):
            if self.risk.estimate(tallies[count]).chance >= self.target:
                return too_safe, count
            too_safe = count
        return too_safe, None

    def _probe(self, tallies: Tallies) -> int | None:
        too_safe, risky = self._bracket(tallies)
        for count in (too_safe, risky):
            if count is not None and tallies[count].tries < FEWEST_TO_GO_BY:
                return count
        if too_safe is None and risky is None:
            return max(0, self.fewest)
        if too_safe is None and risky != self.fewest:
            return self.fewest
        if risky is None and too_safe is not None and too_safe < self.most:
            return min(self.most, max(too_safe + 1, 2 * too_safe))
        if too_safe is not None and risky is not None and risky - too_safe > 1:
            return (too_safe + risky) // 2
        return None
