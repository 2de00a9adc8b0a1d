"""The chance of each rank against each task, under two tables of ranks."""

from dataclasses import dataclass
from fractions import Fraction

from rulebook.ladder import AnyRank, Ladder
from rulebook.skill_tests import Ability


@dataclass(frozen=True)
class OddsChart:
    before: Ladder
    after: Ladder
    aptitude: int

    @property
    def rows(self) -> list[tuple[AnyRank, list[tuple[Fraction, Fraction]]]]:
        """For each rank, its chance before and after against a task of each rank."""
        return [
            (rank, list(zip(self._odds(self.before, rank), self._odds(self.after, rank), strict=True)))
            for rank in self.after
        ]

    @property
    def may_move(self) -> bool:
        """At any aptitude."""
        pairs = zip(self.before, self.after, strict=True)
        return any((old.pool, old.dv) != (new.pool, new.dv) for old, new in pairs)

    def _odds(self, ladder: Ladder, place: int) -> list[Fraction]:
        ability = Ability(ladder[place].notches, self.aptitude, ladder)
        return [ability.odds(task.dv) for task in ladder]
