"""Reading the log."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Model

from campaigns.models import Event, Line, stored_name
from campaigns.models.log import LineQuerySet
from campaigns.prepared import prepared
from campaigns.viewer import Viewer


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
    return _extract(list(_newest(lines, count)), count)


def live_log(count: int) -> Callable[..., Extract]:
    """`latest` of what a viewer is told, or told about one row, for a page that is fetched after every action."""

    @prepared
    def lines(viewer: Viewer, model: str | None, row_id: int) -> LineQuerySet:
        told = Line.objects.seen_by(viewer.member)
        return _newest(told.about_id(model, row_id) if model else told, count)

    def extract(viewer: Viewer, about: Model | None = None) -> Extract:
        found = lines(viewer, stored_name(about), about.pk) if about else lines(viewer, None, 0)
        return _extract(found, count)

    return extract


def _newest(lines: LineQuerySet, count: int) -> LineQuerySet:
    return lines.select_related("event").newest_first()[: count + 1]


def _extract(found: list[Line], count: int) -> Extract:
    entries = [Entry(event, list(group)[::-1]) for event, group in groupby(found, lambda line: line.event)]
    if len(found) <= count:
        return Extract(entries, None)
    # The oldest event may be cut short. Leave it for the next page, unless it fills this one alone.
    entries = entries[:-1] or entries
    return Extract(entries, entries[-1].lines[0].pk)
