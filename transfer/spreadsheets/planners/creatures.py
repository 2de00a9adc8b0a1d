"""Kinds of creature, whose injuries' names must fit their pyramids."""

from characters.actions.injury_naming import require_places_in
from characters.models import CreatureKind
from rulebook.errors import RuleError
from transfer.spreadsheets.planners.base import Planner
from transfer.spreadsheets.tables import Row


class CreaturePlanner(Planner):
    def _plan_cells(self, row: Row, kind: CreatureKind, cells: dict[str, str]) -> None:
        names_before, faults_before = kind.injury_names, len(self.faults)
        super()._plan_cells(row, kind, cells)
        if kind.injury_names != names_before and len(self.faults) == faults_before:
            try:
                require_places_in(kind)
            except RuleError as error:
                self._add_fault(row, "injury names", error.message)
