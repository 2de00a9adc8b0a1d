"""What a line of the log keeps beside its sentence, so that screens can draw it: a roll, or a Flash of Insight.

Everyone who is told the line can see all of it, so names and crests must be those that its audience knows.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from rulebook.dice import Throw
from rulebook.ladder import AnyRank, Ladder
from rulebook.skill_tests import Roll


class AnyCrest(Protocol):
    """The `Crest` of the `characters` app, which lies above this one."""

    @property
    def hue(self) -> str: ...

    @property
    def field(self) -> str: ...

    @property
    def letters(self) -> str: ...

    @property
    def picture_id(self) -> int | None: ...


@dataclass(frozen=True)
class ShownCrest:
    hue: str
    field: str
    letters: str
    picture_id: int | None = None

    @classmethod
    def of(cls, crest: AnyCrest | None) -> "ShownCrest | None":
        if crest is None:
            return None
        return cls(str(crest.hue), str(crest.field), crest.letters, crest.picture_id)


@dataclass(frozen=True)
class LoadedCrest(ShownCrest):
    """A picture's address needs the campaign, which the line knows and its stored crest does not."""

    campaign_id: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Attempt:
    who: str
    purpose: str
    succeeded: bool
    critical: bool


@dataclass(frozen=True, kw_only=True)
class ShownRoll:
    who: str
    what: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    """Empty for real dice, of which only the total is known."""
    bonus: int
    total: int
    bonus_name: str = ""
    against: int | None = None
    outcome: str = ""
    """Like "Success" or "Hit"."""
    won: bool | None = None
    """None for a roll that was neither won nor lost."""
    critical: bool = False
    crest: ShownCrest | None = None
    purpose: str = ""
    """What a test was for, like "To slip past the watch"."""
    trier: str = ""
    """Whom this roll opposes, if it is they who try."""
    triers_purpose: str = ""
    """Empty if their own roll tells it."""

    @classmethod
    def of_throw(cls, who: str, what: str, throw: Throw, bonus: int = 0, crest: AnyCrest | None = None) -> "ShownRoll":
        """Any dice. `bonus` is what is added to the throw's total."""
        pool = throw.pool
        further_sides = [handful.sides for handful in pool.handfuls for _ in range(handful.count)]
        return cls(
            who=who,
            what=what,
            sides=(*pool.sides, *further_sides),
            faces=throw.faces,
            bonus=pool.bonus + bonus,
            total=throw.total + bonus,
            crest=ShownCrest.of(crest),
        )

    @classmethod
    def of_roll(
        cls, who: str, what: str, roll: Roll, bonus_name: str = "", crest: AnyCrest | None = None
    ) -> "ShownRoll":
        """A roll of a skill. Follow it with `judged` if it had a number to meet."""
        shown = cls.of_throw(who, what, roll.throw, roll.total - roll.throw.total, crest)
        return replace(shown, bonus_name=bonus_name, critical=roll.critical)

    @classmethod
    def from_json(cls, stored: dict[str, Any], campaign_id: int) -> "ShownRoll":
        dice = {"sides": tuple(stored["sides"]), "faces": tuple(stored["faces"])}
        return cls(**{**stored, **dice, "crest": _stored_crest(stored, campaign_id)})

    def judged(self, against: int | None, won: bool, outcome: str = "") -> "ShownRoll":
        """With its ending, which is "Success" or "Failure" unless it has a word of its own."""
        if not outcome:
            outcome = "Success" if won else "Failure"
        return replace(self, against=against, won=won, outcome=outcome)

    @property
    def headline(self) -> str:
        """Empty for a roll that is only a number. A critical is not always a success."""
        if not self.critical:
            return self.outcome
        if self.outcome in ("", "Success", "Failure"):
            return f"Critical {self.outcome.lower()}".strip()
        return f"{self.outcome}, on a critical"

    @property
    def attempt(self) -> Attempt | None:
        """A test with a purpose, as it went for the one who tries."""
        if self.won is None:
            return None
        if self.trier:
            attempt = Attempt(self.trier, self.triers_purpose, succeeded=not self.won, critical=self.critical)
        else:
            attempt = Attempt(self.who, self.purpose, succeeded=self.won, critical=self.critical)
        return attempt if attempt.purpose else None

    @property
    def dice_total(self) -> int:
        return self.total - self.bonus

    @property
    def is_plain_sum(self) -> bool:
        """Whether the faces add up to the dice's total. They do not if some were dropped, taken away or multiplied."""
        return bool(self.faces) and sum(self.faces) == self.dice_total

    @property
    def sum_in_words(self) -> str:
        """Like "6 + 4 + 4, and Strength 5"."""
        if self.is_plain_sum:
            dice = " + ".join(map(str, self.faces))
        elif self.faces:
            dice = f"{self.dice_total} from the dice"
        else:
            dice = f"{self.dice_total} on real dice"
        if self.bonus_name:
            return f"{dice}, and {self.bonus_name} {self.bonus}"
        if self.bonus:
            return f"{dice}, and {self.bonus:+}"
        return dice


@dataclass(frozen=True, kw_only=True)
class ShownInsight:
    who: str
    skill: str
    tallies_spent: int
    notches_before: int
    notches: int
    crest: ShownCrest | None = None
    ranks: Sequence[dict[str, Any]] = ()
    """The campaign's as they were then, from `Ladder.as_json`."""

    @classmethod
    def from_json(cls, stored: dict[str, Any], campaign_id: int) -> "ShownInsight":
        return cls(**{**stored, "crest": _stored_crest(stored, campaign_id)})

    @property
    def ladder(self) -> Ladder:
        return Ladder.from_json(self.ranks)

    @property
    def rank(self) -> AnyRank:
        return self.ladder.of(self.notches)

    @property
    def raises_the_rank(self) -> bool:
        return self.rank > self.ladder.of(self.notches_before)

    @property
    def next_rank(self) -> AnyRank | None:
        return self.ladder.after(self.rank)


def _stored_crest(stored: dict[str, Any], campaign_id: int) -> ShownCrest | None:
    if not stored["crest"]:
        return None
    return LoadedCrest(**stored["crest"], campaign_id=campaign_id)
