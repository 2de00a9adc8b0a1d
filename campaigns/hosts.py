"""This machine's own names and addresses. They come from its network interfaces; nothing is sent to find them."""

import ipaddress
import socket
from collections.abc import Callable

import ifaddr
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def lan_addresses() -> list[str]:
    """IPv4 addresses that another device might reach, the likeliest home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address = ipaddress.ip_address(ip.ip)
                if not (address.is_loopback or address.is_link_local):
                    virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                    found.append((virtual, not ip.ip.startswith("192.168."), not address.is_private, ip.ip))
    return [address for *_, address in sorted(found)]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return ["localhost", "127.0.0.1", "[::1]", name, f"{name.partition('.')[0]}.local", *lan_addresses()]


def for_phones() -> list[str]:
    """The hosts that a player's link may use, best first."""
    return list(settings.PRODIGY_HOSTS) or lan_addresses() or ["localhost"]


def follow_own_addresses(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware. A laptop that joins the table's Wi-Fi after the start has a new address, which must work too."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            request.get_host()
        except DisallowedHost:
            settings.ALLOWED_HOSTS.extend(set(own_names()) - set(settings.ALLOWED_HOSTS))
        return get_response(request)

    return middleware


def client_address(request: HttpRequest) -> str | None:
    """Who is asking. Behind the proxy that is the address which it added last; any before it could be made up."""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip() if settings.PRODIGY_HTTPS else ""
    try:
        return str(ipaddress.ip_address(forwarded or request.META.get("REMOTE_ADDR", "")))
    except ValueError:
        return None
