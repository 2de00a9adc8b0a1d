"""Conditions, with the skills that they name."""

from collections import defaultdict
from typing import Any

from characters.models import Condition, Skill
from characters.models.conditions import COUNTED
from rulebook.conditions import NAMED_SKILLS
from rulebook.errors import RuleError
from transfer.spreadsheets import lists
from transfer.spreadsheets.planners.base import Planner
from transfer.spreadsheets.tables import Row

SkillLink: Any = Condition.skills.through


class ConditionPlanner(Planner):
    def prepare(self) -> None:
        self.links: dict[int, dict[Skill, Any]] = defaultdict(dict)
        """By condition, and then by skill."""
        for link in SkillLink.objects.filter(condition__campaign=self.world.campaign).select_related("skill"):
            self.links[link.condition_id][link.skill] = link

    def _plan_cells(self, row: Row, condition: Condition, cells: dict[str, str]) -> None:
        """An empty cell follows the others: listed skills are touched, and only some durations have a length."""
        own = {column: text for column, text in cells.items() if column != "skills"}
        if cells.get("skills") and not (cells.get("touches") or condition.pk):
            own["touches"] = NAMED_SKILLS
        changed = self._fill_in(row, condition, own)
        if condition.lasts not in COUNTED and not cells.get("length"):
            condition.length = None
        changed += self._plan_skills(row, condition, is_changed=bool(changed) or not condition.pk)
        self._plan_to_save(row, condition, "name", changed)

    def _plan_skills(self, row: Row, condition: Condition, is_changed: bool) -> list[str]:
        stored = self.links[condition.pk]
        try:
            skills = self._skills_wanted(row, condition)
            if is_changed or set(skills) != set(stored):
                self._require_fitting(row, condition, skills)
        except RuleError as error:
            self._add_fault(row, "skills", error.message)
            return []
        if set(skills) == set(stored):
            return []
        self.plan.dropped += [link for skill, link in stored.items() if skill not in skills]
        self.plan.rows += [SkillLink(condition=condition, skill=skill) for skill in skills if skill not in stored]
        return [f"skills “{lists.skills_cell(skills)}”"]

    def _skills_wanted(self, row: Row, condition: Condition) -> list[Skill]:
        if self._sets_the_list(row, "skills"):
            return lists.read_skills(row.cells["skills"], self.world.linkable[Skill])
        if condition.touches == NAMED_SKILLS:
            return list(self.links[condition.pk])
        return []

    def _require_fitting(self, row: Row, condition: Condition, skills: list[Skill]) -> None:
        if (row.number, "touches") in self.faulty_cells:
            return
        if condition.touches == NAMED_SKILLS and not skills:
            raise RuleError("name the skills that it touches.")
        if condition.touches != NAMED_SKILLS and skills:
            raise RuleError(f"skills count only if “touches” says {NAMED_SKILLS}. Change that, or empty this cell.")
