"""Blocks, with their cities, neighborhoods and hooks."""

from collections import Counter
from typing import Any

from cities.models import Block, City, Hook, Neighborhood
from rulebook.errors import RuleError
from transfer.spreadsheets.columns import from_cell, hook_line
from transfer.spreadsheets.planners.base import Planner
from transfer.spreadsheets.tables import Row

MOST_HOOKS = 20_000


class BlockPlanner(Planner):
    NEEDED_LINKS = ("kind",)

    def prepare(self) -> None:
        self.hooks_read = 0

    def _target_of(self, row: Row) -> Any:
        """A block's city or neighborhood that is new is made too, hidden."""
        parent = None
        for column, model in (("city", City), ("neighborhood", Neighborhood)):
            parent = self._named(row, column, model, parent)
            self._plan_to_save(row, parent, column, [])
        return self._named(row, "name", Block, parent)

    def _plan_cells(self, row: Row, block: Block, cells: dict[str, str]) -> None:
        """A new block has what its kind has, unless the file says otherwise."""
        unsaid = [column for column in Block.FROM_ITS_KIND if not cells.get(column)]
        own = {column: text for column, text in cells.items() if column not in (*unsaid, "hooks")}
        changed = self._fill_in(row, block, own)
        if self._sets_the_list(row, "hooks"):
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
                self.plan.dropped.append(hook)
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
