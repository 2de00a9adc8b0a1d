"""Reading the log."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.models import Event, Line
from campaigns.models.log import LineQuerySet


@dataclass(frozen=True)
class Entry:
    """What one viewer is told of one event."""

    event: Event
    lines: list[Line]


@dataclass(frozen=True)
class Extract:
    entries: list[Entry]
    older: int | None
    """The `before` that gives the next page, if there is one."""


def latest(lines: LineQuerySet, count: int, before: int | None = None) -> Extract:
    """Up to `count` lines, grouped by event, latest event first. One query, however long the log."""
    if before is not None:
        lines = lines.filter(pk__lt=before)
    found = list(lines.select_related("event").order_by("-pk")[: count + 1])
    entries = [Entry(event, list(group)[::-1]) for event, group in groupby(found, lambda line: line.event)]
    if len(found) <= count:
        return Extract(entries, None)
    # The oldest event may be cut short. Leave it for the next page, unless it fills this one alone.
    entries = entries[:-1] or entries
    return Extract(entries, entries[-1].lines[0].pk)
