"""The row at the foot of every page of the GM's."""

from campaigns.live.regions import Context, region
from campaigns.log import queries as log_queries
from campaigns.models import Event
from campaigns.viewer import Viewer


@region("screens/ledger.html", log_queries.READS)
def ledger(viewer: Viewer) -> Context:
    """`earlier` passes over undos and what they took back, so tapping its Undo again and again walks backwards."""
    entries = [entry for entry in log_queries.recent(viewer).entries if _belongs_in_the_ledger(viewer, entry.event)]
    standing = [entry for entry in entries[1:] if not entry.event.undone and not entry.event.is_undo]
    return {
        "latest": log_queries.start_of(viewer, entries[0]) if entries else None,
        "earlier": log_queries.start_of(viewer, standing[0]) if standing else None,
    }


def _belongs_in_the_ledger(viewer: Viewer, event: Event) -> bool:
    """News with no Undo, such as a player opening their link, must not push the last action away."""
    return event.undoable or event.actor_id == viewer.member.pk
