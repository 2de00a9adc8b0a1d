"""Outside any campaign: the list of them, and starting or importing one."""

from collections import Counter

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
from rulebook.errors import RuleError
from transfer.actions.campaigns import create_campaign, import_campaign
from transfer.campaign_file import deleted, reading
from transfer.forms import ImportForm


def _seats(request: HttpRequest) -> list[Member]:
    """One in each campaign: the GM's, where this browser has two."""
    latest = Event.objects.filter(campaign=OuterRef("campaign")).order_by("-number").values("at")[:1]
    found = sign_in_links.members(request).select_related("campaign__calendar").annotate(last_played=Subquery(latest))
    ordered = sorted(found, key=lambda seat: (name_order(seat.campaign.name), seat.campaign_id, seat.is_gm))
    return list({seat.campaign_id: seat for seat in ordered}.values())


def _enter(request: HttpRequest, seat: Member) -> HttpResponse:
    return responses.leave_for(request, reverse("tv" if seat.is_screen else "dashboard", args=[seat.campaign_id]))


@public
def home(request: HttpRequest) -> HttpResponse:
    seats = _seats(request)
    return _enter(request, seats[0]) if len(seats) == 1 else _listing(request, seats)


@public
def campaigns(request: HttpRequest) -> HttpResponse:
    return _listing(request, _seats(request))


def _listing(request: HttpRequest, seats: list[Member]) -> HttpResponse:
    gone = deleted.kept_for(request.user) if isinstance(request.user, User) else []
    names = Counter(fold(seat.campaign.name) for seat in seats)
    rows = [
        {
            "seat": seat,
            "date": Viewer(seat.campaign, seat).date(),
            "has_namesake": names[fold(seat.campaign.name)] > 1,
        }
        for seat in seats
    ]
    context = {"rows": rows, "deleted": gone, "takes_sign_ups": Site.takes_sign_ups()}
    return render(request, "play/campaigns.html", context)


@require_POST
@signed_in
def create(request: HttpRequest, user: User) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        return responses.refused(request, None, posting.Invalid(form))
    return _enter(request, create_campaign(user, form.cleaned_data["name"], posting.key_of(request)[0]))


@signed_in
def import_file(request: HttpRequest, user: User) -> HttpResponse:
    form = ImportForm(posting.sent(request), request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data
        try:
            reading.require_small(data["file"].size)
            archive = reading.read(data["file"].read())
            seat = import_campaign(user, archive, posting.key_of(request)[0], data["name"], data["world_only"])
            return redirect("dashboard", seat.campaign_id)
        except RuleError as refusal:
            form.add_error("file", f"{refusal.message} Nothing was imported.")
    return render(request, "play/import_campaign.html", {"form": form}, status=422 if form.errors else 200)


@require_POST
@signed_in
def bring_back(request: HttpRequest, user: User) -> HttpResponse:
    chosen = next((one for one in deleted.kept_for(user) if one.path.name == request.POST.get("file")), None)
    if not chosen:
        raise Http404
    try:
        return _enter(
            request, import_campaign(user, reading.read(chosen.path.read_bytes()), posting.key_of(request)[0])
        )
    except RuleError as refusal:
        return responses.refused(request, None, refusal)
