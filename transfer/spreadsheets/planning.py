"""What a table would change in a campaign's world. It is worked out in memory, with no lock and a few queries."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from campaigns.models import Campaign
from characters.models import Skill, Weapon
from cities.models import Block, BlockKind, City, Neighborhood
from herblore.models import Effect, Herb, Part
from rulebook.errors import RuleError
from transfer.spreadsheets.columns import Kind, from_cell, is_text, key, to_cell
from transfer.spreadsheets.faults import Fault, Faults
from transfer.spreadsheets.tables import Row, Table

MOST_EFFECTS = 20_000
PARENTS: dict[Any, str] = {Neighborhood: "city", Block: "neighborhood", Part: "herb"}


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


def plan_import(campaign: Campaign, kind: Kind, table: Table, keep_text: bool) -> Plan:
    """A column with an everyday name may be the file's own after all. It is left out if only that stops the import."""
    try:
        return _Planner(campaign, kind, table, keep_text).work_out()
    except Faults as refusal:
        first_faults = {fault.column: fault for fault in reversed(refusal.faults)}
        guessed = set(table.guessed)
        for left_out in dict.fromkeys(map(frozenset, (guessed & first_faults.keys(), guessed))):
            if left_out and table.rows:
                with suppress(Faults):
                    plan = _Planner(campaign, kind, table.without(set(left_out)), keep_text).work_out()
                    for column in sorted(left_out):
                        fault = first_faults.get(column, refusal.faults[0])
                        plan.notes.append(f"“{table.guessed[column]}” is ignored, and not read as {column}. {fault}")
                    return plan
        raise


class _World:
    """A campaign's rows by parent and name: those that are stored, and those that the file has added so far."""

    def __init__(self, campaign: Campaign, kind: Kind) -> None:
        self.campaign = campaign
        self.rows: dict[tuple[Any, int, str], Any] = {}
        self.effects: dict[tuple[int, bool], list[Effect]] = defaultdict(list)
        self.linkable: dict[Any, dict[str, Any]] = {}
        self._by_pk: dict[tuple[Any, int], Any] = {}
        if kind.model in (Skill, Weapon):
            self._load_skills()
        if kind.model is Block:
            self.linkable[BlockKind] = {key(row.name): row for row in self._load(BlockKind)}
            self._load(City)
            self._load(Neighborhood)
        if kind.model is not Skill:
            self._load(kind.model)
        if kind.model is Herb:
            self._load(Part)
            for effect in Effect.objects.filter(campaign=campaign):
                self.effects[effect.herb_id, effect.hidden].append(effect)

    def _load(self, model: Any) -> list[Any]:
        rows = list(model.objects.filter(campaign=self.campaign))
        links = [link for link in model._meta.fields if link.is_relation]
        for row in rows:
            self._by_pk[model, row.pk] = row
            for link in links:
                if loaded := self._by_pk.get((link.related_model, getattr(row, link.attname))):
                    setattr(row, link.name, loaded)
            parent = getattr(row, PARENTS[model]) if model in PARENTS else None
            self.rows[model, id(parent), key(row.name)] = row
        return rows

    def _load_skills(self) -> None:
        own = {key(skill.name): skill for skill in self._load(Skill)}
        other = {key(name): skill for skill in own.values() for name in skill.other_names.split(",") if name.strip()}
        self.linkable[Skill] = other | own
        self.rows |= {(Skill, id(None), name): skill for name, skill in self.linkable[Skill].items()}

    def find_or_make(self, model: Any, name: str, parent: Any = None) -> Any:
        identity = (model, id(parent), key(name))  # A parent that is new has no primary key yet.
        if identity not in self.rows:
            self.rows[identity] = row = model(campaign=self.campaign, name=name)
            if parent:
                setattr(row, PARENTS[model], parent)
            if model is Weapon:
                row.skill = self._usual_weapon_skill()
        return self.rows[identity]

    def _usual_weapon_skill(self) -> Any:
        combatant = (skill for skill in self.linkable[Skill].values() if skill.role == Skill.Role.COMBATANT)
        return min(combatant, key=lambda skill: skill.aptitude != "strength")


