"""The table's shared screen."""

from django.http import HttpRequest, HttpResponse

from campaigns.viewer import Viewer
from campaigns.web.access import shared_page
from campaigns.web.responses import page
from screens.queries.on_show import onlooker
from screens.regions import showing, threads
from screens.regions import tv as regions


@shared_page
def tv(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Whoever opens it, it is drawn for a player who has no character and was told nothing in private."""
    anyone = onlooker(viewer)
    if shown := showing.on_tv(anyone):
        return page(request, anyone, "screens/tv.html", stage=shown, threads="", news="", party="")
    return page(
        request,
        anyone,
        "screens/tv.html",
        stage=regions.stage(anyone),
        threads=threads.on_the_tv(anyone),
        news=regions.news(anyone),
        party=regions.party(anyone),
    )
