"""The GM's last two actions. Most often both are among the recent lines, which the Table has loaded anyway."""

from collections.abc import Iterator

from campaigns.log import queries as log_queries
from campaigns.log import undo
from campaigns.log.queries import Told
from campaigns.models import Event, Line
from campaigns.viewer import Viewer

OLDER_SEARCHED = 20


def latest(viewer: Viewer) -> Told | None:
    """News with no Undo, such as a player opening their link, does not push the last action away."""
    for entry in log_queries.recent(viewer).entries:
        if entry.event.undoable or entry.event.actor_id == viewer.member.pk:
            return _told(viewer, entry.event)
    return None


def standing_before(viewer: Viewer, event: Event) -> Told | None:
    """It passes over undos and what they took back, so that tapping its Undo again and again walks backwards."""
    redone = set(undo.origins(event)) if event.reverts and not event.is_undo else set()
    for earlier in _standing(viewer, event.number):
        if redone.isdisjoint(undo.origins(earlier)) and not undo.is_spent_redo(earlier):
            return _told(viewer, earlier)
    return None


def _standing(viewer: Viewer, before: int) -> Iterator[Event]:
    """Latest first. The database is asked only if the recent lines run out."""
    recent = log_queries.recent(viewer)
    for entry in recent.entries:
        event = entry.event
        if event.number < before and event.undoable and not event.undone and not event.is_undo:
            yield event
    if recent.older is not None:
        events = viewer.campaign.events.filter(undoable=True, undone=False, is_undo=False, lines__to_gm=True)
        yield from events.filter(number__lt=before).distinct().order_by("-number")[:OLDER_SEARCHED]


def _told(viewer: Viewer, event: Event) -> Told:
    recent = log_queries.recent(viewer)
    lines: list[Line] = next((entry.lines for entry in recent.entries if entry.event == event), [])
    may_be_cut_short = not lines or lines[0].pk == recent.older
    if may_be_cut_short:
        return log_queries.told_of(viewer, event.number)
    return log_queries.start_of(_result_first(lines))


def _result_first(lines: list[Line]) -> list[Line]:
    """The row has room for about two sentences, so what an ability did goes before its rolls."""
    if not any(line.kind == "ability" for line in lines):
        return lines
    return sorted(lines, key=lambda line: line.kind in ("roll", "tally"))
