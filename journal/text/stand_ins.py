"""Single characters that hold the places of secret passages during a merge."""

import re

from campaigns.text import passages
from campaigns.text.passages import FRONT_MATTER

_FIRST_STAND_IN = 0xF0000  # Of Unicode's private use.
STAND_IN = re.compile("[\U000f0000-\U000fffff]")


class StandIns:
    """One character for each secret passage. Such a character in the text itself gets a stand-in too."""

    def __init__(self) -> None:
        self._by_passage: dict[str, str] = {}
        self._passages: list[str] = []

    def for_passage(self, passage: str) -> str:
        if passage not in self._by_passage:
            self._by_passage[passage] = chr(_FIRST_STAND_IN + len(self._passages))
            self._passages.append(passage)
        return self._by_passage[passage]

    def passages_in(self, shortened: str) -> set[str]:
        return {self._passages[ord(stand_in) - _FIRST_STAND_IN] for stand_in in STAND_IN.findall(shortened)}

    def shortened(self, text: str) -> str:
        parts = []
        done = 0
        for start, end in passages.find(text):
            parts += [self._escaped(text[done:start]), self.for_passage(text[start:end])]
            done = end
        return "".join(parts) + self._escaped(text[done:])

    def restored(self, merged: str) -> str:
        originals = {stand_in: passage for passage, stand_in in self._by_passage.items()}
        return STAND_IN.sub(lambda found: _set_apart(originals[found[0]], merged, found.start()), merged)

    def _escaped(self, text: str) -> str:
        return STAND_IN.sub(lambda found: self.for_passage(found[0]), text)


def _set_apart(passage: str, merged: str, place: int) -> str:
    """The passage, with whatever it needs around it to stay secret where its stand-in has come to be."""
    if place and FRONT_MATTER.match(passage):
        passage = f":::secret\n{passage}\n:::"
    if STAND_IN.match(passage):
        return passage
    if passage.startswith(("%%", "<!")):
        if STAND_IN.match(merged, place + 1):
            return f"{passage} "
        return passage
    if place and merged[place - 1] != "\n":
        passage = f"\n{passage}"
    if place + 1 < len(merged) and merged[place + 1] != "\n":
        passage += "\n\n"
    return passage
