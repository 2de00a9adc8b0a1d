"""The stretch of a text that a search result shows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from campaigns.text.alphabet import fold

CHARACTERS_BEFORE = 70
CHARACTERS_AFTER = 140
_MARKDOWN_MARKS = re.compile(
    r"^(?:#++|-(?: \[[ xX]\])?|>++|-{3,}+|:::.*)(?: |$)|\[![\w-]++\][+-]?|\*++|%%|<br>", re.MULTILINE
)


class Piece(NamedTuple):
    text: str
    is_marked: bool


def marked(text: str, starts: Sequence[str]) -> list[Piece]:
    """The text in pieces, of which the words that begin with one of these folded `starts` are marked."""
    if not starts:
        return [Piece(text, is_marked=False)]
    return [Piece(piece, fold(piece).startswith(tuple(starts))) for piece in re.split(r"(\w+)", text) if piece]


def snippet(text: str, words: list[str]) -> str:
    """What stands around the first of these folded words, or the start of the text if it has none of them."""
    folded = fold(text)
    place = min((folded.index(word) for word in words if word in folded), default=0)
    if len(folded) != len(text):
        place = _place_before_folding(text, place)
    start = max(0, place - CHARACTERS_BEFORE)
    end = place + CHARACTERS_AFTER
    shown = " ".join(_MARKDOWN_MARKS.sub("", text[start:end]).split())
    if start:
        shown = f"…{shown}"
    if end < len(text):
        shown += "…"
    return shown


def _place_before_folding(text: str, folded_place: int) -> int:
    """The same place in the text itself. Folding turns ß into ss, and a Korean syllable into its letters."""
    start = 0
    end = len(text)
    while end - start > 1:
        middle = (start + end) // 2
        length = len(fold(text[start:middle]))
        if length > folded_place:
            end = middle
        else:
            start = middle
            folded_place -= length
    return start
