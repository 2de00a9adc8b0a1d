"""Plans a table whose columns are all fields of its rows. The other planners build on it."""

from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from campaigns.models import Campaign
from campaigns.text.prose import ProseField
from journal.queries.spelling import GmSpeller
from rulebook.errors import RuleError
from transfer.spreadsheets.columns import NONE, Kind, can_be_none, from_cell, is_text, key, to_cell
from transfer.spreadsheets.faults import Fault, Faults
from transfer.spreadsheets.plans import Plan
from transfer.spreadsheets.tables import Row, Table
from transfer.spreadsheets.world_index import WorldIndex


class Planner:
    """Goes through a table once. A `row` is the file's, and its `target` is the instance that it adds or changes.

    Targets are known by `id()`, since a new one has no primary key yet.
    """

    NEEDED_LINKS: tuple[str, ...] = ()
    """Those that have no default."""

    def __init__(self, campaign: Campaign, kind: Kind, table: Table, keep_text: bool) -> None:
        self.kind = kind
        self.table = table
        self.house = campaign.rules.house
        self.speller = GmSpeller(campaign)
        self.plan = Plan(kind=kind, table=table, keep_text=keep_text, version=campaign.version, notes=list(table.notes))
        self.world = WorldIndex(campaign, kind)
        self.faults = list(table.faults)
        self.faulty_cells = {(fault.row, fault.column) for fault in table.faults}
        self.missing_columns: set[str] = set()
        self.planned: set[int] = set()
        self.seen: dict[tuple[int, str], Row] = {}
        self.prepare()

    def prepare(self) -> None:
        """Load what this kind needs besides the world's index."""

    def work_out(self) -> Plan:
        for row in self.table.rows:
            self._plan_row(row)
        if self.faults:
            raise Faults(self.faults)
        if ignored := ", ".join(self.table.ignored.values()):
            self.plan.notes.append(f"These are not columns of {self.kind.name}, and are ignored: {ignored}.")
        return self.plan

    def _add_fault(self, row: Row, column: str, cause: str) -> None:
        """A cell is named once, for its first fault."""
        if (row.number, column) not in self.faulty_cells:
            self.faulty_cells.add((row.number, column))
            self.faults.append(Fault(row.number, column, cause, self.table.guessed.get(column, "")))

    def _add_missing_value(self, row: Row, column: str, if_no_column: str) -> None:
        if column in self.table.columns.values():
            self._add_fault(row, column, "it is empty.")
        elif column not in self.missing_columns:
            self.missing_columns.add(column)
            self._add_fault(row, column, if_no_column)

    def _plan_row(self, row: Row) -> None:
        target = self._target_of(row)
        is_new = target.pk is None and id(target) not in self.planned
        filled_cells = [text for text in row.cells.values() if text]
        stands_alone = len(self.table.columns) > 1 and len(filled_cells) == 1
        if is_new and stands_alone and row.cells.get("name"):
            self._add_fault(
                row, "name", f"“{row.cells['name']}” stands alone in its row. Fill the row in, or remove it."
            )
            return
        first = self.seen.setdefault((id(target), key(row.cells.get("part", ""))), row)
        if first is not row:
            self._add_fault(row, self.kind.keys[-1], f"it repeats row {first.number}.")
        cells = {
            column: row.cells[column]
            for column in self.kind.columns
            if column in row.cells and column not in (*self.kind.keys, "dose")
        }
        self._plan_cells(row, target, cells)

    def _plan_cells(self, row: Row, target: Any, cells: dict[str, str]) -> None:
        self._plan_to_save(row, target, "name", self._fill_in(row, target, cells))

    def _target_of(self, row: Row) -> Any:
        return self._named(row, "name", self.kind.model, None)

    def _sets_the_list(self, row: Row, column: str) -> bool:
        """A cell that holds a list is empty in the way that a text is."""
        return bool(row.cells.get(column)) or (column in row.cells and not self.plan.keep_text)

    def _named(self, row: Row, column: str, model: Any, parent: Any) -> Any:
        """Where the name is at fault, a stand-in is made, so that its other cells can still be checked."""
        return self.world.find_or_make(model, self._name_in(row, column, model), parent)

    def _name_in(self, row: Row, column: str, model: Any) -> str:
        name = ""
        try:
            name = from_cell(model._meta.get_field("name"), row.cells.get(column, ""), self.house, {})
        except RuleError as error:
            self._add_fault(row, column, error.message)
        if not name:
            self._add_missing_value(row, column, "the file has no such column.")
        return name or f"(row {row.number})"

    def _clears(self, model_field: Any) -> bool:
        return is_text(model_field) and model_field.blank and not self.plan.keep_text

    def _fill_in(self, row: Row, target: Any, cells: dict[str, str]) -> list[str]:
        """Fill in the cells' fields, and say what that changes."""
        changed = []
        for column, text in cells.items():
            model_field = self.kind.field(column)
            before = None
            if target.pk:
                before = to_cell(model_field, getattr(target, model_field.name), self.speller)
            if text == before or not (text or self._clears(model_field)):
                unchanged = getattr(target, model_field.name, None)
                if before is None and (default := to_cell(model_field, unchanged, self.speller)):
                    changed.append(f"{column} {default}")
                continue
            try:
                value = from_cell(model_field, text, self.house, self.world.linkable.get(model_field.related_model, {}))
            except RuleError as error:
                self._add_fault(row, column, error.message)
                continue
            if isinstance(model_field, ProseField):
                value = self.speller.as_stored(value, getattr(target, model_field.name))
            setattr(target, model_field.name, value)
            after = to_cell(model_field, value, self.speller)
            if before is None and after:
                changed.append(f"{column} {after}")
            elif before not in (None, after):
                changed.append(f"{column} “{before}” to “{after}”")
        return changed

    def _plan_to_save(self, row: Row, target: Any, name_column: str, changed: list[str]) -> None:
        """Check a row that is new or changed, and plan to save it."""
        if not changed and (target.pk or id(target) in self.planned):
            return
        self._check(row, target, name_column)
        self.planned.add(id(target))
        self.plan.rows.append(target)
        verb = "Change" if target.pk else "Add"
        sentence = f"{verb} {self._title(target)}"
        if changed:
            sentence += f": {'; '.join(changed)}"
        self.plan.changes.append(sentence)

    def _title(self, target: Any) -> str:
        return f"{target._meta.verbose_name} “{target}”"

    def _check(self, row: Row, target: Any, name_column: str) -> None:
        """Links and names are left out, which would cost queries: they were found among the campaign's own."""
        links = [link.name for link in target._meta.fields if link.is_relation]
        needed = "a new row needs it, and the file has no such column."
        for link in self.NEEDED_LINKS:
            if isinstance(target, self.kind.model) and not hasattr(target, link):
                self._add_missing_value(row, link, needed)
        try:
            target.full_clean(exclude=[*links, "name"], validate_unique=False, validate_constraints=False)
        except ValidationError as refusal:
            for name, errors in refusal.error_dict.items():
                column = name.replace("_", " ")
                if name == NON_FIELD_ERRORS:
                    column = name_column
                if errors[0].code in ("null", "blank"):
                    self._add_missing_value(row, column, needed)
                else:
                    self._add_fault(row, column, errors[0].messages[0] + self._how_to_clear(row, target, column))

    def _how_to_clear(self, row: Row, target: Any, column: str) -> str:
        """For a stored value that is at fault, and that its empty cell has left as it was."""
        if row.cells.get(column) or column not in self.kind.columns or not target.pk:
            return ""
        model_field = self.kind.field(column)
        if model_field and can_be_none(model_field) and getattr(target, model_field.name) not in (None, ""):
            return f" An empty cell keeps what is stored, so write “{NONE}”."
        return ""
