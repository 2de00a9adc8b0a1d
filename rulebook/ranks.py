"""The six ranks as printed, each with its notches, dice and difficulty value (DV). See `ladder` for a campaign's."""

from bisect import bisect_right
from enum import IntEnum

from rulebook.dice import Pool
from rulebook.errors import RuleError

MOST_NOTCHES = 15
APTITUDES = ("strength", "dexterity", "cognition", "communication", "mindfulness")

_NOTCHES = (0, 1, 3, 6, 10, 15)
_DICE = ((6,), (6, 4), (6, 4, 4), (6, 6, 4, 4), (6, 6, 4, 4, 4), (6, 6, 6, 4, 4, 4))
_POOLS = tuple(Pool(sides) for sides in _DICE)
_DV = (6, 9, 12, 15, 18, 22)
OLDER_NAMES = {"JOURNEYMAN": "PROFESSIONAL", "SPECIALIST": "EXPERT", "GRANDMASTER": "SAGE"}


class Rank(IntEnum):
    NOVICE = 0
    APPRENTICE = 1
    PROFESSIONAL = 2
    EXPERT = 3
    MASTER = 4
    SAGE = 5

    @classmethod
    def of(cls, notches: int) -> "Rank":
        """The highest rank whose notches these reach."""
        return cls(bisect_right(_NOTCHES, notches) - 1)

    @classmethod
    def named(cls, name: str) -> "Rank":
        """A rank by its name or its older name.

        >>> Rank.named(" journeyman ").label
        'Professional'
        """
        key = name.strip().upper()
        try:
            return cls[OLDER_NAMES.get(key, key)]
        except KeyError:
            raise RuleError(f"“{name}” is not a rank. Use {', '.join(rank.label for rank in cls)}.") from None

    @property
    def label(self) -> str:
        return self.name.title()

    @property
    def notches(self) -> int:
        """The fewest notches that give this rank."""
        return _NOTCHES[self]

    @property
    def pool(self) -> Pool:
        return _POOLS[self]

    @property
    def dv(self) -> int:
        return _DV[self]
