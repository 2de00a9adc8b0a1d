"""CSV and xlsx files as people really save them, read a line at a time, and written so that they are safe to open."""

import csv
import datetime
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

import openpyxl

from campaigns.text.alphabet import UNSTORABLE
from rulebook.errors import RuleError
from transfer import decoding

MOST_BYTES = 1_000_000
MOST_UNPACKED_BYTES = 20_000_000
MOST_COLUMNS = 100
"""Those that are read of a workbook."""
MOST_CELLS_IN_A_LINE = 2000
LAST_ROW = 1_048_576
"""Of any sheet, in Excel."""

# What a spreadsheet would run. A CSV cell like this goes out behind an apostrophe, which comes off again on the way in.
_FORMULA = re.compile(r"'*\s*[=+\-@\t\r]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED_IN_XML = re.compile(r"_x([0-9A-Fa-f]{4})_")


@dataclass(frozen=True)
class Line:
    """The cells of one row that hold something, by their place from 0."""

    number: int
    """As a spreadsheet counts it."""
    cells: dict[int, str]
    length: int
    unreadable: dict[int, str] = field(default_factory=dict)
    """Why a cell cannot be used. That matters only if its column is read."""


@dataclass(frozen=True)
class Sheet:
    """A workbook's sheet, or a text as one of the separators would split it."""

    title: str
    """Empty for a text."""
    lines: Callable[[int], Iterator[Line]]
    """Those that are not empty, up to a row's number."""


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n")).strip()


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise RuleError(f"The file is over {MOST_BYTES // 1_000_000} MB, the most that an import takes. Split it.")


def sheets(content: bytes) -> list[Sheet]:
    require_small(len(content))
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    text = _decode(content)
    declared = re.match(r'"?sep=(.)"?[,;\t]*(\r\n?|\n)', text, re.IGNORECASE)
    separators = ",;\t|"
    if declared and declared[1] not in '" \r':
        separators = declared[1]
    return [Sheet("", partial(_split, text, separator)) for separator in separators]


def _decode(content: bytes) -> str:
    for text, *_ in decoding.readings(content):
        if text.isascii() or "\n" in text or "\r" in text:
            return text
    raise RuleError("This is neither a CSV file all in UTF-8, UTF-16 or Windows-1252, nor an xlsx workbook.")


def _split(text: str, separator: str, last: int) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(islice(reader, last), 1):
            if "".join(cells).strip():
                filled = {place: _unguard(tidy(cell)) for place, cell in enumerate(cells) if cell.strip()}
                if len(filled) > MOST_CELLS_IN_A_LINE:
                    raise RuleError(f"Row {number} has more cells than an import takes ({MOST_CELLS_IN_A_LINE}).")
                yield Line(number, filled, len(cells))
    except csv.Error:
        raise RuleError(
            f"Row {number + 1}: a quote is never closed, or has text after it, or a cell is far too long."
        ) from None


def _guard(cell: str) -> str:
    """Puts an apostrophe before what a spreadsheet would run as a formula. A number below 0 is none."""
    if _FORMULA.match(cell) and not re.fullmatch("-[0-9]+", cell):
        return f"'{cell}"
    return cell


def _unguard(cell: str) -> str:
    if _FORMULA.match(cell):
        return cell.removeprefix("'")
    return cell


@contextmanager
def _parsing_a_workbook() -> Iterator[None]:
    try:
        yield
    except RuleError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do.
        raise RuleError("The workbook cannot be read. Save it again as xlsx or CSV.") from error


def _workbook(content: bytes) -> list[Sheet]:
    with _parsing_a_workbook():
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise RuleError("The workbook unpacks to more than an import takes. Save just the one sheet.")
        results = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
        pairs = zip(results.worksheets, formulas.worksheets, strict=True)
        return [Sheet(shown.title, partial(_sheet_lines, shown, typed)) for shown, typed in pairs]


def _sheet_lines(results: Any, formulas: Any, last: int) -> Iterator[Line]:
    bounds = {"max_row": last, "max_col": MOST_COLUMNS}
    empty = None
    with _parsing_a_workbook():
        rows = zip(results.iter_rows(**bounds), formulas.iter_rows(**bounds), strict=True)
        for number, (shown, typed) in enumerate(rows, 1):
            if typed is empty:  # One coloured cell can lie a million rows down, and the gap is one row repeated.
                continue
            line = Line(number, {}, MOST_COLUMNS)
            for place in [place for place, cell in enumerate(typed) if cell.value is not None]:
                if text := _text(shown[place].value):
                    line.cells[place] = text
                if cause := _unreadable(shown[place], typed[place], text):
                    line.cells[place] = UNSTORABLE.sub("\ufffd", text)
                    line.unreadable[place] = cause
            if line.cells:
                yield line
            else:
                empty = typed


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.10g}"
    text = _ESCAPED_IN_XML.sub(lambda code: chr(int(code[1], 16)), str(value))
    # An emoji is escaped as two halves, which this joins.
    return tidy(text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass"))


def _unreadable(shown: Any, typed: Any, text: str) -> str:
    if shown.data_type == "e":
        return f"it holds the error {text}."
    if shown.value is None and typed.data_type == "f" and shown.data_type != "str":
        return "its formula has no result. Open the file, and save it again."
    if isinstance(shown.value, datetime.date | datetime.time | datetime.timedelta):
        return f"the spreadsheet made {shown.coordinate} a date or a time. Format the cell as text, and type it again."
    if found := UNSTORABLE.search(text):
        return f"it holds a character that cannot be stored (U+{ord(found[0]):04X})."
    return ""


def to_csv(table: Sequence[Sequence[str]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    for cells in table:
        writer.writerow([_guard(cell) for cell in cells])
    return out.getvalue()


def to_xlsx(table: Sequence[Sequence[str]], title: str, numeric: Sequence[bool]) -> bytes:
    """`numeric` says of each column whether its cells are numbers."""
    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = title
    sheet.freeze_panes = "A2"
    for number, cells in enumerate(table, 1):
        for place, text in enumerate(cells, 1):
            if text and number > 1 and numeric[place - 1]:
                sheet.cell(number, place, float(text))
            elif text:
                escaped = _NOT_IN_XML.sub(lambda char: f"_x{ord(char[0]):04X}_", text)
                # Typed as text, so that it is never a formula, whatever it begins with.
                sheet.cell(number, place, escaped).data_type = "s"
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()
