"""From a list or table as it is written, to its odds and its results."""

import re
from dataclasses import replace

from journal.text.table_odds import columns, items, ranges
from journal.text.table_odds.named_dice import ROLL, dice_in
from journal.text.table_odds.rows import Reading, plain
from journal.text.tables import Cells, WrittenTable

_STRUCK = re.compile(r"~~((?:(?!~~).)+)~~(?=\.?(?:$|\s*(?:%%|<!--|\()))", re.DOTALL)


def read(written: WrittenTable) -> Reading:
    """Raises a `RuleError` that names the row at fault."""
    written = _with_its_header(written)
    if len(written.header) > 1:
        rows = tuple(tuple(map(_unstruck_range, row)) for row in written.rows)
        reading = columns.read(replace(written, rows=rows))
        struck = set()
    else:
        reading = items.read(replace(written, rows=tuple((_unstruck(text),) for (text,) in written.rows)))
        struck = {place for place, (text,) in enumerate(written.rows) if _STRUCK.match(text)}
    struck |= {place for place, result in enumerate(reading.results) if _STRUCK.match(result[0].text)}
    return Reading(reading.table.without(struck), reading.results)


def _unstruck(text: str) -> str:
    if found := _STRUCK.match(text):
        return found[1] + text[found.end() :]
    return text


def _unstruck_range(cell: str) -> str:
    """Or weight. The result keeps its marks, by which its row is known to be struck out."""
    bare = _unstruck(cell)
    if ranges.is_range(plain(bare).rstrip("%x×")):
        return bare
    return cell


def _with_its_header(written: WrittenTable) -> WrittenTable:
    """A table that was pasted from a document often has an empty header, and the true one as its first row."""
    if not written.header or any(written.header):
        return written
    first, second, *_ = written.rows
    heads_ranges = any(
        (dice_in(label) or ROLL.fullmatch(plain(label))) and ranges.is_range(plain(cell))
        for label, cell in zip(first, second, strict=True)
    )
    if (heads_ranges and not ranges.is_range(plain(first[0]))) or (_is_bold(first) and not _is_bold(second)):
        return replace(written, header=first, rows=written.rows[1:])
    return written


def _is_bold(row: Cells) -> bool:
    return all(cell.startswith(("**", "__")) for cell in row if cell)
