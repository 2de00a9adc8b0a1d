"""What a table would change in a campaign's world. It is worked out in memory, with no lock and a few queries."""

import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from campaigns.models import Campaign
from campaigns.text.prose import ProseField
from cities.models import Block, City, Hook, Neighborhood
from herblore.models import Effect, Herb, Part
from journal.queries.spelling import GmSpeller
from rulebook.errors import RuleError
from transfer.spreadsheets.columns import Kind, from_cell, hook_line, is_text, key, to_cell
from transfer.spreadsheets.faults import Fault, Faults
from transfer.spreadsheets.tables import Row, Table
from transfer.spreadsheets.world_index import WorldIndex

MOST_EFFECTS = 20_000
MOST_HOOKS = 20_000


@dataclass
class Plan:
    kind: Kind
    table: Table
    keep_text: bool
    """Whether an empty cell leaves a stored text as it is. It always leaves any other value."""
    version: int
    """Of the campaign that it was worked out from."""
    changes: list[str] = field(default_factory=list)
    """A sentence for each thing added or changed."""
    notes: list[str] = field(default_factory=list)
    rows: list[Any] = field(default_factory=list)
    """To be added or saved."""
    dropped_effects: list[Effect] = field(default_factory=list)
    dropped_hooks: list[Hook] = field(default_factory=list)

    @property
    def digest(self) -> str:
        """The same for two plans that make the same changes."""
        return hashlib.sha256(json.dumps(self.changes).encode()).hexdigest()


def plan_import(campaign: Campaign, kind: Kind, table: Table, keep_text: bool) -> Plan:
    """A column with an everyday name may be the file's own after all. It is left out if only that stops the import."""
    try:
        return _Planner(campaign, kind, table, keep_text).work_out()
    except Faults as refusal:
        if plan := _plan_without_guesses(campaign, kind, table, keep_text, refusal.faults):
            return plan
        raise


def _plan_without_guesses(
    campaign: Campaign, kind: Kind, table: Table, keep_text: bool, faults: list[Fault]
) -> Plan | None:
    """Try without the guessed columns that have faults, and then without any guessed column."""
    if not table.rows:
        return None
    first_faults = {fault.column: fault for fault in reversed(faults)}
    guessed = set(table.guessed)
    at_fault = guessed & first_faults.keys()
    attempts = []
    if at_fault:
        attempts.append(at_fault)
    if guessed != at_fault:
        attempts.append(guessed)

    for left_out in attempts:
        try:
            plan = _Planner(campaign, kind, table.without(left_out), keep_text).work_out()
        except Faults:
            continue
        for column in sorted(left_out):
            fault = first_faults.get(column, faults[0])
            plan.notes.append(f"“{table.guessed[column]}” is ignored, and not read as {column}. {fault}")
        return plan
    return None


