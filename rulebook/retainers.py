"""Hirelings and followers: finding them, paying them and their morale."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from rulebook.dice import Die, Pool, pick
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.ranks import Rank
from rulebook.working import Sum, Term

S = TypeVar("S", bound=Hashable)
MORALE_DICE = Pool((6, 6))
BRAVEST = 2


class Search(StrEnum):
    ANYONE = "anyone"
    DESCRIPTOR = "descriptor"
    SKILL = "skill"
    PROFESSIONAL_DESCRIPTOR = "professional_descriptor"
    PROFESSIONAL_SKILL = "professional_skill"

    @property
    def days_a_find(self) -> int:
        return _DAYS_A_FIND[self]

    @property
    def is_professional(self) -> bool:
        return self.startswith("professional")

    @property
    def by_skill(self) -> bool:
        return self.endswith("skill")

    @property
    def by_descriptor(self) -> bool:
        return self.endswith("descriptor")


_DAYS_A_FIND = {
    Search.ANYONE: 1,
    Search.DESCRIPTOR: 2,
    Search.SKILL: 3,
    Search.PROFESSIONAL_DESCRIPTOR: 7,
    Search.PROFESSIONAL_SKILL: 14,
}


def applicants(search: Search, days: int, caravanner_notches: int, ended: bool = True) -> int:
    """How many a search has brought. Days short of a whole find are lost."""
    finds = days // search.days_a_find
    if not search.is_professional:
        return finds * (1 + caravanner_notches // 2)
    if Rank.of(caravanner_notches) < Rank.APPRENTICE:
        raise RuleError("Finding Professionals takes an Apprentice Caravanner.")
    if finds and ended:
        return finds + caravanner_notches // 3
    return finds


def applicant(search: Search, skills: Mapping[S, Collection[str]], wanted: Sequence[S], die: Die) -> Counter[S]:
    """One applicant's notches. `skills` gives each skill's descriptors, and `wanted` those that the search names."""

    def random_skill(among: Sequence[S] = ()) -> S:
        """With none to choose among, it is any skill."""
        options = among or list(skills)
        return options[pick(die, len(options))]

    lead = random_skill(wanted)
    alike = [skill for skill in skills if skill != lead and set(skills[skill]) & set(skills[lead])]
    if not search.is_professional:
        if search.by_skill:
            return Counter([lead, random_skill(alike), random_skill()])
        return Counter([lead, random_skill(), random_skill()])
    notches = Counter({lead: Rank.PROFESSIONAL.notches})
    for _ in range(2):
        # At random of the same descriptor or not.
        is_alike = die(2) == 1
        others = [skill for skill in skills if skill not in notches]
        fitting = [skill for skill in others if (skill in alike) == is_alike]
        notches[random_skill(fitting or others)] += 2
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