class _Planner:
    def __init__(self, campaign: Campaign, kind: Kind, table: Table, keep_text: bool) -> None:
        self.kind, self.table, self.house = kind, table, campaign.rules.house
        self.plan = Plan(kind, table, keep_text, campaign.version, notes=list(table.notes))
        self.world = _World(campaign, kind)
        self.faults = list(table.faults)
        self.faulty_cells = {(fault.row, fault.column) for fault in table.faults}
        self.missing_columns: set[str] = set()
        self.planned: set[int] = set()
        self.seen: dict[tuple[int, str], Row] = {}
        self.first_of_herb: dict[int, Row] = {}
        self.effects_added = 0

    def work_out(self) -> Plan:
        for row in self.table.rows:
            self._take(row)
        if self.faults:
            raise Faults(self.faults)
        if ignored := ", ".join(self.table.ignored.values()):
            self.plan.notes.append(f"These are not columns of {self.kind.name}, and are ignored: {ignored}.")
        return self.plan

    def _wrong(self, row: Row, column: str, cause: str) -> None:
        """A cell is named once, for its first fault."""
        if (row.number, column) not in self.faulty_cells:
            self.faulty_cells.add((row.number, column))
            self.faults.append(Fault(row.number, column, cause, self.table.guessed.get(column, "")))

    def _lacking(self, row: Row, column: str, if_no_column: str) -> None:
        if column in self.table.columns.values():
            self._wrong(row, column, "it is empty.")
        elif column not in self.missing_columns:
            self.missing_columns.add(column)
            self._wrong(row, column, if_no_column)

    def _take(self, row: Row) -> None:
        target = self._target(row)
        is_new = target.pk is None and id(target) not in self.planned
        stands_alone = len(self.table.columns) > 1 and sum(map(bool, row.cells.values())) == 1
        if is_new and stands_alone and row.cells.get("name"):
            self._wrong(row, "name", f"“{row.cells['name']}” stands alone in its row. Fill the row in, or remove it.")
            return
        first = self.seen.setdefault((id(target), key(row.cells.get("part", ""))), row)
        if first is not row:
            self._wrong(row, self.kind.keys[-1], f"it repeats row {first.number}.")
        cells = {
            column: row.cells[column]
            for column in self.kind.columns
            if column in row.cells and column not in (*self.kind.keys, "dose")
        }
        if self.kind.model is Herb:
            self._herb(row, target, cells)
        elif self.kind.model is Block:
            self._block(row, target, cells)
        else:
            self._keep(row, target, "name", self._set(row, target, cells))

    def _target(self, row: Row) -> Any:
        """A block's city or neighborhood that is new is made too, hidden."""
        parent = None
        if self.kind.model is Block:
            for column, model in (("city", City), ("neighborhood", Neighborhood)):
                parent = self._named(row, column, model, parent)
                self._keep(row, parent, column, [])
        return self._named(row, "name", self.kind.model, parent)

    def _named(self, row: Row, column: str, model: Any, parent: Any) -> Any:
        """Where the name is at fault, a stand-in is made, so that its other cells can still be checked."""
        name = ""
        try:
            name = from_cell(model._meta.get_field("name"), row.cells.get(column, ""), self.house, {})
        except RuleError as error:
            self._wrong(row, column, error.message)
        if not name:
            self._lacking(row, column, "the file has no such column.")
        return self.world.find_or_make(model, name or f"(row {row.number})", parent)

    def _clears(self, model_field: Any) -> bool:
        return is_text(model_field) and model_field.blank and not self.plan.keep_text

    def _set(self, row: Row, target: Any, cells: dict[str, str]) -> list[str]:
        """Fill in the cells' fields, and say what that changes."""
        changed = []
        for column, text in cells.items():
            model_field = self.kind.field(column)
            before = to_cell(model_field, getattr(target, model_field.name)) if target.pk else None
            if text == before or not (text or self._clears(model_field)):
                if before is None and (default := to_cell(model_field, getattr(target, model_field.name, None))):
                    changed.append(f"{column} {default}")
                continue
            try:
                value = from_cell(model_field, text, self.house, self.world.linkable.get(model_field.related_model, {}))
            except RuleError as error:
                self._wrong(row, column, error.message)
                continue
            setattr(target, model_field.name, value)
            after = to_cell(model_field, value)
            if before is None and after:
                changed.append(f"{column} {after}")
            elif before not in (None, after):
                changed.append(f"{column} “{before}” to “{after}”")
        return changed

    def _keep(self, row: Row, target: Any, name_column: str, changed: list[str]) -> None:
        """Check a row that is new or changed, and plan to save it."""
        if not changed and (target.pk or id(target) in self.planned):
            return
        self._check(row, target, name_column)
        self.planned.add(id(target))
        self.plan.rows.append(target)
        sentence = f"{'Change' if target.pk else 'Add'} {target._meta.verbose_name} “{target}”"
        if changed:
            sentence += f": {'; '.join(changed)}"
        self.plan.changes.append(sentence)

    def _check(self, row: Row, target: Any, name_column: str) -> None:
        """Links and names are left out, which would cost queries: they were found among the campaign's own."""
        links = [link.name for link in target._meta.fields if link.is_relation]
        needed = "a new row needs it, and the file has no such column."
        if isinstance(target, Block) and not hasattr(target, "kind"):
            self._lacking(row, "kind", needed)
        try:
            target.full_clean(exclude=[*links, "name"], validate_unique=False, validate_constraints=False)
        except ValidationError as refusal:
            for name, errors in refusal.error_dict.items():
                column = name_column if name == NON_FIELD_ERRORS else name.replace("_", " ")
                if errors[0].code in ("null", "blank"):
                    self._lacking(row, column, needed)
                else:
                    self._wrong(row, column, errors[0].messages[0])

    def _block(self, row: Row, block: Block, cells: dict[str, str]) -> None:
        """A new block has what its kind has, unless the file says otherwise."""
        unsaid = [column for column in Block.FROM_ITS_KIND if not cells.get(column)]
        changed = self._set(row, block, {column: text for column, text in cells.items() if column not in unsaid})
        if block.pk is None and hasattr(block, "kind"):
            block.take_from_kind(but=[column for column in Block.FROM_ITS_KIND if column not in unsaid])
            changed += [f"{column} yes" for column in unsaid if getattr(block, column)]
        self._keep(row, block, "name", changed)

    def _herb(self, row: Row, herb: Herb, cells: dict[str, str]) -> None:
        """A herb's later rows may repeat what its first said, or leave it empty."""
        if first := self.first_of_herb.get(id(herb)):
            for column, text in cells.items():
                if text and text != first.cells.get(column):
                    self._wrong(row, column, f"it disagrees with row {first.number}, of the same herb.")
        else:
            if cells:
                self.first_of_herb[id(herb)] = row
            own = {column: text for column, text in cells.items() if self.kind.field(column)}
            self._keep(row, herb, "name", self._set(row, herb, own))
            for column, hidden in (("effects", False), ("hidden effects", True)):
                if cells.get(column) or (column in cells and not self.plan.keep_text):
                    self._effects(row, herb, column, hidden)
        if row.cells.get("part"):
            part = self._named(row, "part", Part, herb)
            self._keep(row, part, "part", self._set(row, part, {"dose": row.cells.get("dose", "")}))
        elif row.cells.get("dose"):
            self._wrong(row, "part", "a dose needs the part that it is of.")

    def _effects(self, row: Row, herb: Herb, column: str, hidden: bool) -> None:
        stored = self.world.effects[herb.pk, hidden]
        names = [" ".join(name.split()) for name in re.split("[,;]", row.cells[column]) if name.strip()]
        if ", ".join(effect.name for effect in stored) in (row.cells[column], ", ".join(names)):
            return
        self.effects_added += len(names)
        if self.effects_added > MOST_EFFECTS:
            raise RuleError(f"The file has more effects than an import takes ({MOST_EFFECTS}). Split it.")
        if any(len(name) > 40 for name in names):
            self._wrong(row, column, "an effect's name has at most 40 characters.")
        self.plan.dropped_effects += stored
        self.plan.rows += [Effect(campaign=self.world.campaign, herb=herb, name=name, hidden=hidden) for name in names]
        verb = "Change" if herb.pk else "Add to"
        self.plan.changes.append(f"{verb} herb “{herb}”: {column} “{', '.join(names)}”")
