"""The ways in: the GM's link, a player's link, the home screen and the live stream."""

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache

from campaigns.accounts import sign_in_links, users
from campaigns.actions import members
from campaigns.live.stream import admit
from campaigns.log.action import Action
from campaigns.models import Member
from campaigns.viewer import Viewer
from campaigns.web.access import member_action, member_page, public, shared_page

ICON_SIZES = (192, 512)
PAPER = "#f4eddd"


@public
@never_cache
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    if user := sign_in_links.gm_with_link(token):
        users.sign_in(request, user)
    if request.user.is_authenticated:  # Also a GM who was signed in already, and has opened an old link.
        return redirect("home")
    return redirect("old_link")


@public
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    seat = sign_in_links.seat_with_link(token)
    if not seat:
        return redirect("old_link")
    if gm := sign_in_links.seat_as_gm(request, seat.campaign):  # A GM who opens the link stays the GM.
        viewer = Viewer(seat.campaign, gm)
        if seat.is_screen:
            return redirect(viewer.url("tv"))
        return redirect(viewer.watching(seat).url("dashboard"))
    if seat.is_screen:
        if not sign_in_links.is_player_in(request, seat.campaign):  # A player keeps their own seat.
            sign_in_links.take_seat(request, seat)
        return redirect("tv", seat.campaign_id)
    sign_in_links.take_seat(request, seat)
    return redirect("dashboard", seat.campaign_id)


@member_action
def link_opened(request: HttpRequest, action: Action) -> None:
    """A player's first page posts here by script, which a chat app that previews the link does not run."""
    members.join(action)


@public
def old_link(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/old_link.html", status=404)


@shared_page
def stream(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return admit(viewer.member, viewer.campaign.version)


@member_page
def manifest(request: HttpRequest, viewer: Viewer) -> JsonResponse:
    """For a phone's home screen. A player's opens their link, since an iPhone may keep its cookies apart there."""
    home = viewer.url("dashboard")
    start_url = viewer.member.link_path
    if viewer.is_gm or viewer.read_only:
        start_url = home
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"} for size in ICON_SIZES
    ]
    app = {
        "id": home,
        "name": viewer.campaign.name,
        "short_name": "Prodigy",
        "start_url": start_url,
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@public
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Member.objects.exists()
    except Error:
        return HttpResponse("The database cannot be reached.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
