"""A plain test as the GM sets it. Its DV differs from one person to the next, by their conditions."""

from dataclasses import dataclass

from rulebook import conditions
from rulebook.conditions import Bearer
from rulebook.ladder import AnyRank
from rulebook.skill_tests import circumstances, difficulty
from rulebook.working import Sum


@dataclass(frozen=True)
class Task:
    rank: AnyRank
    major: int = 0
    minor: int = 0
    set_dv: int | None = None
    """The GM's own number, which stands in place of the rank and of every modifier, conditions too."""

    def dv(self, roller: Bearer) -> Sum:
        modifiers = [*circumstances(self.major, self.minor), *conditions.modifiers(roller)]
        return difficulty(self.rank, modifiers).overridden(self.set_dv)
