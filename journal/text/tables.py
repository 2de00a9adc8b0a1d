"""Finds the lists and tables of a parsed text, which the GM can roll on."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass
from typing import NamedTuple

from markdown_it.token import Token

FEWEST_ROWS = 2
MOST_TABLES = 200
"""In one text. Later ones get no die, since each takes time to draw."""
_LISTS = ("bullet_list_open", "ordered_list_open")
_TICK_BOX = re.compile(r"\[.\](\s|$)")
_BLOCK_ID = re.compile(r"(?:^|\s)\^[A-Za-z0-9-]+$")  # Obsidian adds one to whatever is linked to.
Cells = tuple[str, ...]


class Source(NamedTuple):
    """Where a text is kept. Its kind is "page", or one of `prose.HOLDERS`."""

    kind: str
    pk: int
    column: str


@dataclass(frozen=True)
class WrittenTable:
    """Its texts are Markdown as it is stored, with tied links and secret comments."""

    rows: tuple[Cells, ...]
    """A list's have one cell: the item's first paragraph."""
    header: Cells = ()
    """A list has none."""
    first_number: int | None = None
    """Of a numbered list."""
    heading: str = ""
    """The nearest one above it."""
    lead_in: str = ""
    """The heading, the title or the paragraphs that stand right before it."""
    is_led_by_a_heading: bool = False
    is_nested: bool = False
    """Within a list that has a die of its own."""


class KeyedTable(NamedTuple):
    source: Source
    key: str
    """It follows from the source, the wording, and which of its twins this is. So it never names another table."""
    written: WrittenTable


class TableFinder:
    """Serves one text, which is parsed in stretches."""

    def __init__(self, source: Source, restored: Callable[[str], str]) -> None:
        """`restored` puts back the links and comments that were set aside for parsing."""
        self._source = source
        self._restored = restored
        self._heading = ""
        self._count = 0
        self._seen: Counter[WrittenTable] = Counter()

    def find(self, tokens: list[Token]) -> dict[int, KeyedTable]:
        """By the place of each one's first token."""
        found = {}
        outer_end = 0
        for start, token in enumerate(tokens):
            if self._count == MOST_TABLES:
                break
            if token.type == "heading_open":
                self._heading = tokens[start + 1].content
            elif token.type in ("table_open", *_LISTS) and (written := self._written(tokens, start, start < outer_end)):
                if not written.is_nested:
                    outer_end = max(_inside(tokens, start))
                self._count += 1
                self._seen[written] += 1
                identity = repr((tuple(self._source), astuple(written), self._seen[written]))
                key = hashlib.blake2b(identity.encode(), digest_size=16).hexdigest()
                found[start] = KeyedTable(self._source, key, written)
        return found

    def _written(self, tokens: list[Token], start: int, is_nested: bool) -> WrittenTable | None:
        header: Cells = ()
        if tokens[start].type == "table_open":
            header, *rows = _table_rows(tokens, start)
            rows = [row for row in rows if any(row)]
        else:
            rows = _list_rows(tokens, start)
        if len(rows) < FEWEST_ROWS:
            return None
        first_number = None
        if tokens[start].type == "ordered_list_open":
            first_number = int(tokens[start].attrs.get("start", 1))
        lead_in, is_heading = _lead_in(tokens, start)
        return WrittenTable(
            rows=tuple(tuple(map(self._restored, row)) for row in rows),
            header=tuple(map(self._restored, header)),
            first_number=first_number,
            heading=self._restored(self._heading),
            lead_in=self._restored(lead_in),
            is_led_by_a_heading=is_heading,
            is_nested=is_nested,
        )


def _inside(tokens: list[Token], start: int) -> Iterator[int]:
    """The places of the tokens between this one and the one that closes it."""
    index = start + 1
    while tokens[index].level > tokens[start].level or tokens[index].type.startswith(("callout_title", "inline")):
        yield index
        index += 1


def _table_rows(tokens: list[Token], start: int) -> list[Cells]:
    rows: list[list[str]] = []
    for index in _inside(tokens, start):
        if tokens[index].type == "tr_open":
            rows.append([])
        elif tokens[index].type == "inline":
            rows[-1].append(_BLOCK_ID.sub("", tokens[index].content))
    return [tuple(row) for row in rows]


def _list_rows(tokens: list[Token], start: int) -> list[Cells]:
    """None for a list with a tick box, which is a list of things to do."""
    rows: list[Cells] = []
    for index in _inside(tokens, start):
        item = tokens[index]
        if item.type != "list_item_open" or item.level != tokens[start].level + 1:
            continue
        text = _first_paragraph(tokens, index)
        if "task-list-item" in str(item.attrs.get("class")) or _TICK_BOX.match(text):
            return []
        if text or tokens[start].type == "ordered_list_open":  # An empty item still takes its number.
            rows.append((text,))
    return rows


def _first_paragraph(tokens: list[Token], item: int) -> str:
    first = tokens[item + 1]
    if first.type == "paragraph_open":
        return _BLOCK_ID.sub("", tokens[item + 2].content)
    if first.type == "ordered_list_open":  # To Markdown, "- 4. Rain" is a list within a list.
        return f"{tokens[item + 2].info}{first.markup} {_first_paragraph(tokens, item + 2)}"
    return ""


def _lead_in(tokens: list[Token], start: int) -> tuple[str, bool]:
    """With whether it is a heading or a callout's title."""
    paragraphs: list[str] = []
    for index in reversed(range(start)):
        token = tokens[index]
        if token.type == "inline" and token.content:
            if tokens[index - 1].type == "paragraph_open":
                paragraphs.append(token.content)
            elif not paragraphs:
                return token.content, True
        elif token.type not in ("inline", "paragraph_open", "paragraph_close", "heading_close", "callout_title_close"):
            break
    return "\n".join(reversed(paragraphs)), False
