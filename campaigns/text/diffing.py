"""What changed between two texts, word by word, in time that grows only with their length.

`difflib` takes half a minute over a long list with repeated lines. This is the patience method: match what occurs once
on each side, and then look again between those matches.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
WORD_OF_LETTERS = re.compile(r"[^\W\u2e80-\u9fff]+")
# A link is one word. Chinese and Japanese have no spaces, so each of their characters is a word.
_WORD = re.compile(rf"\[\[[^\[\]\n]*+\]\]|{WORD_OF_LETTERS.pattern}|.", re.DOTALL)
_PASSES = 4

Gap = tuple[int, int, int, int]
"""The start and end of a stretch of old items, and those of the new items that stand in its place."""


class Edit(NamedTuple):
    """`old[start:end]` became `text`."""

    start: int
    end: int
    text: str


def edits(old: str, new: str) -> list[Edit]:
    """In the order of the text."""
    found = []
    for lines in _edits_by(_LINE, old, new):
        for words in _edits_by(_WORD, old[lines.start : lines.end], lines.text):
            found.append(Edit(lines.start + words.start, lines.start + words.end, words.text))
    return found


def _edits_by(unit: re.Pattern[str], old: str, new: str) -> Iterator[Edit]:
    old_items = unit.findall(old)
    new_items = unit.findall(new)
    offsets = [0, *accumulate(map(len, old_items))]
    whole = (0, len(old_items), 0, len(new_items))
    for start, end, new_start, new_end in _gaps(old_items, new_items, whole, _PASSES):
        yield Edit(offsets[start], offsets[end], "".join(new_items[new_start:new_end]))


def _gaps(old: list[str], new: list[str], within: Gap, passes: int) -> Iterator[Gap]:
    """The stretches that differ. Each pass splits them at what matches, and looks again between the matches."""
    start, end, new_start, new_end = within
    while start < end and new_start < new_end and old[start] == new[new_start]:
        start += 1
        new_start += 1
    while start < end and new_start < new_end and old[end - 1] == new[new_end - 1]:
        end -= 1
        new_end -= 1
    if start == end and new_start == new_end:
        return
    matches = []
    if passes:
        matches = _matches(old[start:end], new[new_start:new_end])
    if not matches:
        yield start, end, new_start, new_end
        return
    matches = [(start + place, new_start + new_place) for place, new_place in matches]
    for place, new_place in [*matches, (end, new_end)]:
        if start < place or new_start < new_place:
            yield from _gaps(old, new, (start, place, new_start, new_place), passes - 1)
        start = place + 1
        new_start = new_place + 1


def _matches(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Places that hold the same item. If none occurs once on each side, repeats are paired off in order."""
    shared = {item for item in set(old) & set(new) if not item.isspace()}
    if not shared:
        return []
    counts = Counter(old + new)
    anchors = {item for item in shared if counts[item] == 2} or shared
    new_places = defaultdict(list)
    for place in reversed(range(len(new))):
        if new[place] in anchors:
            new_places[new[place]].append(place)
    return _longest_in_order([(place, new_places[item].pop()) for place, item in enumerate(old) if new_places[item]])


def _longest_in_order(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs whose second halves rise. This is the usual search for a longest increasing subsequence."""
    lowest_ends: list[int] = []  # For each length, the lowest place at which a rising run of it can end.
    lengths = []
    for _, place in pairs:
        length = bisect_left(lowest_ends, place)
        if length == len(lowest_ends):
            lowest_ends.append(place)
        else:
            lowest_ends[length] = place
        lengths.append(length)
    chosen: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(lowest_ends) - len(chosen) - 1:
            chosen.append(pair)
    return chosen[::-1]
