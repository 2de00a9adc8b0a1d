"""An NPC's rank: roll 5d10, and each 10 raises it by one."""

from dataclasses import dataclass

from rulebook.dice import Die
from rulebook.ranks import Rank

DICE = 5


@dataclass(frozen=True)
class RankRoll:
    d10s: tuple[int, ...]
    """Empty for real dice."""
    tens: int
    powerful: bool

    @classmethod
    def throw(cls, die: Die, powerful: bool, real_tens: int | None = None) -> "RankRoll":
        if real_tens is not None:
            return cls((), real_tens, powerful)
        return cls.of(tuple(die(10) for _ in range(DICE)), powerful)

    @classmethod
    def of(cls, d10s: tuple[int, ...], powerful: bool) -> "RankRoll":
        return cls(d10s, d10s.count(10), powerful)

    @property
    def start(self) -> Rank:
        return Rank.APPRENTICE if self.powerful else Rank.NOVICE

    @property
    def rank(self) -> Rank:
        return Rank(min(self.start + self.tens, Rank.SAGE))

    @property
    def others(self) -> Rank:
        """With one roll for a trade, every skill but the lead is one rank lower, and never under the start."""
        return Rank(max(self.rank - 1, self.start))

    def __str__(self) -> str:
        if self.d10s:
            shown = ", ".join(map(str, self.d10s))
        elif self.tens == 1:
            shown = "real dice, with 1 ten"
        else:
            shown = f"real dice, with {self.tens} tens"
        return f"{shown}: {self.rank.label}"


def aptitude(die: Die) -> int:
    """A generated person's aptitude."""
    return die(4) + 1
