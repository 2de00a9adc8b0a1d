"""Importing a spreadsheet of world data. It only adds and changes; what the file leaves out stays as it is."""

from typing import Any

from django.template.defaultfilters import pluralize

from campaigns.admin.site import site
from campaigns.log.action import GM, Action, previewing
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from characters.models import Condition, WeaponSet
from cities.models import City, Hook, Neighborhood
from herblore.models import Effect, Part
from rulebook.errors import RuleError
from transfer.spreadsheets import tables
from transfer.spreadsheets.columns import KINDS
from transfer.spreadsheets.planning import plan_import
from transfer.spreadsheets.plans import Plan

PARTS: list[Any] = [Effect, Part, Hook, Condition.skills.through, WeaponSet, WeaponSet.weapons.through]
"""The rows that belong to a kind's own, each after those that it points at."""
STALE = "What the file would change is no longer what this list shows. Choose the file again."


def prepare(campaign: Campaign, kind_name: str, content: bytes, keep_text: bool = False) -> Plan:
    """Read and check a file. This is the slow part, and needs no lock."""
    kind = KINDS[kind_name]
    return plan_import(campaign, kind, tables.read(content, kind), keep_text)


def preview(viewer: Viewer, kind_name: str, content: bytes, keep_text: bool) -> Plan:
    """What a file would change. The import is run and rolled back, so it is refused here if it would be later."""
    plan = prepare(viewer.campaign, kind_name, content, keep_text)
    with previewing(viewer.member) as action:
        import_world(action, plan)
    return plan


def require_as_shown(plan: Plan, version: str, digest: str) -> None:
    """Play may go on after a preview, so long as the file still does just what the GM was shown."""
    if version != str(plan.version) and digest != plan.digest:
        raise RuleError(STALE)


def import_world(action: Action, plan: Plan) -> None:
    """All or nothing. A plan can be applied once."""
    if plan.version != action.version_before:  # Someone acted while the file was being read.
        current = plan_import(action.campaign, plan.kind, plan.table, plan.keep_text)
        if current.changes != plan.changes:
            raise RuleError(STALE)
        plan = current
    with site.get_model_admin(plan.kind.model).editing(action):  # type: ignore[attr-defined]
        _write(plan)
    rows = len(plan.table.rows)
    summary = "nothing changed"
    if changes := len(plan.changes):
        summary = f"{changes} change{pluralize(changes)}"
    action.tell("world", f"Import of {rows} row{pluralize(rows)} of {plan.kind.name}: {summary}.", GM)


def _write(plan: Plan) -> None:
    for model in PARTS:
        model.objects.filter(pk__in=[row.pk for row in plan.dropped if isinstance(row, model)]).delete()
    parents_first: list[Any] = [City, Neighborhood, plan.kind.model, *PARTS]
    for model in parents_first:
        rows = [row for row in plan.rows if isinstance(row, model)]
        stored = [row for row in rows if row.pk]
        new = [row for row in rows if not row.pk]
        fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
        # Many times faster than bulk_update, which builds an expression for each value.
        model.objects.bulk_create(stored, update_conflicts=True, unique_fields=["id"], update_fields=fields)
        model.objects.bulk_create(new)
