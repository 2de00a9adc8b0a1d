"""The kinds of words that commands are made of. Each function says what some words mean, or that they do not fit."""

import re
from functools import cache

from campaigns.text.alphabet import fold
from campaigns.viewer import Viewer
from rulebook import money
from rulebook.dice import Pool
from rulebook.downtime import MONTH, WEEK, YEAR
from rulebook.errors import RuleError
from screens.commands import names
from screens.commands.grammar import Match, Matcher, Words

PARTY = "party"
SHORTEST_KEYWORD = 3

_PARTY_WORDS = ("party", "all", "everyone", "everybody")
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_DAYS_IN = {"days": 1, "nights": 1, "weeks": WEEK, "fortnights": 2 * WEEK, "months": MONTH, "years": YEAR}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_STRETCH = re.compile(r"(?:([0-9]{1,9}) ?)?([a-z]+)(?: and | |$)")


def phrase(words: Words) -> str:
    return fold(" ".join(words))


def keyword(*spellings: str) -> Matcher:
    """Any of these words. The first may be shortened, and stands for them all."""

    def match(words: Words) -> Match | None:
        typed = phrase(words)
        if typed in spellings:
            return Match(spellings[:1])
        if len(typed) >= SHORTEST_KEYWORD and spellings[0].startswith(typed):
            return Match(spellings[:1], shortened=1)
        return None

    return match


def following(markers: tuple[str, ...], matcher: Matcher) -> Matcher:
    """One of the markers and then something, as in "from Jane"."""

    def match(words: Words) -> Match | None:
        if len(words) > 1 and fold(words[0]) in markers:
            return matcher(words[1:])
        return None

    return match


def either(*matchers: Matcher) -> Matcher:
    """The meanings that any of them finds."""

    def match(words: Words) -> Match | None:
        found = [match for matcher in matchers if (match := matcher(words))]
        if not found:
            return None
        meanings = [meaning for match in found for meaning in match.meanings]
        return Match(meanings, shortened=min(match.shortened for match in found))

    return match


def party(words: Words) -> Match | None:
    if phrase(words) in _PARTY_WORDS:
        return Match([PARTY])
    return None


def number(words: Words) -> Match | None:
    if _NUMBER.fullmatch(phrase(words)):
        return Match([int(phrase(words))])
    return None


def any_text(words: Words) -> Match:
    return Match([" ".join(words)])


def dice(words: Words) -> Match | None:
    try:
        return Match([Pool.parse(" ".join(words))])
    except RuleError:
        return None


def days(words: Words) -> Match | None:
    """Such as "3 days", "a week", "2w 3d", "days 3" or just "3"."""
    if len(words) == 2 and words[0].isalpha() and number(words[1:]):
        words = (words[1], words[0])
    rest = " ".join(_as_digits(fold(word)) for word in words)
    if count := number((rest,)):
        return count
    total = 0
    while rest:
        stretch = _STRETCH.match(rest)
        if not stretch:
            return None
        lengths = [length for unit, length in _DAYS_IN.items() if unit.startswith(stretch[2])]
        if not lengths:
            return None
        total += int(stretch[1] or 1) * lengths[0]
        rest = rest[stretch.end() :]
    return Match([total])


def _as_digits(word: str) -> str:
    if word == "a":
        return "1"
    if word in _COUNTS:
        return str(_COUNTS.index(word) + 1)
    return word


real_dice = following(("rolled", "rolls", "got", "dice", "total", "="), number)
secretly = keyword("secretly", "secret", "hidden")


class Vocabulary:
    """The words that depend on the campaign. It remembers its answers, since every command asks the same."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.house = viewer.house
        self.person: Matcher = cache(names.of_characters(viewer).match)
        self.skill: Matcher = cache(names.of_skills(viewer).match)
        self.condition: Matcher = cache(names.of_conditions(viewer).match)
        self.thread: Matcher = cache(names.of_tracks(viewer).match)
        self.person_or_party = either(party, self.person)
        ladder = viewer.house.ladder
        self._ranks = {fold(name): rank for rank in ladder for name in ladder.rungs[rank].names}

    def rank(self, words: Words) -> Match | None:
        typed = phrase(words)
        if typed in self._ranks:
            return Match([self._ranks[typed]])
        if started := [rank for spelling, rank in self._ranks.items() if spelling.startswith(typed)]:
            return Match(list(dict.fromkeys(started)), shortened=1)
        return None

    def coins(self, words: Words) -> Match | None:
        try:
            return Match([money.parse(" ".join(words), self.house)])
        except RuleError:
            return None
