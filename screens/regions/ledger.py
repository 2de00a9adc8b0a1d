"""The row at the foot of every page of the GM's."""

from campaigns.live.regions import Context, region
from campaigns.log import queries as log_queries
from campaigns.viewer import Viewer


@region("screens/ledger.html", log_queries.READS)
def ledger(viewer: Viewer) -> Context:
    """`earlier` passes over undos and what they took back, so tapping its Undo again and again walks backwards."""
    entries = log_queries.recent(viewer).entries
    standing = [entry for entry in entries[1:] if not entry.event.undone and not entry.event.is_undo]
    return {
        "latest": log_queries.start_of(viewer, entries[0]) if entries else None,
        "earlier": log_queries.start_of(viewer, standing[0]) if standing else None,
    }
