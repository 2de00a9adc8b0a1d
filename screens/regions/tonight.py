"""The card that holds tonight's plan, on the Table and on its own page."""

from functools import partial

from campaigns.live.regions import Context, region
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from journal.models import Evening
from journal.queries import prose
from journal.queries.plan_rendering import readable_plan
from screens.queries.tonight import is_for_rolling


@region("screens/tonight/card.html", rows(Evening) | prose.READS)
def card(viewer: Viewer, is_roomy: bool = False) -> Context:
    evening = Evening.objects.tonight(viewer.campaign) or Evening()
    return {
        "evening": evening,
        "is_roomy": is_roomy,
        "readable_plan": partial(readable_plan, viewer, evening),
        "is_for_rolling": partial(is_for_rolling, viewer),
    }
