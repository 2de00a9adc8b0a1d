"""What the rows of a table say, as results and as plain words."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from journal.text import links
from journal.text.tables import Cells
from rulebook.random_tables import RandomTable

_MARKS = str.maketrans("", "", "*_`\\\u200b\ufeff")
NAME_LENGTH = 40


class Cell(NamedTuple):
    label: str
    """Its column's header, where a result has several columns."""
    text: str


Result = tuple[Cell, ...]


@dataclass(frozen=True)
class Reading:
    table: RandomTable
    results: list[Result]
    """For each row, without its range or its weight."""


def plain(text: str) -> str:
    return " ".join(html.unescape(text).translate(_MARKS).split())


def names_of(rows: Sequence[Cells]) -> list[str]:
    """For the GM's messages."""
    names = []
    for number, row in enumerate(rows, start=1):
        words = plain(links.replaced(" ".join(row), lambda link: link.label_text or link.name))
        if len(words) > NAME_LENGTH:
            words = words[:NAME_LENGTH].rstrip() + "…"
        names.append(f"row {number} (“{words}”)")
    return names
