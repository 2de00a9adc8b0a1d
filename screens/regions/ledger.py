"""The row at the foot of every page of the GM's."""

from campaigns.live.regions import Context, region
from campaigns.log import queries as log_queries
from campaigns.viewer import Viewer
from screens.queries import ledger as ledger_queries


@region("screens/ledger.html", log_queries.READS)
def ledger(viewer: Viewer) -> Context:
    latest = ledger_queries.latest(viewer)
    if not latest:
        return {"latest": None, "earlier": None}
    return {"latest": latest, "earlier": ledger_queries.standing_before(viewer, latest.lines[0].event)}
