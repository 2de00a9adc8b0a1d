"""The row at the foot of every page of the GM's."""

from campaigns.live.regions import Context, region
from campaigns.log import queries as log_queries
from campaigns.viewer import Viewer


@region("screens/ledger.html", log_queries.READS)
def ledger(viewer: Viewer) -> Context:
    latest, earlier = [*log_queries.last_told(viewer, 2), None, None][:2]
    return {"latest": latest, "earlier": earlier}
