"""Importing a spreadsheet of world data. It only adds and changes; what the file leaves out stays as it is."""

from typing import Any

from django.template.defaultfilters import pluralize

from campaigns.admin.site import site
from campaigns.log.action import GM, Action
from campaigns.models import Campaign
from cities.models import City, Neighborhood
from herblore.models import Effect, Part
from rulebook.errors import RuleError
from transfer.spreadsheets import tables
from transfer.spreadsheets.columns import KINDS
from transfer.spreadsheets.planning import Plan, plan_import

STALE = "What the file would change is no longer what this list shows. Choose the file again."


def prepare(campaign: Campaign, kind_name: str, content: bytes, keep_text: bool = False) -> Plan:
    """Read and check a file. This is the slow part, and needs no lock."""
    kind = KINDS[kind_name]
    return plan_import(campaign, kind, tables.read(content, kind), keep_text)


def import_world(action: Action, plan: Plan) -> None:
    """All or nothing. A plan can be applied once."""
    if plan.version != action.version_before:  # Someone acted while the file was being read.
        current = plan_import(action.campaign, plan.kind, plan.table, plan.keep_text)
        if current.changes != plan.changes:
            raise RuleError(STALE)
        plan = current
    with site.get_model_admin(plan.kind.model).editing(action):  # type: ignore[attr-defined]
        _write(plan)
    rows, changes = len(plan.table.rows), len(plan.changes)
    summary = f"{changes} change{pluralize(changes)}" if changes else "nothing changed"
    action.tell("world", f"Import of {rows} row{pluralize(rows)} of {plan.kind.name}: {summary}.", GM)


def _write(plan: Plan) -> None:
    Effect.objects.filter(pk__in=[effect.pk for effect in plan.dropped_effects]).delete()
    parents_first: list[Any] = [City, Neighborhood, plan.kind.model, Effect, Part]
    for model in parents_first:
        rows = [row for row in plan.rows if isinstance(row, model)]
        stored, new = [row for row in rows if row.pk], [row for row in rows if not row.pk]
        fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
        # Many times faster than bulk_update, which builds an expression for each value.
        model.objects.bulk_create(stored, update_conflicts=True, unique_fields=["id"], update_fields=fields)
        model.objects.bulk_create(new)
