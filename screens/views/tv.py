"""The table's shared screen."""

from django.http import HttpRequest, HttpResponse

from campaigns.models import Member
from campaigns.viewer import Viewer
from campaigns.web.access import shared_page
from campaigns.web.responses import page
from screens.regions import tv as regions


@shared_page
def tv(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Whoever opens it, it is drawn for a player who has no character and was told nothing in private."""
    anyone = Viewer(viewer.campaign, Member(pk=0, campaign=viewer.campaign, is_screen=True))
    return page(
        request,
        anyone,
        "screens/tv.html",
        stage=regions.stage(anyone),
        news=regions.news(anyone),
        party=regions.party(anyone),
    )
