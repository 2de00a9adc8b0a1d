"""What each search for hirelings brings in a month, under two sets of rules."""

from dataclasses import dataclass

from rulebook import retainers
from rulebook.downtime import MONTH
from rulebook.house import House
from rulebook.searches import with_key


@dataclass(frozen=True)
class Yield:
    title: str
    counts: list[tuple[int | None, int | None]]
    """Before and after, for a Caravanner of each rank. None where they cannot make that search."""


def yields(before: House, after: House) -> list[Yield]:
    """Of the searches that differ, or of them all if none does."""
    notches = [rank.notches for rank in after.ladder]
    titles = {terms.key: terms.title(after.ladder) for terms in (*before.searches, *after.searches)}
    changed = [key for key in titles if with_key(before.searches, key) != with_key(after.searches, key)]
    return [
        Yield(titles[key], [(_in_a_month(key, count, before), _in_a_month(key, count, after)) for count in notches])
        for key in changed or titles
    ]


def _in_a_month(key: str, caravanner_notches: int, house: House) -> int | None:
    terms = with_key(house.searches, key)
    if not terms or not terms.is_open_to(caravanner_notches, house.ladder):
        return None
    return retainers.applicants(terms, MONTH, caravanner_notches, ladder=house.ladder)
