"""Importing a vault. All the work is done first, so that the lock is held only while the rows are written."""

from typing import Any

from campaigns.log.action import GM, Action
from campaigns.log.triggers import recording
from campaigns.models import Campaign, Change, Picture
from campaigns.viewer import Viewer
from journal.models import Page
from journal.text.columns import derived_columns
from rulebook.errors import RuleError
from transfer.vaults import planning
from transfer.vaults.orphans import adopt_orphaned_links
from transfer.vaults.planning import Plan
from transfer.vaults.reading import Vault

PAGES_AT_A_TIME = 20
HAS_CHANGED = "The journal has changed since the summary was made. Look at it again."


def prepare(viewer: Viewer, vault: Vault) -> Plan:
    """Call before the lock."""
    plan = planning.plan(viewer, vault, lambda model, how_many: _reserved_ids(viewer, model, how_many))
    adopt_orphaned_links(viewer, plan)
    for page in plan.new_pages:
        for column, value in derived_columns(page.text).items():
            setattr(page, column, value)
    for values in plan.updates.values():
        if "text" in values:
            values |= derived_columns(values["text"])
    return plan


def import_vault(action: Action, plan: Plan) -> None:
    if not plan.summary.changes_anything:
        raise RuleError("The journal has all of this vault already.")
    _require_as_planned(action, plan)
    Picture.objects.bulk_create(plan.new_pictures)
    Page.objects.bulk_create(plan.new_pages, batch_size=PAGES_AT_A_TIME)
    for pk, values in plan.updates.items():
        Page.objects.filter(pk=pk).update(**values)
    action.event.is_writing = True
    action.tell("notes", f"A vault is imported: {plan.summary.counts}.", GM)


def _reserved_ids(viewer: Viewer, model: Any, how_many: int) -> list[int]:
    """Blank rows are made and removed again, unseen by anyone. Neither database ever gives out an id twice."""
    if not how_many:
        return []
    required: dict[Any, dict[str, Any]] = {Page: {"author": viewer.member}, Picture: {"width": 0, "height": 0}}
    rows = [model(campaign=viewer.campaign, **required[model]) for _ in range(how_many)]
    with recording(viewer.campaign.pk, None):
        if not Campaign.objects.filter(pk=viewer.campaign.pk).exists():
            raise RuleError("This campaign has just been deleted.")
        ids = [row.pk for row in model.objects.bulk_create(rows)]
        model.objects.filter(pk__in=ids).delete()
    return ids


def _require_as_planned(action: Action, plan: Plan) -> None:
    """Play may go on meanwhile, and other pages may be written. Another import may not come between, nor its undo."""
    since = action.campaign.events.filter(number__gt=plan.version)
    changes = Change.objects.filter(event__in=list(since.values_list("pk", flat=True)), table_name=Page._meta.db_table)
    for change in changes.iterator(chunk_size=PAGES_AT_A_TIME):
        paths = {image["vault_path"] if image else "" for image in (change.old, change.new)}
        if change.row_id in plan.updates or len(paths) > 1:
            raise RuleError(HAS_CHANGED)
