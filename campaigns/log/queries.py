"""Reading the log."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.live import tokens
from campaigns.models import Event, Line
from campaigns.models.log import LineQuerySet
from campaigns.viewer import Viewer

TOAST_LINES = 4
READS = tokens.rows(*tokens.LOG)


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


@dataclass(frozen=True)
class Toast:
    """The start of what one viewer is told of an action."""

    lines: list[Line]
    has_more: bool


def latest(lines: LineQuerySet, count: int, before: int | None = None) -> Extract:
    """Up to `count` lines, grouped by event, latest event first. One query, however long the log."""
    if before is not None:
        lines = lines.filter(pk__lt=before)
    found = list(lines.select_related("event").newest_first()[: count + 1])
    entries = [Entry(event, list(group)[::-1]) for event, group in groupby(found, lambda line: line.event)]
    if len(found) <= count:
        return Extract(entries, None)
    # The oldest event may be cut short. Leave it for the next page, unless it fills this one alone.
    if len(entries) > 1:
        entries.pop()
    return Extract(entries, entries[-1].lines[0].pk)


def toast_of(viewer: Viewer, number: int) -> Toast:
    told = Line.objects.seen_by(viewer.member).filter(event__campaign=viewer.campaign, event__number=number)
    lines = list(told.select_related("event").order_by("pk")[: TOAST_LINES + 1])
    return Toast(lines[:TOAST_LINES], has_more=len(lines) > TOAST_LINES)
