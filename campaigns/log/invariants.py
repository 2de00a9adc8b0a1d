"""What is true in every state that play can reach. Each app states its own in its `invariants` module.

Undo compares only the columns that an action changed, so it could break what a later action relied on. It checks
these, and refuses. The tests' random walks check them after every step.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db import models

from campaigns.models import Campaign, Change


@dataclass(frozen=True)
class Cause:
    """A kind of write: to a row of `table` that holds the values in `where`, and to one of `columns`, if any."""

    table: str
    where: tuple[tuple[str, object], ...] = ()
    columns: tuple[str, ...] = ()

    def matches(self, change: Change) -> bool:
        if change.table_name != self.table:
            return False
        images = [image for image in (change.old, change.new) if image]
        if not any(all(image[column] == value for column, value in self.where) for image in images):
            return False
        return not self.columns or any(wrote(change, column) for column in self.columns)


def wrote(change: Change, column: str) -> bool:
    """Making or deleting a row writes all of its columns."""
    return not (change.old and change.new) or change.old[column] != change.new[column]


def any_match(changes: Iterable[Change], causes: list[Cause]) -> bool:
    return any(cause.matches(change) for change in changes for cause in causes)


def change_to(row: models.Model, *columns: str) -> Cause:
    """A write to these columns of the row, or to any. A foreign key's column ends in `_id`."""
    return change_to_id(row._meta.db_table, row.pk, *columns)


def change_to_id(table: str, row_id: int, *columns: str) -> Cause:
    """The same, for a row that is not loaded."""
    return Cause(table, (("id", row_id),), columns)


def change_among(model: type[models.Model], **where: int | str | None) -> Cause:
    """The making, changing or deleting of any row with these values, such as `owner_id=3`."""
    return Cause(model._meta.db_table, tuple(where.items()))


@dataclass(frozen=True)
class Breach:
    """`words` finish the sentence "Otherwise ...". `causes` find the later action to name, and tell this breach
    from others, so that one which was there already stands in nobody's way."""

    words: str
    causes: list[Cause]


Invariant = Callable[[Campaign], Iterable[Breach]]
INVARIANTS: list[Invariant] = []


def invariant(check: Invariant) -> Invariant:
    """Register a function that yields a campaign's breaches of one rule, in a fixed number of queries."""
    INVARIANTS.append(check)
    return check


def breaches(campaign_id: int) -> dict[object, Breach]:
    """Of every invariant, in the campaign as it is stored now."""
    return breaches_of(INVARIANTS, Campaign.objects.select_related("rules", "calendar").get(pk=campaign_id))


def breaches_of(checks: list[Invariant], campaign: Campaign) -> dict[object, Breach]:
    """Each under a key that is the same for as long as it lasts."""
    return {(check, *breach.causes): breach for check in checks for breach in check(campaign)}


def first_new(before: dict[object, Breach], after: dict[object, Breach]) -> Breach | None:
    return next((breach for key, breach in after.items() if key not in before), None)
