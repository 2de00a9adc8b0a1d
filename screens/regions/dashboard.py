"""The GM's dashboard."""

from campaigns.live.regions import Context, region
from campaigns.live.tokens import rows
from campaigns.log import queries as log_queries
from campaigns.viewer import Viewer
from characters.models import Party
from screens.queries import party as party_queries
from screens.queries import waiting
from screens.queries.guide import progress_of


@region("screens/dashboard/guide.html", party_queries.READS | log_queries.READS)
def guide(viewer: Viewer) -> Context:
    return {"guide": progress_of(viewer, party_queries.members(viewer))}


@region("screens/dashboard/party.html", party_queries.READS | rows(Party))
def party(viewer: Viewer) -> Context:
    return {"party": party_queries.members(viewer), "outlook": party_queries.outlook(viewer)}


@region("screens/dashboard/needs_you.html", party_queries.READS | waiting.READS)
def needs_you(viewer: Viewer) -> Context:
    return {
        "waiting": waiting.pending_for(viewer, party_queries.members(viewer)),
        "falling_due": party_queries.outlook(viewer).due,
    }


@region("screens/dashboard/log.html", log_queries.READS)
def log(viewer: Viewer) -> Context:
    return {"log": log_queries.recent(viewer)}
