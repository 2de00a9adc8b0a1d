"""Outside any campaign: the list of them, and starting or importing one."""

from collections import Counter
from dataclasses import dataclass

from django.contrib import messages
from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.accounts import sign_in_links
from campaigns.forms import NameForm
from campaigns.models import Event, Member, Site, User
from campaigns.text.alphabet import fold, name_order
from campaigns.viewer import Viewer
from campaigns.web import posting, responses
from campaigns.web.access import public, signed_in
from rulebook.calendar import Date
from rulebook.errors import RuleError
from transfer.actions.campaigns import bring_back_campaign, create_campaign, import_campaign, note_on_missing_pictures
from transfer.campaign_file import deleted, reading
from transfer.forms import BringBackForm, ImportCampaignForm


@dataclass(frozen=True)
class ListedCampaign:
    seat: Member
    """Annotated with `last_played`."""
    url: str
    date: Date
    has_namesake: bool


@public
def home(request: HttpRequest) -> HttpResponse:
    seats = _seats(request)
    if len(seats) == 1:
        return _enter(request, seats[0])
    return _list_page(request, seats)


@public
def campaigns(request: HttpRequest) -> HttpResponse:
    return _list_page(request, _seats(request))


@require_POST
@signed_in
def create(request: HttpRequest, user: User) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        return responses.refused(request, None, posting.Invalid(form))
    key, _ = posting.key_of(request)
    return _enter(request, create_campaign(user, form.cleaned_data["name"], key))


@signed_in
def import_file(request: HttpRequest, user: User) -> HttpResponse:
    form = ImportCampaignForm(posting.sent(request), request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data
        key, _ = posting.key_of(request)
        try:
            with reading.opened(data["file"]) as campaign_file:
                seat = import_campaign(user, campaign_file, key, name=data["name"], world_only=data["world_only"])
            if note := note_on_missing_pictures(campaign_file, data["world_only"]):
                messages.warning(request, note)
            return redirect("dashboard", seat.campaign_id)
        except RuleError as refusal:
            form.add_error("file", f"{refusal.message} Nothing was imported.")
    response = render(request, "transfer/import_campaign.html", {"form": form})
    if form.errors:
        response.status_code = 422
    return response


@require_POST
@signed_in
def bring_back(request: HttpRequest, user: User) -> HttpResponse:
    form = posting.valid(BringBackForm(request.POST))
    export = deleted.find(user, form.cleaned_data["file"])
    if not export:
        raise Http404
    key, _ = posting.key_of(request)
    try:
        seat = bring_back_campaign(user, export, key)
    except RuleError as refusal:
        return responses.refused(request, None, refusal)
    return _enter(request, seat)


def _seats(request: HttpRequest) -> list[Member]:
    """This browser's seat in each campaign, by the campaigns' names. Where it has two, the GM's is taken."""
    latest = Event.objects.filter(campaign=OuterRef("campaign")).order_by("-number").values("at")[:1]
    held = sign_in_links.members(request).select_related("campaign__calendar").annotate(last_played=Subquery(latest))
    by_campaign: dict[int, Member] = {}
    for seat in held:
        if seat.is_gm or seat.campaign_id not in by_campaign:
            by_campaign[seat.campaign_id] = seat
    return sorted(by_campaign.values(), key=lambda seat: (name_order(seat.campaign.name), seat.campaign_id))


def _first_page(seat: Member) -> str:
    if seat.is_screen:
        return reverse("tv", args=[seat.campaign_id])
    return reverse("dashboard", args=[seat.campaign_id])


def _enter(request: HttpRequest, seat: Member) -> HttpResponse:
    return responses.leave_for(request, _first_page(seat))


def _list_page(request: HttpRequest, seats: list[Member]) -> HttpResponse:
    names = Counter(fold(seat.campaign.name) for seat in seats)
    rows = [
        ListedCampaign(
            seat=seat,
            url=_first_page(seat),
            date=Viewer(seat.campaign, seat).date(),
            has_namesake=names[fold(seat.campaign.name)] > 1,
        )
        for seat in seats
    ]
    exports = []
    if isinstance(request.user, User):
        exports = deleted.kept_for(request.user)
    context = {"rows": rows, "deleted": exports, "takes_sign_ups": Site.takes_sign_ups()}
    return render(request, "transfer/campaign_list.html", context)
