"""Outside any campaign: the list of them, and starting or importing one."""

from collections import Counter

from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import links, replies
from campaigns.access import public, signed_in
from campaigns.alphabet import fold, name_order
from campaigns.forms import NameForm
from campaigns.models import Event, Member, Site, User
from campaigns.viewer import Viewer
from play.actions.founding import bring_in, found
from play.archive import deleted, reading
from play.forms.campaigns import ImportForm
from rulebook.errors import RuleError


def _seats(request: HttpRequest) -> list[Member]:
    """One in each campaign: the GM's, where this browser has two."""
    latest = Event.objects.filter(campaign=OuterRef("campaign")).order_by("-number").values("at")[:1]
    found = links.members(request).select_related("campaign__calendar").annotate(last_played=Subquery(latest))
    ordered = sorted(found, key=lambda seat: (name_order(seat.campaign.name), seat.campaign_id, seat.is_gm))
    return list({seat.campaign_id: seat for seat in ordered}.values())


def _enter(request: HttpRequest, seat: Member) -> HttpResponse:
    return replies.leave_for(request, reverse("tv" if seat.is_screen else "table", args=[seat.campaign_id]))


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
        return replies.refused(request, None, replies.Invalid(form))
    return _enter(request, found(user, form.cleaned_data["name"], replies.key_of(request)[0]))


@signed_in
def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    form = ImportForm(replies.sent(request), request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data
        try:
            reading.require_small(data["file"].size)
            archive = reading.read(data["file"].read())
            seat = bring_in(user, archive, replies.key_of(request)[0], data["name"], data["world_only"])
            return redirect("table", seat.campaign_id)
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
        return _enter(request, bring_in(user, reading.read(chosen.path.read_bytes()), replies.key_of(request)[0]))
    except RuleError as refusal:
        return replies.refused(request, None, refusal)
