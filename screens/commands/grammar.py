"""Fits typed words into a command's slots, in any order, and finds every way in which they fit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from campaigns.text.alphabet import fold

Words = tuple[str, ...]
Values = dict[str, Any]
"""By the name of each slot that was filled."""

FILLERS = ("against", "as", "at", "by", "for", "in", "of", "on", "the", "to", "vs")
_PUNCTUATION = ',;()"“”'


@dataclass(frozen=True)
class Match:
    """What some words could mean."""

    meanings: Sequence[Any]
    shortened: int = 0
    """How many of the words are only the start of a word."""


Matcher = Callable[[Words], Match | None]


@dataclass(frozen=True)
class Slot:
    name: str
    match: Matcher
    is_required: bool = True
    after: str = ""
    """A slot that must come earlier in the text."""
    not_with: str = ""
    """A slot that must stay empty if this one is filled."""


@dataclass(frozen=True)
class Fit:
    """One way to share all the words out among slots."""

    matches: dict[str, Match]
    pieces: int
    """The slots that are filled, and the words that are passed over."""

    @property
    def looseness(self) -> tuple[int, int]:
        """Whole words fit best, and then long names: in "hurt Pirate 2", the 2 is no damage if he is called that."""
        return sum(match.shortened for match in self.matches.values()), self.pieces

    def readings(self) -> Iterator[Values]:
        for meanings in product(*(match.meanings for match in self.matches.values())):
            yield dict(zip(self.matches, meanings, strict=True))


def words_of(text: str) -> Words:
    """As they were typed, without the punctuation around them."""
    words = (word.strip(_PUNCTUATION) for word in text.replace("=", " = ").split())
    return tuple(word for word in words if word)


def fits(words: Words, slots: Sequence[Slot], fillers: Sequence[str] = FILLERS) -> Iterator[Fit]:
    def is_allowed(filled: dict[str, Match]) -> bool:
        if any(slot.is_required and slot.name not in filled for slot in slots):
            return False
        return not any(slot.name in filled and slot.not_with in filled for slot in slots)

    def fit_from(start: int, filled: dict[str, Match], pieces: int) -> Iterator[Fit]:
        if start == len(words):
            if is_allowed(filled):
                yield Fit(filled, pieces)
            return
        if fold(words[start]) in fillers:
            yield from fit_from(start + 1, filled, pieces + 1)
        for slot in slots:
            if slot.name in filled or (slot.after and slot.after not in filled):
                continue
            for end in range(start + 1, len(words) + 1):
                if match := slot.match(words[start:end]):
                    yield from fit_from(end, filled | {slot.name: match}, pieces + 1)

    return fit_from(0, {}, 0)


def strays(words: Words, slots: Sequence[Slot], fillers: Sequence[str] = FILLERS) -> list[str]:
    """The words that no slot takes, alone or with their neighbours."""
    taken: set[int] = set()
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if any(slot.match(words[start:end]) for slot in slots):
                taken.update(range(start, end))
    return [word for place, word in enumerate(words) if place not in taken and fold(word) not in fillers]
