"""Finding the table in a file: its sheet or separator, its header, and the rows under that."""

from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from openpyxl.utils import get_column_letter

from rulebook.errors import RuleError
from transfer.spreadsheets import files
from transfer.spreadsheets.columns import Kind
from transfer.spreadsheets.faults import Fault
from transfer.spreadsheets.files import Line, Sheet

MOST_ROWS = 2000
MOST_LINES = 20_000
"""With those that are no rows of the table, such as lines with nothing but a column of the file's own."""
ROWS_ABOVE_THE_HEADER = 20
LAST_LETTERED_COLUMN = 18_278
LIKENESS_OF_A_TYPO = 0.75
TOTALS = ("total", "totals", "grand total", "sum")


@dataclass(frozen=True)
class Row:
    number: int
    """As a spreadsheet counts it."""
    cells: dict[str, str]
    """A row that ends early lacks its last columns."""


@dataclass
class Table:
    columns: dict[int, str] = field(default_factory=dict)
    """Those that are read, by their place."""
    guessed: dict[str, str] = field(default_factory=dict)
    """The columns, other than the name, that are known by an everyday word, with their headers."""
    ignored: dict[int, str] = field(default_factory=dict)
    """The headers of columns that are the file's own."""
    rows: list[Row] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def without(self, columns: set[str]) -> "Table":
        return replace(
            self,
            columns={place: column for place, column in self.columns.items() if column not in columns},
            rows=[
                Row(row.number, {column: text for column, text in row.cells.items() if column not in columns})
                for row in self.rows
            ],
            faults=[fault for fault in self.faults if fault.column not in columns],
        )


@dataclass(frozen=True)
class _Candidate:
    """A line that may be the header."""

    score: tuple[int, int]
    sheet: Sheet
    line: Line


def read(content: bytes, kind: Kind) -> Table:
    """The faults of single cells are left in the table, to be named with those that its values have."""
    sheet, header = _find_header(files.sheets(content), kind)
    table = _table_with_header(header, kind)
    for count, line in enumerate(sheet.lines(files.LAST_ROW)):
        if line.number > header.number and not _repeats_header(header, line, table, kind):
            _add_line(line, table, in_workbook=bool(sheet.title))
        if max(len(table.rows), len(table.notes)) > MOST_ROWS or count > MOST_LINES:
            raise RuleError(f"The file has more rows than an import takes ({MOST_ROWS}). Split it.")
    _drop_total(table)
    if not (table.rows or table.faults):
        raise RuleError(f"The file has 0 rows under its header, and an import takes 1 to {MOST_ROWS}.")
    return table


def _find_header(sheets: list[Sheet], kind: Kind) -> tuple[Sheet, Line]:
    """It is the first of the rows that name the most columns."""
    candidates = []
    refusal = None
    for sheet in sheets:
        try:
            for line in sheet.lines(ROWS_ABOVE_THE_HEADER):
                if score := _score(line, kind):
                    candidates.append(_Candidate(score, sheet, line))
        except RuleError as error:  # It may only be the wrong separator. If not, reading the rows meets it again.
            refusal = refusal or error
    if not candidates:
        columns = ", ".join(kind.columns)
        raise refusal or RuleError(f"No header row with a “name” column was found. The columns are: {columns}.")
    best = max(candidates, key=lambda candidate: (candidate.score, -candidate.line.number))
    rivals = dict.fromkeys(f"“{other.sheet.title}”" for other in candidates if other.score == best.score)
    if len(rivals) > 1:
        titles = ", ".join(rivals)
        raise RuleError(f"Several sheets of the workbook could be the one to import: {titles}. Save just that one.")
    return best.sheet, best.line


def _score(line: Line, kind: Kind) -> tuple[int, int] | None:
    """How like a header a line is. The columns' own names count before everyday ones."""
    headers = set(line.cells.values())
    own = {kind.column_of(header) for header in headers} - {None}
    named = own | {kind.guess(header) for header in headers} - {None}
    if "name" in own:
        return len(own), len(named)
    if "name" in named and len(named) > 1:
        return 0, len(named)
    return None


def _table_with_header(header: Line, kind: Kind) -> Table:
    """An empty table with the header's columns."""
    table = Table()
    others = {}
    for place, text in header.cells.items():
        column = kind.column_of(text)
        if column is None:
            others[place] = text
        elif column in table.columns.values():
            table.faults.append(Fault(header.number, text, "it stands twice."))
            table.ignored[place] = text
        else:
            table.columns[place] = column
    for place, text in others.items():
        column = kind.guess(text)
        if column and column not in table.columns.values():
            table.columns[place] = column
            if column != "name":
                table.guessed[column] = text
    for place, text in others.items():
        if place in table.columns:
            continue
        if meant := _misspelt(text, table, kind):
            cause = f"is that “{meant}”? Correct it, or give it a name unlike any column's."
            table.faults.append(Fault(header.number, text, cause))
            table.columns[place] = meant
        else:
            table.ignored[place] = text
    return table


def _misspelt(header: str, table: Table, kind: Kind) -> str | None:
    """A slip of the fingers seldom falls on the first letter, so Page and Wealth are not range and health."""
    typed = header.lower()
    missing = [
        column
        for column in kind.columns
        if column[:1] == typed[:1] and kind.column_of(column) and column not in table.columns.values()
    ]
    if matches := get_close_matches(typed, missing, n=1, cutoff=LIKENESS_OF_A_TYPO):
        return matches[0]
    return None


def _repeats_header(header: Line, line: Line, table: Table, kind: Kind) -> bool:
    cells = {place: line.cells.get(place, "") for place in table.columns if place < line.length}
    return bool(cells) and all(
        text == header.cells[place] or kind.column_of(text) == table.columns[place] for place, text in cells.items()
    )


def _add_line(line: Line, table: Table, in_workbook: bool) -> None:
    stray = [place for place in line.cells if place not in table.columns and place not in table.ignored]
    if in_workbook:
        table.ignored |= {place: f"column {_letter(place)}" for place in stray}
    elif stray:
        cause = f"“{line.cells[stray[0]]}” has no header. Quote a value that holds the separator."
        table.faults.append(Fault(line.number, "", cause, _letter(stray[0])))
    filled = {table.columns[place] for place in line.cells if place in table.columns}
    if filled and filled <= table.guessed.keys():  # Such as a total.
        table.notes.append(f"Row {line.number} has no name, and is left out.")
    elif filled:
        cells = {column: line.cells.get(place, "") for place, column in table.columns.items() if place < line.length}
        table.rows.append(Row(line.number, cells))
        for place, cause in line.unreadable.items():
            if place in table.columns:
                table.faults.append(Fault(line.number, table.columns[place], cause, _letter(place)))


def _drop_total(table: Table) -> None:
    """A last row that has the word Total and nothing else but numbers."""
    if len(table.rows) > 1:
        last = table.rows[-1]
        words = [text for text in last.cells.values() if any(map(str.isalpha, text))]
        if len(words) == 1 and words[0].lower().rstrip(":") in TOTALS:
            table.rows.pop()
            table.faults = [fault for fault in table.faults if fault.row != last.number]
            table.notes.append(f"Row {last.number} is a total, and is left out.")


def _letter(place: int) -> str:
    if place < LAST_LETTERED_COLUMN:
        return get_column_letter(place + 1)
    return str(place + 1)
