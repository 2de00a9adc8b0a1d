"""What a search for hirelings will bring."""

from dataclasses import dataclass

from characters.models import Character, Skill
from rulebook import retainers
from rulebook.errors import RuleError
from rulebook.retainers import Search

MOST_APPLICANTS = 60


@dataclass(frozen=True)
class Prospect:
    applicants: int
    caravanner_notches: int
    days_lost: int
    """Those left over after the last find."""


def prospect(character: Character, search: Search, days: int) -> Prospect:
    """Refuses a search that would bring nobody, or too many."""
    notches = character.notches_as(Skill.Role.CARAVANNER)
    count = retainers.applicants(search, days, notches)
    if not count:
        raise RuleError(f"This search takes {search.days_a_find} days for each find.", "days")
    if count > MOST_APPLICANTS:
        raise RuleError(
            f"That would bring {count} applicants, and a list holds {MOST_APPLICANTS}. Search for fewer days.", "days"
        )
    return Prospect(applicants=count, caravanner_notches=notches, days_lost=days % search.days_a_find)
