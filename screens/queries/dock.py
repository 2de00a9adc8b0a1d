"""The test that the GM is setting up at the foot of the party. It lives in the Table's address."""

from dataclasses import dataclass

from rulebook.ranks import Rank
from rulebook.skill_tests import circumstances, difficulty
from rulebook.working import Sum


@dataclass(frozen=True)
class DockedTest:
    character_id: int
    skill_id: int
    rank: Rank
    major: int
    minor: int
    set_dv: int | None
    is_secret: bool

    @property
    def is_modified(self) -> bool:
        return bool(self.major or self.minor) or self.set_dv is not None

    def dv(self, rank: Rank) -> Sum:
        return difficulty(rank, circumstances(self.major, self.minor)).overridden(self.set_dv)
