"""Sign-in links, and the seats that a browser holds once it has opened one."""

import hashlib

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.models import Campaign, Member, User
from campaigns.models.campaign import new_token


def owner() -> User:
    """The GM who runs this copy of the site."""
    user, _ = User.objects.get_or_create(is_owner=True, defaults={"username": "gm", "password": "!"})
    return user


def new_gm_link(user: User) -> str:
    """A new token for the GM's link, which ends the one before. Only its digest is stored."""
    token = new_token()
    User.objects.filter(pk=user.pk).update(link_digest=_digest(token))
    return token


def gm_with_link(token: str) -> User | None:
    return User.objects.filter(link_digest=_digest(token), is_active=True).first()


def seat_with_link(token: str) -> Member | None:
    """A player's or a shared screen's. A GM's seat has no link."""
    return Member.objects.filter(token=token, user=None, removed=False).first()


def seat_as_gm(request: HttpRequest, campaign: Campaign) -> Member | None:
    if not isinstance(request.user, User):
        return None
    return campaign.members.gms().filter(user=request.user).first()


def is_player_in(request: HttpRequest, campaign: Campaign) -> bool:
    return campaign.members.players().filter(token__in=seats(request).values()).exists()


def take_seat(request: HttpRequest, member: Member) -> None:
    """The session holds the link's token, so that replacing the token ends every session made from it."""
    request.session.cycle_key()
    request.session["seats"] = {**seats(request), str(member.campaign_id): member.token}


def seats(request: HttpRequest) -> dict[str, str]:
    """This browser's tokens, by campaign id."""
    return dict(request.session.get("seats", {}))


def members(request: HttpRequest) -> QuerySet[Member]:
    """Every seat that this browser holds, by a link or by its GM's account."""
    held = Q(token__in=seats(request).values())
    if isinstance(request.user, User):
        held |= Q(user=request.user)
    return Member.objects.filter(held, removed=False)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
