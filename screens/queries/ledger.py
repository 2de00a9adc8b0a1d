"""The GM's last two actions. Most often both are among the recent lines, which the Table has loaded anyway."""

from campaigns.log import queries as log_queries
from campaigns.log.queries import Told
from campaigns.models import Event, Line
from campaigns.viewer import Viewer


def latest(viewer: Viewer) -> Told | None:
    """News with no Undo, such as a player opening their link, does not push the last action away."""
    for entry in log_queries.recent(viewer).entries:
        if entry.event.undoable or entry.event.actor_id == viewer.member.pk:
            return _told(viewer, entry.event)
    return None


def standing_before(viewer: Viewer, event: Event) -> Told | None:
    """It passes over undos and what they took back, so that tapping its Undo again and again walks backwards."""
    recent = log_queries.recent(viewer)
    for entry in recent.entries:
        earlier = entry.event
        if earlier.number < event.number and earlier.undoable and not earlier.undone and not earlier.is_undo:
            return _told(viewer, earlier)
    if recent.older is None:
        return None
    events = viewer.campaign.events.filter(undoable=True, undone=False, is_undo=False, lines__to_gm=True)
    if found := events.filter(number__lt=event.number).order_by("-number").first():
        return _told(viewer, found)
    return None


def _told(viewer: Viewer, event: Event) -> Told:
    recent = log_queries.recent(viewer)
    lines: list[Line] = next((entry.lines for entry in recent.entries if entry.event == event), [])
    may_be_cut_short = not lines or lines[0].pk == recent.older
    if may_be_cut_short:
        return log_queries.told_of(viewer, event.number)
    return log_queries.start_of(lines)
