"""The GM's list of players, with each one's link and QR code."""

from urllib.parse import urlsplit

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.accounts.handover import handover_warnings
from campaigns.actions import campaign as campaign_actions
from campaigns.actions import members
from campaigns.forms import NameForm
from campaigns.log.action import Action
from campaigns.models import Member
from campaigns.viewer import Viewer
from campaigns.web import hosts
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def _player(viewer: Viewer, pk: int) -> Member:
    return get_object_or_404(viewer.campaign.members.players(), pk=pk)


def _name(request: HttpRequest) -> str:
    return str(valid(NameForm(request.POST)).cleaned_data["name"])


@gm_page
def players(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    seats = list(viewer.campaign.members.filter(user=None))
    seated = [seat for seat in seats if not (seat.removed or seat.is_screen)]
    warnings = handover_warnings(seated)
    return page(
        request,
        viewer,
        "campaigns/players.html",
        players=[(player, warnings.get(player.pk)) for player in seated],
        has_screen=any(seat.is_screen for seat in seats),
        removed=[seat for seat in seats if seat.removed],
    )


@gm_page
def link(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return _link(request, viewer, _player(viewer, pk))


@gm_page
def screen_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _link(request, viewer, get_object_or_404(viewer.campaign.members, is_screen=True))


def _link(request: HttpRequest, viewer: Viewer, player: Member) -> HttpResponse:
    port = urlsplit(f"//{request.get_host()}").port
    here = request.get_host().lower().removesuffix(f":{port}")
    choices = hosts.for_phones()
    if here not in LOOPBACK:
        choices = list(dict.fromkeys([here, *choices]))
    host = request.GET.get("host")
    if host not in choices:
        host = choices[0]
    authority = f"{host}:{port}" if port else host
    address = f"{request.scheme}://{authority}{player.link_path}"
    return page(
        request,
        viewer,
        "campaigns/link.html",
        player=player,
        address=address,
        code=segno.make(address, error="m").svg_data_uri(border=3, light="#fff", omitsize=True),
        unreachable=host in LOOPBACK,
        other_hosts=[other for other in choices if other != host],
        warning=handover_warnings([player]).get(player.pk),
    )


@gm_action
def add(request: HttpRequest, action: Action) -> None:
    members.add_player(action, _name(request))


@gm_action
def rename(request: HttpRequest, action: Action, pk: int) -> None:
    members.rename_player(action, _player(action, pk), _name(request))


@gm_action
def revoke(request: HttpRequest, action: Action, pk: int) -> None:
    members.revoke_link(action, _player(action, pk))


@gm_action
def remove(request: HttpRequest, action: Action, pk: int) -> None:
    members.seat_or_remove(action, _player(action, pk), seated=False)


@gm_action
def bring_back(request: HttpRequest, action: Action, pk: int) -> None:
    player = get_object_or_404(action.campaign.members, user=None, is_screen=False, removed=True, pk=pk)
    members.seat_or_remove(action, player, seated=True)


@gm_action
def link_screen(request: HttpRequest, action: Action) -> None:
    members.link_screen(action)


@gm_action
def add_gm(request: HttpRequest, action: Action) -> None:
    members.add_gm(action, _name(request))


@gm_action
def remove_gm(request: HttpRequest, action: Action, pk: int) -> str | None:
    gm = get_object_or_404(action.campaign.members.gms(), pk=pk)
    members.remove_gm(action, gm)
    return reverse("campaigns") if gm == action.member else None


@gm_action
def rename_campaign(request: HttpRequest, action: Action) -> None:
    campaign_actions.rename_campaign(action, _name(request))
