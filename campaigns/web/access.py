"""Every view declares who may use it, with one of the decorators here."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.accounts import sign_in_links
from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.log.action import Action, Repeated, acting, require_unspent
from campaigns.log.resending import sends_of
from campaigns.models import Calendar, Campaign, HouseRules, Member, User
from campaigns.viewer import Viewer
from campaigns.web import posting, responses
from rulebook.errors import RuleError

View = Callable[..., HttpResponseBase]
Outside = Callable[Concatenate[HttpRequest, User, ...], HttpResponseBase]
Page = Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponseBase]
Write = Callable[Concatenate[HttpRequest, Action, ...], str | None]
"""A view that writes. It returns the page to go to, or None to stay."""
Step = Callable[[Action], str | None]
Prepare = Callable[Concatenate[HttpRequest, Viewer, ...], Step]
"""A view that does its slow work, such as parsing or merging, with no lock held. It returns the step that writes."""

CAMPAIGN_BY_ID = "SELECT * FROM campaigns_campaign WHERE id = %s"
SEATS_HELD = "SELECT * FROM campaigns_member WHERE campaign_id = %s AND NOT removed AND (token = %s OR user_id = %s)"


def public(view: View) -> View:
    return _declared(view, "public")


def signed_in(view: Outside) -> View:
    """For any GM, outside a campaign."""
    return _outside(view, "signed in")


def owner_only(view: Outside) -> View:
    return _outside(view, "owner")


def shared_page(view: Page) -> View:
    """For the table's shared screen as well as its people."""
    return _page(view, "shared")


def member_page(view: Page) -> View:
    return _page(view, "member")


def gm_page(view: Page) -> View:
    return _page(view, "gm")


def gm_upload(view: Page) -> View:
    """A page that also takes a file, and changes nothing."""
    return _page(view, "gm", ["GET", "HEAD", "POST"])


def gm_post(view: Page) -> View:
    """For the one write that cannot be an action: deleting the campaign."""
    return _page(view, "gm", ["POST"])


def member_question(view: Page) -> View:
    """It changes nothing, and is posted only because what it asks is too long for an address."""
    return _page(view, "member", ["POST"])


def member_post(view: Page) -> View:
    """It opens no action. The view opens its own, as an upload does, or writes what only a seat remembers."""

    @wraps(view)
    def unless_read_only(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponseBase:
        _require_own_seat(viewer)
        return view(request, viewer, **kwargs)

    return _page(unless_read_only, "member", ["POST"])


def member_action(view: Write) -> View:
    return _action(_all_under_the_lock(view), "member")


def gm_action(view: Write) -> View:
    return _action(_all_under_the_lock(view), "gm")


def member_prepared_action(view: Prepare) -> View:
    """Rows may change between the view and its step, so the step checks whatever it relies on."""
    return _action(_unless_repeated(view), "member")


def gm_prepared_action(view: Prepare) -> View:
    return _action(_unless_repeated(view), "gm")


def _all_under_the_lock(view: Write) -> Prepare:
    @wraps(view)
    def prepare(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> Step:
        return lambda action: view(request, action, **kwargs)

    return prepare


def _unless_repeated(view: Prepare) -> Prepare:
    """A repeat gets its first answer again, even where its form would no longer be valid."""

    @wraps(view)
    def prepare(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> Step:
        require_unspent(viewer.member, *_key_of(request, viewer))
        return view(request, viewer, **kwargs)

    return prepare


def _key_of(request: HttpRequest, viewer: Viewer) -> tuple[str, str]:
    return sends_of(request, viewer.member).key, posting.key_of(request)[1]


def _declared(view: View, access: str) -> View:
    view.access = access  # type: ignore[attr-defined]
    return view


def _outside(view: Outside, access: str) -> View:
    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not isinstance(request.user, User):
            raise PermissionDenied("Sign in as a GM first, from the front page.")
        if access == "owner" and not request.user.is_owner:
            raise PermissionDenied("That is for the site's owner.")
        return view(request, request.user, **kwargs)

    return _declared(checked, access)


def _page(view: Page, access: str, methods: Sequence[str] = ("GET", "HEAD")) -> View:
    @require_http_methods(methods)
    @wraps(view)
    def checked(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
        response = view(request, _viewer(request, campaign, access), **kwargs)
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return _declared(checked, access)


def _action(view: Prepare, access: str) -> View:
    @require_POST
    @wraps(view)
    def checked(request: HttpRequest, campaign: str, **kwargs: Any) -> HttpResponseBase:
        viewer = _viewer(request, campaign, access)
        _require_own_seat(viewer)
        try:
            step = view(request, viewer, **kwargs)
            with acting(viewer.member, *_key_of(request, viewer)) as action:
                action.event.goto = step(action) or ""
        except Repeated as repeat:
            return responses.done(request, viewer, repeat.event)
        except RuleError as refusal:
            return responses.refused(request, viewer, refusal)
        return responses.done(request, viewer, action.event)

    return _declared(checked, access)


def _require_own_seat(viewer: Viewer) -> None:
    if viewer.read_only:
        raise PermissionDenied("Viewing as a player is read-only.")


def _seat(request: HttpRequest, campaign_id: str) -> Member:
    """This browser's seat in the campaign: the GM's, if it has two. It comes with the campaign's tokens."""
    token = sign_in_links.seats(request).get(campaign_id, "")
    # In SQL, because every request begins with these, and a queryset takes longer to build than to run.
    campaigns = list(Campaign.with_unlisted.raw(CAMPAIGN_BY_ID, [int(campaign_id)]))
    seats = list(Member.objects.raw(SEATS_HELD, [int(campaign_id), token, request.user.pk]))
    if not (campaigns and seats):
        raise Http404
    seat = max(seats, key=lambda seat: seat.is_gm)
    seat.campaign = campaigns[0]
    return seat


@cached(rows(HouseRules, Calendar), shared=True)
def _rules_and_calendar(viewer: Viewer) -> tuple[HouseRules, Calendar]:
    """Nearly every page needs them, and reading their many columns with the seat doubled a refresh's time."""
    try:
        return HouseRules.objects.get(campaign=viewer.campaign), Calendar.objects.get(campaign=viewer.campaign)
    except ObjectDoesNotExist:  # The campaign has just been deleted.
        raise Http404 from None


def _viewer(request: HttpRequest, campaign: str, access: str) -> Viewer:
    """The lookup also authorises: a campaign where this browser has no seat does not exist."""
    campaign_id, _, as_member = campaign.partition("/as/")
    seat = _seat(request, campaign_id)
    viewer = Viewer(seat.campaign, seat)
    seat.campaign.rules, seat.campaign.calendar = _rules_and_calendar(viewer)
    if as_member:
        if not seat.is_gm:
            raise Http404
        player = get_object_or_404(seat.campaign.members.players(), pk=as_member)
        viewer = viewer.watching(player)
    if viewer.member.is_screen and access != "shared":
        raise PermissionDenied("This is the table's shared screen, which only shows the table.")
    if access == "gm" and not viewer.is_gm:
        raise PermissionDenied("That is for the GM.")
    return viewer
