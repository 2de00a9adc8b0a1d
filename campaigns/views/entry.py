"""The ways in: the GM's link, a player's link and the live stream."""

from django.contrib.auth import login
from django.db import Error, connection, connections
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import links
from campaigns.access import member_page, public
from campaigns.live import hub
from campaigns.models import Member
from campaigns.viewer import Viewer


@public
@never_cache
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    user = links.gm_with_link(token)
    if user:
        login(request, user)
    return redirect("home" if user or request.user.is_authenticated else "old_link")


@public
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    player = Member.objects.players().filter(token=token).first()
    if not player:
        return redirect("old_link")
    if request.user.is_authenticated and (gm := player.campaign.members.filter(user=request.user).first()):
        return redirect(Viewer(player.campaign, player, watching_gm=gm).url("table"))
    links.take_seat(request, player)
    return redirect("table", player.campaign_id)


@public
def old_link(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/old_link.html", status=404)


@member_page
def stream(request: HttpRequest, viewer: Viewer) -> StreamingHttpResponse:
    events = hub.stream(viewer.member.token, viewer.campaign.version)
    if not connection.in_atomic_block:
        connections.close_all()  # Or the stream would hold a pooled connection for as long as the page is open.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=headers)


@public
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Member.objects.exists()
    except Error:
        return HttpResponse("The database cannot be reached.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
