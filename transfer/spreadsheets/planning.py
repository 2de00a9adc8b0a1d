"""What a table would change in a campaign's world. It is worked out in memory, with no lock and a few queries."""

from typing import Any

from campaigns.models import Campaign
from characters.models import Condition, CreatureKind, SpecialAbility, Style
from cities.models import Block
from herblore.models import Herb
from transfer.spreadsheets.columns import Kind
from transfer.spreadsheets.faults import Fault, Faults
from transfer.spreadsheets.planners.abilities import AbilityPlanner
from transfer.spreadsheets.planners.base import Planner
from transfer.spreadsheets.planners.blocks import BlockPlanner
from transfer.spreadsheets.planners.conditions import ConditionPlanner
from transfer.spreadsheets.planners.creatures import CreaturePlanner
from transfer.spreadsheets.planners.herbs import HerbPlanner
from transfer.spreadsheets.planners.styles import StylePlanner
from transfer.spreadsheets.plans import Plan
from transfer.spreadsheets.tables import Table

PLANNERS: dict[Any, type[Planner]] = {
    Block: BlockPlanner,
    Condition: ConditionPlanner,
    CreatureKind: CreaturePlanner,
    Herb: HerbPlanner,
    SpecialAbility: AbilityPlanner,
    Style: StylePlanner,
}
"""For the kinds whose rows hold more than their own fields."""


def plan_import(campaign: Campaign, kind: Kind, table: Table, keep_text: bool) -> Plan:
    """A column with an everyday name may be the file's own after all. It is left out if only that stops the import."""
    try:
        return _work_out(campaign, kind, table, keep_text)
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
            plan = _work_out(campaign, kind, table.without(left_out), keep_text)
        except Faults:
            continue
        for column in sorted(left_out):
            fault = first_faults.get(column, faults[0])
            plan.notes.append(f"“{table.guessed[column]}” is ignored, and not read as {column}. {fault}")
        return plan
    return None


def _work_out(campaign: Campaign, kind: Kind, table: Table, keep_text: bool) -> Plan:
    return PLANNERS.get(kind.model, Planner)(campaign, kind, table, keep_text).work_out()
