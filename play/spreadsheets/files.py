"""Reading a table from a file as people really save one, and writing one that is safe to open."""

import codecs
import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter

from rulebook.errors import RuleError

MOST_BYTES = 1_000_000
MOST_UNPACKED_BYTES = 20_000_000
MOST_ROWS = 2000
MOST_COLUMNS = 100
ROWS_ABOVE_THE_HEADER = 20

# What a spreadsheet would run. A CSV cell like this goes out behind an apostrophe, which comes off again on the way in.
_FORMULA = re.compile(r"'*\s*[=+\-@\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f￾￿]|_(?=x[0-9A-Fa-f]{4}_)")

Grid = list[list[str]]


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet counts it."""
    cells: dict[str, str]
    """A row that ends early lacks its last columns."""
    width: int = 0

    def wrong(self, column: str, cause: str) -> RuleError:
        return RuleError(f"Row {self.number}, column “{column}”: {cause}")


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    ignored: list[str]
    """The headers of columns that are the file's own."""


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)).strip()


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise RuleError(f"The file is over {MOST_BYTES // 1_000_000} MB, the most that an import takes. Split it.")


def read(content: bytes, column_of: Callable[[str], str | None], columns: Sequence[str]) -> Table:
    """`column_of` gives the column that a header means, or None. The header is the row with the most of them."""
    require_small(len(content))
    is_workbook = content.startswith(b"PK\x03\x04")
    readings = [(grid, "") for grid in _workbook(content)] if is_workbook else _delimited(_decode(content))
    candidates = [
        (len({column_of(cell) for cell in cells} - {None}), -number, reading)
        for reading, (grid, _) in enumerate(readings)
        for number, cells in enumerate(grid[:ROWS_ABOVE_THE_HEADER])
        if "name" in map(column_of, cells)
    ]
    if not candidates:
        missing = f"No header row with a “name” column was found. The columns are: {', '.join(columns)}."
        raise RuleError((readings and readings[0][1]) or missing)
    known, above, best = max(candidates, key=lambda one: one[:2])
    if is_workbook and any(count == known and reading != best for count, _, reading in candidates):
        raise RuleError("Several sheets of the workbook could be the one to import. Save just that one.")
    grid, problem = readings[best]
    if problem:
        raise RuleError(problem)
    return _rows(grid, -above, column_of, columns)


def _rows(grid: Grid, top: int, column_of: Callable[[str], str | None], columns: Sequence[str]) -> Table:
    header: dict[int, str] = {}
    ignored: dict[int, str] = {}
    for place, cell in enumerate(grid[top]):
        if cell:
            column, at = column_of(cell), Row(top + 1, {})
            if column in header.values():
                raise at.wrong(cell, "it stands twice.")
            if column:
                header[place] = column
            elif meant := get_close_matches(cell.lower(), set(columns) - set(map(column_of, grid[top])), 1, 0.65):
                raise at.wrong(cell, f"is that “{meant[0]}”? Correct it, or give it a name unlike any column's.")
            else:
                ignored[place] = cell
    rows = []
    for number, cells in enumerate(grid[top + 1 :], top + 2):
        row = Row(number, {column: cells[place] for place, column in header.items() if place < len(cells)}, len(header))
        if stray := [place for place, cell in enumerate(cells) if cell and place not in header | ignored]:
            raise row.wrong(
                get_column_letter(stray[0] + 1),
                f"“{cells[stray[0]]}” has no header. Quote a value that holds the separator.",
            )
        if any(row.cells.values()) and [column_of(cell) for cell in row.cells.values()] != list(row.cells):
            rows.append(row)
    if not 0 < len(rows) <= MOST_ROWS:
        raise RuleError(f"The file has {len(rows)} rows under its header, and an import takes 1 to {MOST_ROWS}.")
    return Table(rows, list(ignored.values()))


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif content[:200].count(0) > len(content[:200]) // 4:
        encodings = ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    elif re.search(rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80", content):  # Some of it is UTF-8, so all of it must be.
        encodings = ["utf-8-sig"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("﻿").removesuffix("\x1a")
    raise RuleError("This is neither a CSV file all in UTF-8, UTF-16 or Windows-1252, nor an xlsx workbook.")


def _delimited(text: str) -> list[tuple[Grid, str]]:
    """The text split by each separator that it might use, with what stopped the reading, if anything did."""
    declared = re.match(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE)
    readings = []
    for separator in declared[1] if declared and declared[1] not in '" \r' else ",;\t|":
        grid, problem = [], ""
        try:
            for cells in csv.reader(
                io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
            ):
                grid.append([_unguard(tidy(cell)) for cell in cells])
        except csv.Error:
            problem = f"Row {len(grid) + 1}: a quote is never closed, or has text after it, or a cell is far too long."
        readings.append((grid, problem))
    return readings


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _workbook(content: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise RuleError("The workbook unpacks to more than an import takes. Save just the one sheet.")
        values, formulas = (
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
        )
        return [_sheet(*pair) for pair in zip(values.worksheets, formulas.worksheets, strict=True)]
    except RuleError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do.
        raise RuleError("The workbook cannot be read. Save it again as xlsx or CSV.") from error


def _sheet(values: Any, formulas: Any) -> Grid:
    grid: Grid = []
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs write them wrong.
    for number, pair in enumerate(
        zip(values.iter_rows(max_col=MOST_COLUMNS), formulas.iter_rows(max_col=MOST_COLUMNS), strict=True), 1
    ):
        grid.append([_cell(Row(number, {}), place, *cells) for place, cells in enumerate(zip(*pair, strict=True), 1)])
        if number > 10 * MOST_ROWS:
            raise RuleError(f"The sheet “{values.title}” has more rows than an import takes ({MOST_ROWS}).")
    return grid


def _cell(row: Row, place: int, cell: Any, formula: Any) -> str:
    value = cell.value
    if cell.data_type == "e" or (value is None and formula.data_type == "f" and cell.data_type != "str"):
        raise row.wrong(get_column_letter(place), "its formula has no result. Open the file, and save it again.")
    if isinstance(value, float):
        return f"{value:.10g}"
    text = re.sub(r"_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), "" if value is None else str(value))
    return tidy(text)


def to_csv(table: Sequence[Sequence[str]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells] for cells in table)
    return out.getvalue()


def to_xlsx(table: Sequence[Sequence[str]], title: str, numeric: Sequence[bool]) -> bytes:
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "A2"
    for number, cells in enumerate(table, 1):
        for place, text in enumerate(cells, 1):
            if text and number > 1 and numeric[place - 1]:
                sheet.cell(number, place, float(text))
            elif text:
                # Typed as text, so that it is never a formula, whatever it begins with.
                sheet.cell(number, place, _NOT_IN_XML.sub(lambda char: f"_x{ord(char[0]):04X}_", text)).data_type = "s"
    workbook.save(out)
    return out.getvalue()
