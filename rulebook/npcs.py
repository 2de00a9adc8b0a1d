"""An NPC's rank: roll 5d10, and each 10 raises it by one."""

from dataclasses import dataclass

from rulebook.dice import Die
from rulebook.ranks import Rank


@dataclass(frozen=True)
class RankRoll:
    d10s: tuple[int, ...]
    powerful: bool

    @classmethod
    def throw(cls, die: Die, powerful: bool) -> "RankRoll":
        return cls(tuple(die(10) for _ in range(5)), powerful)

    @property
    def start(self) -> Rank:
        return Rank.APPRENTICE if self.powerful else Rank.NOVICE

    @property
    def rank(self) -> Rank:
        return Rank(min(self.start + self.d10s.count(10), Rank.SAGE))

    @property
    def others(self) -> Rank:
        """With one roll for a trade, every skill but the lead is one rank lower, and never under the start."""
        return Rank(max(self.rank - 1, self.start))

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.d10s))}: {self.rank.label}"


def aptitude(die: Die) -> int:
    """A generated person's aptitude."""
    return die(4) + 1
