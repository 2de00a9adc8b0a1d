"""Importing a spreadsheet of world data. It only adds and changes; what the file leaves out stays as it is."""

import re
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import BooleanField

from campaigns.action import GM, Action
from campaigns.admin_site import site
from characters.models import Skill, Weapon
from cities.models import Block, BlockKind, City, Neighborhood
from herblore.models import Herb, Part
from play.spreadsheets import exporting, files
from play.spreadsheets.columns import KINDS, Kind, from_cell, key
from play.spreadsheets.files import Row
from rulebook.errors import RuleError


@dataclass(frozen=True)
class Report:
    changes: list[str]
    """A sentence for each thing added or changed."""
    ignored: list[str]


def import_world(action: Action, kind_name: str, content: bytes) -> Report:
    """All or nothing."""
    kind = KINDS[kind_name]
    table, work = files.read(content, kind.column_of, kind.columns), _Import(action, kind)
    rows = table.rows
    for row in rows:
        work.take(row)
    site._registry[kind.model].after_edit(action)  # type: ignore[attr-defined]
    summary = f"{len(work.changes)} change{'s' * (len(work.changes) != 1)}" if work.changes else "nothing changed"
    action.tell("world", f"Import of {len(rows)} row{'s' * (len(rows) != 1)} of {kind_name}: {summary}.", GM)
    return Report(work.changes, table.ignored)


