"""The GM's dashboard."""

from django.http import HttpRequest, HttpResponse

from campaigns.actions import campaign as campaign_actions
from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, member_page
from campaigns.web.responses import page
from screens.regions import dashboard as regions
from screens.views import sheet


@member_page
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A campaign's front page: the dashboard for the GM, and a player's own sheet."""
    if not viewer.is_gm:
        return sheet.main_page(request, viewer, None)
    return page(
        request,
        viewer,
        "screens/dashboard.html",
        guide=regions.guide(viewer) if viewer.campaign.shows_guide else "",
        party=regions.party(viewer),
        needs_you=regions.needs_you(viewer),
        log=regions.log(viewer),
    )


@gm_action
def put_guide_away(request: HttpRequest, action: Action) -> None:
    campaign_actions.put_guide_away(action)
