"""The people, skills, conditions and threads that typed words could name."""

import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.live.caching import cached
from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.text.alphabet import fold, name_order
from campaigns.viewer import Viewer
from characters.models import Character, Condition, Skill
from journal.queries.listing import PackedTexts
from screens.commands.grammar import Match, Words
from threads import queries as thread_queries

_PART = re.compile(r"[\w']+")


@dataclass(frozen=True)
class Candidate:
    pk: int
    shortened: int
    is_whole_name: bool


class Names:
    """Names with their rows' ids. One row may have several names."""

    def __init__(self, named: Iterable[tuple[int, str]]) -> None:
        listed = [(pk, _parts(name)) for pk, name in named]
        self._ids = array("q", [pk for pk, _ in listed])
        self._names = PackedTexts(" " + " ".join(parts) for _, parts in listed)
        self._most_parts = max((len(parts) for _, parts in listed), default=0)

    def match(self, words: Words) -> Match | None:
        """The ids of all whose names have words that start like these, in any order.

        A name typed in full rules out those that merely start like it: "Jane" is not Janet, but may be Jane Ash.
        """
        if not all(_parts(word) for word in words):
            return None
        typed = _parts(" ".join(words))
        if len(typed) > self._most_parts or all(part.isdigit() for part in typed):
            return None
        found = self._candidates(typed)
        if any(candidate.is_whole_name for candidate in found):
            found = [candidate for candidate in found if not candidate.shortened]
            found.sort(key=lambda candidate: not candidate.is_whole_name)
        if not found:
            return None
        ids = list(dict.fromkeys(candidate.pk for candidate in found))
        return Match(ids, shortened=min(candidate.shortened for candidate in found))

    def words(self) -> set[str]:
        return {word for name in self._names.as_set() for word in name.split()}

    def _candidates(self, typed: list[str]) -> list[Candidate]:
        found = []
        for position in self._names.positions_with([f" {part}" for part in typed]):
            name = self._names[position].split()
            shortened = _count_shortened(typed, name)
            if shortened is not None:
                is_whole_name = not shortened and len(typed) == len(name)
                found.append(Candidate(self._ids[position], shortened, is_whole_name))
        return found


def _parts(name: str) -> list[str]:
    return _PART.findall(fold(name))


def _count_shortened(typed: list[str], name: list[str]) -> int | None:
    """None unless each typed part starts a different word of the name. A number is never shortened."""
    left = list(name)
    shortened = 0
    for part in sorted(typed, key=len, reverse=True):
        if part in left:
            left.remove(part)
            continue
        longer = [word for word in left if word.startswith(part)]
        if part.isdigit() or not longer:
            return None
        left.remove(longer[0])
        shortened += 1
    return shortened


@cached(rows_but_for_damage(Character))
def of_characters(viewer: Viewer) -> Names:
    """The party first."""
    found = Character.objects.open_to(viewer).active().order_by().values_list("pk", "name", "is_npc")
    ordered = sorted((is_npc, name_order(name), pk, name) for pk, name, is_npc in found)
    return Names((pk, name) for _, _, pk, name in ordered)


@cached(rows(Skill), shared=True)
def skills_by_id(viewer: Viewer) -> dict[int, Skill]:
    return {skill.pk: skill for skill in Skill.objects.filter(campaign=viewer.campaign)}


@cached(rows(Skill), shared=True)
def of_skills(viewer: Viewer) -> Names:
    named = []
    for skill in skills_by_id(viewer).values():
        named += [(skill.pk, name) for name in (skill.name, *skill.other_names.split(","))]
    return Names(named)


@cached(rows(Condition))
def of_conditions(viewer: Viewer) -> Names:
    return Names(Condition.objects.seen_by(viewer).values_list("pk", "name"))


@cached(thread_queries.READS)
def of_tracks(viewer: Viewer) -> Names:
    return Names((thread.pk, thread.name) for thread in thread_queries.open_threads(viewer) if thread.steps)
