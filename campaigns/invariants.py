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


def change_to(row: models.Model, *columns: str) -> Cause:
    """A write to these columns of the row, or to any. A foreign key's column ends in `_id`."""
    return Cause(row._meta.db_table, (("id", row.pk),), columns)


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
    """Every breach, under a key that is the same for as long as it lasts."""
    campaign = Campaign.objects.select_related("rules", "calendar").get(pk=campaign_id)
    return {(check, *breach.causes): breach for check in INVARIANTS for breach in check(campaign)}
