"""This machine's own names and addresses. They come from its network interfaces; nothing is sent to find them."""

import ipaddress
import socket
from collections.abc import Callable

import ifaddr
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase

# The adapters of virtual machines, containers and VPNs. Linux and macOS have short names, and Windows descriptions.
_VIRTUAL_NAMES = (
    *("br-", "bridge", "cni", "docker", "incus", "lxc", "lxd", "podman", "vbox", "veth", "virbr", "vmenet", "vmnet"),
    *("vnic", "feth", "ipsec", "ppp", "tap", "tun", "utun", "wg", "zt"),
)
_VIRTUAL_WORDS = (
    *("hyper-v", "loopback", "parallels", "virtual", "vmware", "wsl"),
    *("anyconnect", "bluetooth", "hamachi", "nordlynx", "tailscale", "tunnel", "vpn", "wireguard", "zerotier"),
)


def lan_addresses() -> list[str]:
    """IPv4 addresses that another device might reach, the likeliest home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):  # ifaddr gives an IPv6 address as a tuple.
                continue
            address = ipaddress.IPv4Address(ip.ip)
            if address.is_loopback or address.is_link_local:
                continue
            is_virtual = _is_virtual(adapter.nice_name) or _is_virtual(ip.nice_name)
            found.append((_unlikeliness(address, is_virtual), ip.ip))
    return [address for _, address in sorted(found)]


def _is_virtual(name: str) -> bool:
    name = name.lower()
    return name.startswith(_VIRTUAL_NAMES) or any(word in name for word in _VIRTUAL_WORDS)


def _unlikeliness(address: ipaddress.IPv4Address, is_virtual: bool) -> tuple[bool, ...]:
    """Reasons to doubt that phones can reach this address, the gravest first. It is a key to sort by."""
    # A laptop is number 1 on a network that it made up itself. On a real one, that is the router.
    is_first = str(address).endswith(".1")
    return is_virtual, not address.is_private, is_first, not str(address).startswith("192.168.")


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
