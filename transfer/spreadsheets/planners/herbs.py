"""Herbs, with their parts, their effects and the conditions that those leave."""

import re

from characters.models import Condition
from herblore.models import Effect, Herb, Part
from rulebook.errors import RuleError
from transfer.spreadsheets import lists
from transfer.spreadsheets.columns import key
from transfer.spreadsheets.lists import EFFECT_LINKS
from transfer.spreadsheets.planners.base import Planner
from transfer.spreadsheets.tables import Row

MOST_EFFECTS = 20_000


class HerbPlanner(Planner):
    def prepare(self) -> None:
        self.first_of_herb: dict[int, Row] = {}
        self.effects_added = 0

    def _plan_cells(self, row: Row, herb: Herb, cells: dict[str, str]) -> None:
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
            effects = self._plan_effects(row, herb, "effects") + self._plan_effects(row, herb, "hidden effects")
            for column in EFFECT_LINKS:
                if self._sets_the_list(row, column):
                    self._plan_links(row, herb, effects, column)
        if row.cells.get("part"):
            part = self._named(row, "part", Part, herb)
            self._plan_to_save(row, part, "part", self._fill_in(row, part, {"dose": row.cells.get("dose", "")}))
        elif row.cells.get("dose"):
            self._add_fault(row, "part", "a dose needs the part that it is of.")

    def _plan_effects(self, row: Row, herb: Herb, column: str) -> list[Effect]:
        """Returns those that the herb will have. One that is listed again keeps its conditions."""
        hidden = column == "hidden effects"
        stored = self.world.effects[herb.pk, hidden]
        if not self._sets_the_list(row, column):
            return stored
        names = [" ".join(name.split()) for name in re.split("[,;]", row.cells[column]) if name.strip()]
        if ", ".join(effect.name for effect in stored) in (row.cells[column], ", ".join(names)):
            return stored
        self.effects_added += len(names)
        if self.effects_added > MOST_EFFECTS:
            raise RuleError(f"The file has more effects than an import takes ({MOST_EFFECTS}). Split it.")
        if any(len(name) > 40 for name in names):
            self._add_fault(row, column, "an effect's name has at most 40 characters.")
        earlier = {key(effect.name): effect for effect in (*self.world.effects[herb.pk, not hidden], *stored)}
        effects = [Effect(campaign=self.world.campaign, herb=herb, name=name, hidden=hidden) for name in names]
        for effect in effects:
            if namesake := earlier.get(key(effect.name)):
                effect.condition, effect.overdose = namesake.condition, namesake.overdose
        self.plan.dropped += stored
        self.plan.rows += effects
        self._tell_of_list(herb, column, ", ".join(names))
        return effects

    def _plan_links(self, row: Row, herb: Herb, effects: list[Effect], column: str) -> None:
        """A line may still name an effect that this row takes away."""
        link, text = EFFECT_LINKS[column], row.cells[column]
        before = lists.effect_links_cell(effects, link)
        if text == before:
            return
        known = [*effects, *self.world.effects[herb.pk, False], *self.world.effects[herb.pk, True]]
        try:
            wanted = lists.read_effect_links(text, known, self.world.linkable[Condition])
        except RuleError as error:
            self._add_fault(row, column, error.message)
            return
        for effect in effects:
            condition = wanted.get(key(effect.name))
            if getattr(effect, link) != condition:
                setattr(effect, link, condition)
                self._plan_to_change(effect)
        after = lists.effect_links_cell(effects, link)
        if after != before:
            self._tell_of_list(herb, column, "; ".join(after.splitlines()))

    def _plan_to_change(self, effect: Effect) -> None:
        """A new one is in the plan already."""
        if effect.pk and id(effect) not in self.planned:
            self.planned.add(id(effect))
            self.plan.rows.append(effect)

    def _tell_of_list(self, herb: Herb, column: str, words: str) -> None:
        verb = "Change" if herb.pk else "Add to"
        self.plan.changes.append(f"{verb} herb “{herb}”: {column} “{words}”")
