"""Hirelings and followers: finding them, paying them and their morale."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from rulebook.dice import Die, Pool, pick
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.ladder import PRINTED, Ladder
from rulebook.searches import AS_PRINTED, Terms
from rulebook.working import Sum, Term

S = TypeVar("S", bound=Hashable)
MORALE_DICE = Pool((6, 6))
BRAVEST = 2
NOTCHES_ON_THE_SIDE = 2


class Search(StrEnum):
    """The five printed searches. A campaign's own are the `Terms` in `House.searches`."""

    ANYONE = "anyone"
    DESCRIPTOR = "descriptor"
    SKILL = "skill"
    PROFESSIONAL_DESCRIPTOR = "professional_descriptor"
    PROFESSIONAL_SKILL = "professional_skill"

    @property
    def days_a_find(self) -> int:
        return _terms_of(self).days_a_find

    @property
    def is_professional(self) -> bool:
        return self.startswith("professional")

    @property
    def by_skill(self) -> bool:
        return self.endswith("skill")

    @property
    def by_descriptor(self) -> bool:
        return self.endswith("descriptor")


def _terms_of(search: Search | Terms) -> Terms:
    if isinstance(search, Terms):
        return search
    return next(terms for terms in AS_PRINTED if terms.key == search)


def applicants(
    search: Search | Terms, days: int, caravanner_notches: int, ended: bool = True, ladder: Ladder = PRINTED
) -> int:
    """How many a search has brought. Days short of a whole find are lost."""
    terms = _terms_of(search)
    if not terms.is_open_to(caravanner_notches, ladder):
        raise RuleError(f"This search takes {terms.searcher(ladder)}.")
    finds = days // terms.days_a_find
    if terms.rank_found is None:
        return finds * (1 + caravanner_notches // 2)
    if finds and ended:
        return finds + caravanner_notches // 3
    return finds


def notches_on_the_side(rank_found: int, ladder: Ladder) -> int:
    """In each of an applicant's two other skills. They never outrank the skill that was sought."""
    return min(NOTCHES_ON_THE_SIDE, ladder[rank_found].notches)


def applicant(
    search: Search | Terms,
    skills: Mapping[S, Collection[str]],
    wanted: Sequence[S],
    die: Die,
    ladder: Ladder = PRINTED,
) -> Counter[S]:
    """One applicant's notches. `skills` gives each skill's descriptors, and `wanted` those that the search names."""
    terms = _terms_of(search)

    def random_skill(among: Sequence[S] = ()) -> S:
        """With none to choose among, it is any skill."""
        options = among or list(skills)
        return options[pick(die, len(options))]

    lead = random_skill(wanted)
    alike = [skill for skill in skills if skill != lead and set(skills[skill]) & set(skills[lead])]
    if terms.rank_found is None:
        if terms.by_skill:
            return Counter([lead, random_skill(alike), random_skill()])
        return Counter([lead, random_skill(), random_skill()])
    notches = Counter({lead: ladder[terms.rank_found].notches})
    for _ in range(2):
        # At random of the same descriptor or not.
        is_alike = die(2) == 1
        others = [skill for skill in skills if skill not in notches]
        fitting = [skill for skill in others if (skill in alike) == is_alike]
        skill = random_skill(fitting or others)  # In a world of few skills it may be one that they have.
        notches[skill] = min(ladder.top, notches[skill] + notches_on_the_side(terms.rank_found, ladder))
    return notches


def follower_dice(leader_notch: int) -> Pool:
    return Pool((3,) * leader_notch)


def followers_gained(total: int, has: int) -> int:
    """The roll tops the number of followers up to its total, and never lowers it."""
    return max(0, total - has)


def monthly_cost(notches: int, is_follower: bool, house: House) -> Sum:
    terms = []
    if not is_follower:
        terms.append(Term(f"wage for {notches} notches", notches * house.wage_per_notch, ruling=True))
    terms.append(Term("upkeep", house.upkeep, ruling=True))
    return Sum("Bronze a month", tuple(terms))


def holds(total: int, morale: int) -> bool:
    """A check is 2d6, and must reach the morale number, so lower is braver."""
    return total >= morale
