"""What one side of a merge wrote among words that the other side made secret is secret too.

To a merge, hiding words looks like removing them, and it keeps removed words that the other side wrote in.
The texts here have stand-ins for their secret passages.
"""

import re
from collections.abc import Iterator

from campaigns.text import passages
from campaigns.text.diffing import Edit, edits
from campaigns.text.merging import applied
from journal.text.stand_ins import STAND_IN, StandIns

_WORD = re.compile(r"[^\W\u2e80-\u9fff]+|\w")
_BETWEEN_PASSAGES = re.compile(f"[^{STAND_IN.pattern[1:-1]}]+")


class _Side:
    """One person's changes to the base."""

    def __init__(self, stand_ins: StandIns, base: str, text: str) -> None:
        self.base = base
        self.edits = set(edits(base, text))
        new_passages = stand_ins.passages_in(text) - stand_ins.passages_in(base)
        secret_words = _words(" ".join(new_passages))
        self.hiding = set()
        for edit in self.edits:
            removed = self.removed_by({edit})
            if removed & secret_words or (removed and stand_ins.passages_in(edit.text) & new_passages):
                self.hiding.add(edit)
        self.hidden_words = self.removed_by(self.hiding) - _words(text)

    def removed_by(self, changes: set[Edit]) -> set[str]:
        return _words(" ".join(self.base[edit.start : edit.end] for edit in changes))

    def wording(self, group: set[Edit], start: int, end: int) -> str:
        return applied(self.base, sorted(group & self.edits), start, end)


def with_hidden_words_settled(stand_ins: StandIns, base: str, theirs: str, mine: str) -> tuple[str, str, str]:
    """The three texts, made to agree wherever one side hid words that the other changed."""
    if stand_ins.passages_in(theirs + mine) <= stand_ins.passages_in(base):
        return base, theirs, mine
    base += "\n"
    their_side = _Side(stand_ins, base, f"{theirs}\n")
    my_side = _Side(stand_ins, base, f"{mine}\n")
    settled = []
    contested: set[Edit] = set()
    for group in _touching(base, their_side.edits ^ my_side.edits):
        is_hiding = group & their_side.hiding or group & my_side.hiding
        if is_hiding and group & their_side.edits and group & my_side.edits:
            settled.append(_settled(stand_ins, group, their_side, my_side))
            contested |= group

    def remaining(side: _Side, other: _Side) -> Iterator[Edit]:
        """Hidden words that this side moved are hidden in their new place."""
        moved = side.removed_by(side.edits & contested) & other.hidden_words
        for edit in side.edits - contested:
            if _words(edit.text) & moved:
                yield edit._replace(text=_as_secret(stand_ins, edit.text))
            else:
                yield edit

    def text_with(*changes: Edit) -> str:
        return applied(base, sorted([*settled, *changes]), 0, len(base)).removesuffix("\n")

    return text_with(), text_with(*remaining(their_side, my_side)), text_with(*remaining(my_side, their_side))


def _touching(base: str, changes: set[Edit]) -> list[set[Edit]]:
    """Groups of edits that overlap, or that meet within a line."""
    groups: list[set[Edit]] = []
    end = -1
    for edit in sorted(changes):
        if edit.start > end or (edit.start == end and base.endswith("\n", 0, end)):
            groups.append(set())
        groups[-1].add(edit)
        end = max(end, edit.end)
    return groups


def _settled(stand_ins: StandIns, group: set[Edit], hider: _Side, other: _Side) -> Edit:
    """Both wordings of the stretch, with nothing open that either side hid."""
    if not group & hider.hiding:
        hider, other = other, hider
    start = min(edit.start for edit in group)
    end = max(edit.end for edit in group)
    hidden = hider.wording(group, start, end)
    edited = other.wording(group, start, end)
    if group & other.hiding:
        hidden = _as_secret(stand_ins, hidden)
    elif reworded := _reworded_passage(stand_ins, hidden, hider.base[start:end].strip(), edited.strip()):
        return Edit(start, end, reworded)
    return Edit(start, end, hidden + _as_secret(stand_ins, edited))


def _reworded_passage(stand_ins: StandIns, hidden: str, old: str, new: str) -> str:
    """Where marks were only put around the old words, the new ones take their place. Otherwise empty."""
    stand_in = hidden.strip()
    if not STAND_IN.fullmatch(stand_in) or STAND_IN.search(new) or not new:
        return ""
    [passage] = stand_ins.passages_in(stand_in)
    reworded = passage.replace(old, new)
    if passage.count(old) != 1 or passages.find(reworded) != [(0, len(reworded))] or passages.is_left_open(reworded):
        return ""
    return hidden.replace(stand_in, stand_ins.for_passage(reworded))


def _as_secret(stand_ins: StandIns, text: str) -> str:
    def commented(found: re.Match[str]) -> str:
        if not _WORD.search(found[0]):
            return found[0]
        words = found[0].strip()
        return found[0].replace(words, stand_ins.for_passage(f"%% {passages.escaped(words)} %%"))

    return _BETWEEN_PASSAGES.sub(commented, text)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
