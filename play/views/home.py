"""Outside any campaign: the list of them, and starting one."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import links, replies
from campaigns.access import public, signed_in
from campaigns.forms import NameForm
from campaigns.models import Campaign, User
from play.actions.founding import found


def _seated_at(request: HttpRequest) -> list[Campaign]:
    campaigns = Campaign.objects.filter(members__token__in=links.seats(request).values(), members__removed=False)
    if isinstance(request.user, User):
        campaigns |= Campaign.objects.run_by(request.user)
    return list(campaigns.distinct())


@public
def home(request: HttpRequest) -> HttpResponse:
    seated = _seated_at(request)
    if len(seated) == 1:
        return redirect("table", seated[0].pk)
    return render(request, "play/campaigns.html", {"campaigns": seated})


@public
def campaigns(request: HttpRequest) -> HttpResponse:
    return render(request, "play/campaigns.html", {"campaigns": _seated_at(request)})


@signed_in
def create(request: HttpRequest, user: User) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    form = NameForm(request.POST)
    if not form.is_valid():
        return replies.refused(request, None, replies.Invalid(form))
    key, _ = replies.key_of(request)
    url = reverse("table", args=[found(user, form.cleaned_data["name"], key).campaign_id])
    return HttpResponseClientRedirect(url) if replies.scripted(request) else redirect(url)