class _Planner:
    """Goes through a table once. A `row` is the file's, and its `target` is the instance that it adds or changes.

    Targets are known by `id()`, since a new one has no primary key yet.
    """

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
        self.first_of_herb: dict[int, Row] = {}
        self.effects_added = 0
        self.hooks_read = 0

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
        if self.kind.model is Herb:
            self._plan_herb(row, target, cells)
        elif self.kind.model is Block:
            self._plan_block(row, target, cells)
        else:
            self._plan_to_save(row, target, "name", self._fill_in(row, target, cells))

    def _target_of(self, row: Row) -> Any:
        """A block's city or neighborhood that is new is made too, hidden."""
        parent = None
        if self.kind.model is Block:
            for column, model in (("city", City), ("neighborhood", Neighborhood)):
                parent = self._named(row, column, model, parent)
                self._plan_to_save(row, parent, column, [])
        return self._named(row, "name", self.kind.model, parent)

    def _named(self, row: Row, column: str, model: Any, parent: Any) -> Any:
        """Where the name is at fault, a stand-in is made, so that its other cells can still be checked."""
        name = ""
        try:
            name = from_cell(model._meta.get_field("name"), row.cells.get(column, ""), self.house, {})
        except RuleError as error:
            self._add_fault(row, column, error.message)
        if not name:
            self._add_missing_value(row, column, "the file has no such column.")
        return self.world.find_or_make(model, name or f"(row {row.number})", parent)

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
        sentence = f"{verb} {target._meta.verbose_name} “{target}”"
        if changed:
            sentence += f": {'; '.join(changed)}"
        self.plan.changes.append(sentence)

    def _check(self, row: Row, target: Any, name_column: str) -> None:
        """Links and names are left out, which would cost queries: they were found among the campaign's own."""
        links = [link.name for link in target._meta.fields if link.is_relation]
        needed = "a new row needs it, and the file has no such column."
        if isinstance(target, Block) and not hasattr(target, "kind"):
            self._add_missing_value(row, "kind", needed)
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
                    self._add_fault(row, column, errors[0].messages[0])

    def _plan_block(self, row: Row, block: Block, cells: dict[str, str]) -> None:
        """A new block has what its kind has, unless the file says otherwise."""
        unsaid = [column for column in Block.FROM_ITS_KIND if not cells.get(column)]
        own = {column: text for column, text in cells.items() if column not in (*unsaid, "hooks")}
        changed = self._fill_in(row, block, own)
        if cells.get("hooks") or ("hooks" in cells and not self.plan.keep_text):
            changed += self._plan_hooks(row, block)
        if block.pk is None and hasattr(block, "kind"):
            block.take_from_kind(but=[column for column in Block.FROM_ITS_KIND if column not in unsaid])
            changed += [f"{column} yes" for column in unsaid if getattr(block, column)]
        self._plan_to_save(row, block, "name", changed)

    def _plan_hooks(self, row: Row, block: Block) -> list[str]:
        """A hook whose line is still there stays as it is. Any other line is a new hook, which starts hidden."""
        lines = [" ".join(line.split()) for line in row.cells["hooks"].splitlines() if line.strip()]
        self.hooks_read += len(lines)
        if self.hooks_read > MOST_HOOKS:
            raise RuleError(f"The file has more hooks than an import takes ({MOST_HOOKS}). Split it.")
        changed = []
        new_lines = Counter(lines)
        for hook in self.world.hooks[block.pk]:
            line = hook_line(hook, self.speller)
            if new_lines[line]:
                new_lines[line] -= 1
            else:
                self.plan.dropped_hooks.append(hook)
                changed.append(f"delete the hook “{line}”")
        for line in new_lines.elements():
            try:
                text = from_cell(Hook._meta.get_field("text"), line, self.house, {})
            except RuleError as error:
                self._add_fault(row, "hooks", error.message)
                continue
            self.plan.rows.append(Hook(campaign=self.world.campaign, block=block, text=self.speller.as_stored(text)))
            changed.append(f"new hook “{line}”")
        return changed

    def _plan_herb(self, row: Row, herb: Herb, cells: dict[str, str]) -> None:
        """A herb's later rows may repeat what its first said, or leave it empty."""
        if first := self.first_of_herb.get(id(herb)):
            for column, text in cells.items():
                if text and text != first.cells.get(column):
                    self._add_fault(row, column, f"it disagrees with row {first.number}, of the same herb.")
        else:
            if cells:
                self.first_of_herb[id(herb)] = row
            own = {column: text for column, text in cells.items() if self.kind.field(column)}
            self._plan_to_save(row, herb, "name", self._fill_in(row, herb, own))
            for column, hidden in (("effects", False), ("hidden effects", True)):
                if cells.get(column) or (column in cells and not self.plan.keep_text):
                    self._plan_effects(row, herb, column, hidden)
        if row.cells.get("part"):
            part = self._named(row, "part", Part, herb)
            self._plan_to_save(row, part, "part", self._fill_in(row, part, {"dose": row.cells.get("dose", "")}))
        elif row.cells.get("dose"):
            self._add_fault(row, "part", "a dose needs the part that it is of.")

    def _plan_effects(self, row: Row, herb: Herb, column: str, hidden: bool) -> None:
        stored = self.world.effects[herb.pk, hidden]
        names = [" ".join(name.split()) for name in re.split("[,;]", row.cells[column]) if name.strip()]
        if ", ".join(effect.name for effect in stored) in (row.cells[column], ", ".join(names)):
            return
        self.effects_added += len(names)
        if self.effects_added > MOST_EFFECTS:
            raise RuleError(f"The file has more effects than an import takes ({MOST_EFFECTS}). Split it.")
        if any(len(name) > 40 for name in names):
            self._add_fault(row, column, "an effect's name has at most 40 characters.")
        self.plan.dropped_effects += stored
        self.plan.rows += [Effect(campaign=self.world.campaign, herb=herb, name=name, hidden=hidden) for name in names]
        verb = "Change" if herb.pk else "Add to"
        self.plan.changes.append(f"{verb} herb “{herb}”: {column} “{', '.join(names)}”")
