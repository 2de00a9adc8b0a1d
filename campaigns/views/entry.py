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

SIZES = (192, 512)
PAPER = "#f4eddd"


@public
@never_cache
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    user = sign_in_links.gm_with_link(token)
    if user:
        users.sign_in(request, user)
    return redirect("home" if user or request.user.is_authenticated else "old_link")


@public
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    player = Member.objects.filter(token=token, user=None, removed=False).first()
    if not player:
        return redirect("old_link")
    if request.user.is_authenticated and (gm := player.campaign.members.gms().filter(user=request.user).first()):
        as_player = Viewer(player.campaign, player, watching_gm=gm)
        return redirect(Viewer(player.campaign, gm).url("tv") if player.is_screen else as_player.url("dashboard"))
    # A player who opens the screen's link keeps their own seat.
    if not (
        player.is_screen and player.campaign.members.players().filter(token__in=sign_in_links.seats(request).values())
    ):
        sign_in_links.take_seat(request, player)
    return redirect("tv" if player.is_screen else "dashboard", player.campaign_id)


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
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"} for size in SIZES
    ]
    app = {
        "id": home,
        "name": viewer.campaign.name,
        "short_name": "Prodigy",
        "start_url": home if viewer.is_gm or viewer.read_only else viewer.member.link_path,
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