class _Import:
    def __init__(self, action: Action, kind: Kind) -> None:
        self.action, self.kind = action, kind
        self.changes: list[str] = []
        self.seen: dict[tuple[Any, ...], Row] = {}
        self.said: dict[tuple[int, str], tuple[str, int]] = {}
        self.skills = self._by_name(Skill)
        self.skills |= {
            key(name): one for one in self.skills.values() for name in one.other_names.split(",") if name.strip()
        } | self.skills
        self.named = {
            Skill: self.skills,
            **{model: self._by_name(model) for model in {City, BlockKind, kind.model} - {Skill, Block}},
        }

    def _by_name(self, model: Any) -> dict[str, Any]:
        return {key(row.name): row for row in model.objects.filter(campaign=self.action.campaign)}

    def take(self, row: Row) -> None:
        kind = self.kind
        for column in kind.keys:
            if not row.cells.get(column) and column != "part":
                raise row.wrong(
                    column,
                    "it is empty."
                    if column in row.cells
                    else "the file has no such column, or this row ends before it.",
                )
        target = self._block(row) if kind.model is Block else self._named(row, kind.model, "name")
        is_new = target.pk is None
        if kind.model is Weapon and is_new:
            target.skill = min(
                (one for one in self.skills.values() if one.role == Skill.Role.COMBATANT),
                key=lambda one: one.aptitude != "strength",
            )
        if is_new and row.width > 1 and sum(map(bool, row.cells.values())) == 1:
            raise row.wrong("name", f"“{row.cells['name']}” stands alone in its row. Fill the row in, or remove it.")
        cells = {one: row.cells[one] for one in kind.columns if one in row.cells and one not in (*kind.keys, "dose")}
        if kind.model is Herb:
            cells = self._agreed(row, target, cells)
        changed = self._set(row, target, {column: text for column, text in cells.items() if kind.field(column)})
        self._save(row, target, "name", changed)
        identity = (target.pk, key(row.cells.get("part", "")))
        if first := self.seen.get(identity):
            raise row.wrong(kind.keys[-1], f"it repeats row {first.number}.")
        self.seen[identity] = row
        if kind.model is Herb:
            self.said |= {(target.pk, column): (text, row.number) for column, text in cells.items()}
            self._effects(row, target, cells, is_new)
            self._part(row, target)

    def _named(self, row: Row, model: Any, column: str) -> Any:
        name = self._name(row, column, model)
        return self.named[model].setdefault(key(name), model(campaign=self.action.campaign, name=name))

    def _name(self, row: Row, column: str, model: Any) -> str:
        return str(self._value(row, column, model._meta.get_field("name"), row.cells[column]))

    def _child(self, row: Row, column: str, model: Any, rows: Any, **parent: Any) -> Any:
        name = self._name(row, column, model)
        found = next((one for one in rows if key(one.name) == key(name)), None)
        return found or model(campaign=self.action.campaign, name=name, **parent)

    def _block(self, row: Row) -> Any:
        """A city or neighborhood that is new is made too, hidden."""
        city = self._named(row, City, "city")
        self._save(row, city, "city", [])
        place = self._child(row, "neighborhood", Neighborhood, city.neighborhoods.all(), city=city)
        self._save(row, place, "neighborhood", [])
        return self._child(row, "name", Block, place.blocks.all(), neighborhood=place)

    def _value(self, row: Row, column: str, field: Any, text: str) -> Any:
        try:
            return from_cell(field, text, self.action.house, self.named.get(field.related_model, {}))
        except RuleError as error:
            raise row.wrong(column, error.message) from None

    def _set(self, row: Row, target: Any, cells: dict[str, str], part_of: Herb | None = None) -> list[str]:
        changed = []
        for column, text in cells.items():
            field = self.kind.field(column)
            before = exporting.cell(self.kind, part_of or target, column, target) if target.pk else None
            # An empty cell clears what may be empty, and leaves a number or a link as it is.
            may_be_empty = field.blank or isinstance(field, BooleanField) or not (target.pk or field.is_relation)
            if text != before and (text or may_be_empty):
                setattr(target, field.name, self._value(row, column, field, text))
                if (after := exporting.cell(self.kind, part_of or target, column, target)) != before:
                    changed.append(
                        f"{column} “{before}” to “{after}”" if before is not None else f"{column} {after}" * bool(after)
                    )
        return list(filter(None, changed))

    def _save(self, row: Row, target: Any, name_column: str, changed: list[str]) -> None:
        if target.pk and not changed:
            return
        try:
            target.clean_fields()
            target.full_clean()
        except ValidationError as error:
            field, messages = next(iter(error.message_dict.items()))
            column = (
                field.replace("_", " ")
                if field.replace("_", " ") in self.kind.columns and field != "name"
                else name_column
            )
            raise row.wrong(
                column, messages[0] if column in row.cells else "a new row needs it, and the file has no such column."
            ) from None
        verb = "Change" if target.pk else "Add"
        target.save()
        self.changes.append(f"{verb} {target._meta.verbose_name} “{target}”{': ' * bool(changed)}{'; '.join(changed)}")

    def _agreed(self, row: Row, herb: Herb, cells: dict[str, str]) -> dict[str, str]:
        """A herb's later rows may repeat what its first said, or leave it empty."""
        if not any((herb.pk, column) in self.said for column in cells):
            return cells
        for column, text in cells.items():
            first, number = self.said.get((herb.pk, column), ("", row.number - 1))
            if text and text != first:
                raise row.wrong(column, f"it disagrees with row {number}, of the same herb.")
        return {}

    def _effects(self, row: Row, herb: Herb, cells: dict[str, str], is_new: bool) -> None:
        for column, hidden in (("effects", False), ("hidden effects", True)):
            before = exporting.effects_cell(herb, hidden)
            names = [" ".join(name.split()) for name in re.split("[,;]", cells.get(column, before)) if name.strip()]
            if before not in (cells.get(column, before), ", ".join(names)):
                if any(len(name) > 40 for name in names):
                    raise row.wrong(column, "an effect's name has at most 40 characters.")
                herb.effects.filter(hidden=hidden).delete()
                for name in names:
                    herb.effects.create(campaign=self.action.campaign, name=name, hidden=hidden)
                self.changes.append(f"{'Add to' if is_new else 'Change'} herb “{herb}”: {column} “{', '.join(names)}”")

    def _part(self, row: Row, herb: Herb) -> None:
        if row.cells.get("part"):
            part = self._child(row, "part", Part, herb.parts.all(), herb=herb)
            dose = {"dose": row.cells["dose"]} if "dose" in row.cells else {}
            self._save(row, part, "part", self._set(row, part, dose, part_of=herb))
        elif row.cells.get("dose"):
            raise row.wrong("part", "a dose needs the part that it is of.")
