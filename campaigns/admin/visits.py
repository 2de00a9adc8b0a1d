"""What the admin site knows about one request. Django hands its hooks the request alone, so they look it up here."""

from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from django.http import HttpRequest

from campaigns.log.action import Action
from campaigns.models import Campaign, Member, User
from campaigns.text.alphabet import NameOrder

CURRENT = "admin_campaign"
"""Where the session holds the id of the campaign being edited."""


@dataclass
class Edit:
    """A POST, while its action is open."""

    action: Action
    held_messages: list[Callable[[], None]] = field(default_factory=list)
    """Each sends one of Django's messages."""


@dataclass
class Visit:
    seats: list[Member]
    """This GM's seat in each campaign that they run."""
    edit: Edit | None = None
    refusal: str = ""
    """Why the form that was sent could not be saved, once that has been tried."""


_visits: WeakKeyDictionary[HttpRequest, Visit] = WeakKeyDictionary()


def of(request: HttpRequest) -> Visit:
    if request not in _visits:
        _visits[request] = Visit(seats=_load_seats(request))
    return _visits[request]


def _load_seats(request: HttpRequest) -> list[Member]:
    if not isinstance(request.user, User):
        return []
    seats = Member.objects.filter(user=request.user, removed=False).order_by(NameOrder("campaign__name"), "pk")
    return list(seats.select_related("campaign__rules", "campaign__calendar"))


def is_gm(request: HttpRequest) -> bool:
    return bool(of(request).seats)


def seat(request: HttpRequest) -> Member:
    """The seat in the campaign being edited: the one that the request names, or else the last that any did."""
    return _seat_in(request, request.session.get(CURRENT)) or of(request).seats[0]


def campaign(request: HttpRequest) -> Campaign:
    return seat(request).campaign


def action(request: HttpRequest) -> Action:
    """For the hooks that save and delete, which always run inside one."""
    edit = of(request).edit
    assert edit is not None
    return edit.action


def switch(request: HttpRequest, campaign_id: object) -> bool:
    """Edit this campaign from now on. False if this GM runs no such campaign."""
    member = _seat_in(request, campaign_id)
    if not member:
        return False
    if request.session.get(CURRENT) != member.campaign_id:
        request.session[CURRENT] = member.campaign_id
    return True


def _seat_in(request: HttpRequest, campaign_id: object) -> Member | None:
    for member in of(request).seats:
        if str(member.campaign_id) == str(campaign_id):
            return member
    return None
