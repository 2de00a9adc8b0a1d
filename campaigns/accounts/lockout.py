"""Who has to wait after wrong passwords. django-axes counts them, and asks here what to count by."""

import ipaddress

from axes.models import AccessAttempt, AccessLog
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from campaigns.models import User

GUESSING_ADDRESSES = 5
ADDRESSES_REMEMBERED = 20


def client_address(request: HttpRequest) -> str | None:
    """Who is asking. Behind the proxy that is the address which it added last; any before it could be made up."""
    text = request.META.get("REMOTE_ADDR", "")
    if settings.PRODIGY_HTTPS:
        text = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip() or text
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One household has a whole /64 of IPv6 addresses, and its devices move about in it.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False).network_address)


def counted_by(request: HttpRequest, credentials: dict[str, str] | None) -> list[str]:
    """An address answers for its own guesses. A name guessed at from many is also closed to addresses new to it."""
    name = (credentials or {}).get("username", "")
    guesses = AccessAttempt.objects.filter(username=name, attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME)
    if guesses.values("ip_address").distinct().count() < GUESSING_ADDRESSES:
        return ["ip_address"]
    if AccessLog.objects.filter(username=name, ip_address=client_address(request)).exists():
        return ["ip_address"]
    return ["ip_address", "username"]


def remember_address(request: HttpRequest, user: User) -> None:
    """As one of the GM's own. axes' own record of a sign-in is off, since it would hold the GM's link."""
    known = AccessLog.objects.filter(username=user.username)
    address = client_address(request)
    known.filter(ip_address=address).delete()
    AccessLog.objects.create(username=user.username, ip_address=address)
    known.exclude(pk__in=known.order_by("-pk")[:ADDRESSES_REMEMBERED]).delete()
