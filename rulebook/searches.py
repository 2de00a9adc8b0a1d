"""A campaign's own table of searches for hirelings. It starts as printed. `rulebook.retainers` says what they bring."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from rulebook.errors import RuleError
from rulebook.ladder import FIRST, LAST, SECOND, THIRD, Ladder

MOST_SEARCHES = 12
LONGEST_NAME = 40
MOST_DAYS_A_FIND = 360
KEY = re.compile("[a-z0-9_]{1,30}")


class By(StrEnum):
    """What the searcher names at the start."""

    NOTHING = "nothing"
    DESCRIPTOR = "descriptor"
    SKILL = "skill"


_BEGINNERS = {By.NOTHING: "Anyone", By.DESCRIPTOR: "Someone with a kind of skill", By.SKILL: "Someone with one skill"}
_FIELDS = {By.NOTHING: "any skill", By.DESCRIPTOR: "a kind of skill", By.SKILL: "one skill"}


@dataclass(frozen=True)
class Terms:
    """One row of the table. Its ranks are places on the campaign's ladder."""

    key: str
    """What a form sends and a plan stores. It never changes."""
    days_a_find: int
    by: By
    rank_found: int | None = None
    """With none, it finds beginners, who have 3 notches among random skills."""
    least_rank: int = FIRST
    """Of the searcher, as a Caravanner."""
    needs_town: bool = True
    name: str = ""
    """With none, it is named for whom it finds, and so follows a rank that is renamed."""

    @property
    def by_skill(self) -> bool:
        return self.by is By.SKILL

    @property
    def by_descriptor(self) -> bool:
        return self.by is By.DESCRIPTOR

    def who_is_found(self, ladder: Ladder) -> str:
        """
        >>> from rulebook import ladder
        >>> Terms("masters", 30, By.SKILL, rank_found=3).who_is_found(ladder.PRINTED)
        'An Expert in one skill'
        """
        if self.rank_found is None:
            return _BEGINNERS[self.by]
        rank = ladder[self.rank_found].label
        return f"{_article(rank).capitalize()} {rank} in {_FIELDS[self.by]}"

    def title(self, ladder: Ladder) -> str:
        return self.name or self.who_is_found(ladder)

    def searcher(self, ladder: Ladder) -> str:
        """Like "an Apprentice Caravanner"."""
        rank = ladder[self.least_rank].label
        return f"{_article(rank)} {rank} Caravanner"

    def needs(self, ladder: Ladder) -> str:
        """Like "a town and an Apprentice Caravanner"."""
        needed = []
        if self.needs_town:
            needed.append("a town")
        if self.least_rank > FIRST:
            needed.append(self.searcher(ladder))
        return " and ".join(needed) or "nothing"

    def is_open_to(self, caravanner_notches: int, ladder: Ladder) -> bool:
        return ladder.of(caravanner_notches) >= self.least_rank


Searches = tuple[Terms, ...]

AS_PRINTED: Searches = (
    Terms("anyone", 1, By.NOTHING),
    Terms("descriptor", 2, By.DESCRIPTOR),
    Terms("skill", 3, By.SKILL),
    Terms("professional_descriptor", 7, By.DESCRIPTOR, rank_found=THIRD, least_rank=SECOND),
    Terms("professional_skill", 14, By.SKILL, rank_found=THIRD, least_rank=SECOND),
)


def with_key(searches: Searches, key: str) -> Terms | None:
    return next((terms for terms in searches if terms.key == key), None)


def from_json(stored: Sequence[Mapping[str, Any]]) -> Searches:
    """What `as_json` gave, which is not checked again."""
    if not stored:
        return AS_PRINTED
    return tuple(Terms(**{**row, "by": By(row["by"])}) for row in stored)


def as_json(searches: Searches) -> list[dict[str, Any]]:
    """The printed table is stored as no rows."""
    if searches == AS_PRINTED:
        return []
    return [asdict(terms) | {"by": terms.by.value} for terms in searches]


def faults(searches: Searches) -> Iterator[RuleError]:
    """All that is wrong with a table. A fault of one row names its column and key, as in "name_anyone"."""
    if not searches:
        yield RuleError("Keep at least one search. Add another before you remove this one.")
    if len(searches) > MOST_SEARCHES:
        yield RuleError(f"There can be {MOST_SEARCHES} searches. Remove one first.")
    if len({terms.key for terms in searches if KEY.fullmatch(terms.key)}) < len(searches):
        yield RuleError("Each search needs a key of its own, of small letters and digits.")
    for terms in searches:
        if len(terms.name) > LONGEST_NAME:
            yield RuleError(f"A search's name has at most {LONGEST_NAME} characters.", f"name_{terms.key}")
        if not 1 <= terms.days_a_find <= MOST_DAYS_A_FIND:
            yield RuleError(f"A find takes from 1 to {MOST_DAYS_A_FIND} days.", f"days_a_find_{terms.key}")
        if not FIRST <= terms.least_rank <= LAST:
            yield RuleError("That is not a rank.", f"least_rank_{terms.key}")
        if terms.rank_found is not None and not SECOND <= terms.rank_found <= LAST:
            yield RuleError("A search finds beginners, or a rank above the first.", f"rank_found_{terms.key}")


def _article(word: str) -> str:
    if word[0].casefold() in "aeiou":
        return "an"
    return "a"
