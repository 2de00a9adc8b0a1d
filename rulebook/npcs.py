"""An NPC's rank: roll 5d10, and each 10 raises it by one."""

from dataclasses import dataclass, field

from rulebook.dice import Die
from rulebook.ladder import FIRST, LAST, PRINTED, SECOND, AnyRank, Ladder

DICE = 5


@dataclass(frozen=True)
class RankRoll:
    d10s: tuple[int, ...]
    """Empty for real dice."""
    tens: int
    powerful: bool
    ladder: Ladder = field(default=PRINTED, repr=False)

    @classmethod
    def throw(cls, die: Die, powerful: bool, real_tens: int | None = None, ladder: Ladder = PRINTED) -> "RankRoll":
        if real_tens is not None:
            return cls((), real_tens, powerful, ladder)
        return cls.of(tuple(die(10) for _ in range(DICE)), powerful, ladder)

    @classmethod
    def of(cls, d10s: tuple[int, ...], powerful: bool, ladder: Ladder = PRINTED) -> "RankRoll":
        return cls(d10s, d10s.count(10), powerful, ladder)

    @property
    def start(self) -> AnyRank:
        return self.ladder[SECOND if self.powerful else FIRST]

    @property
    def rank(self) -> AnyRank:
        return self.ladder[min(self.start + self.tens, LAST)]

    @property
    def others(self) -> AnyRank:
        """With one roll for a trade, every skill but the lead is one rank lower, and never under the start."""
        return self.ladder[max(self.rank - 1, self.start)]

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
