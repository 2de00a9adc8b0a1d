"""Reading the log."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import F
from django.db.models.lookups import Exact

from campaigns.live import tokens
from campaigns.live.caching import cached
from campaigns.models import Event, Line
from campaigns.models.log import LineQuerySet
from campaigns.viewer import Viewer

TOLD_LINES = 4
RECENT_LINES = 20
BLOW_OF_A_BOUT = "exchange"
PREP = "prep"
"""The kind of a line that the ledger and the whole log show, and that the Table's log and a fight's leave out."""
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
class Told:
    """The start of what one viewer is told of an action."""

    lines: list[Line]
    has_more: bool


def latest(lines: LineQuerySet, count: int, before: int | None = None) -> Extract:
    """Up to `count` lines, grouped by event, latest event first. One query, however long the log."""
    if before is not None:
        lines = lines.filter(pk__lt=before)
    return page_of(list(lines.select_related("event").newest_first()[: count + 1]), count)


def page_of(newest_first: list[Line], count: int) -> Extract:
    """Up to `count` of some lines that have been read already."""
    found = newest_first[: count + 1]
    entries = _by_event(found)
    if len(found) <= count:
        return Extract(entries, None)
    # The oldest event may be cut short. Leave it for the next page, unless it fills this one alone.
    if len(entries) > 1:
        entries.pop()
    return Extract(entries, entries[-1].lines[0].pk)


@cached(READS)
def recent(viewer: Viewer) -> Extract:
    """The last few lines. Unlike `latest`, it keeps the end of an event that does not fit."""
    return _last_few(Line.objects.seen_by(viewer.member))


def recent_but_for_prep(viewer: Viewer) -> Extract:
    """Most often there is no prep among the last few lines, and so no second query."""
    extract = recent(viewer)
    if any(line.kind == PREP for entry in extract.entries for line in entry.lines):
        return _last_few(Line.objects.seen_by(viewer.member).exclude(kind=PREP))
    return extract


def _last_few(lines: LineQuerySet) -> Extract:
    found = list(lines.select_related("event").newest_first()[:RECENT_LINES])
    if len(found) < RECENT_LINES:
        return Extract(_by_event(found), None)
    return Extract(_by_event(found), found[-1].pk)


def _by_event(newest_first: list[Line]) -> list[Entry]:
    return [Entry(event, list(lines)[::-1]) for event, lines in groupby(newest_first, lambda line: line.event)]


def told_of(viewer: Viewer, number: int) -> Told:
    told = Line.objects.seen_by(viewer.member).filter(event__campaign=viewer.campaign, event__number=number)
    blows_last = told.select_related("event").order_by(Exact(F("kind"), BLOW_OF_A_BOUT), "pk")
    return start_of(list(blows_last[: TOLD_LINES + 1]))


def start_of(lines: list[Line]) -> Told:
    """Of one event's lines. The blows of a bout come last, so that its result is told first."""
    blows_last = sorted(lines, key=lambda line: line.kind == BLOW_OF_A_BOUT)
    return Told(blows_last[:TOLD_LINES], has_more=len(lines) > TOLD_LINES)
