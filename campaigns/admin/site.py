"""The admin site: a GM's editor for the world data of one campaign at a time."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, reverse

from campaigns.admin.addresses import name_campaign
from campaigns.models import Member, User
from campaigns.text.alphabet import NameOrder

CURRENT = "admin_campaign"


def seats(request: HttpRequest) -> list[Member]:
    """This GM's seat in each campaign that they run."""
    if not isinstance(request.user, User):
        return []
    if not hasattr(request, "gm_seats"):
        found = Member.objects.filter(user=request.user, removed=False).order_by(NameOrder("campaign__name"), "pk")
        request.gm_seats = list(found.select_related("campaign__rules", "campaign__calendar"))  # type: ignore[attr-defined]
    return request.gm_seats  # type: ignore[attr-defined, no-any-return]


def seat(request: HttpRequest) -> Member:
    """The seat in the campaign being edited: the one that the request names, or else the last that any did."""
    wanted = str(request.session.get(CURRENT))
    return next((member for member in seats(request) if str(member.campaign_id) == wanted), seats(request)[0])


def switch(request: HttpRequest, campaign_id: object) -> bool:
    """False if this GM runs no such campaign."""
    for member in seats(request):
        if str(member.campaign_id) == str(campaign_id):
            if request.session.get(CURRENT) != member.campaign_id:
                request.session[CURRENT] = member.campaign_id
            return True
    return False


class WorldSite(admin.AdminSite):
    site_title = site_header = "World data"
    index_title = "World data"

    def has_permission(self, request: HttpRequest) -> bool:
        return bool(seats(request))

    def get_urls(self) -> list[URLResolver | URLPattern]:
        # A GM's account is not managed here, and a row has no page of its own on the site.
        unused = ("password_change", "password_change_done", "view_on_site", "logout", "autocomplete")
        return [url for url in super().get_urls() if getattr(url, "name", "") not in unused]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not self.has_permission(request):
                return self.login(request)
            named = request.POST.get("_campaign") or request.GET.get("campaign")
            if named and not switch(request, named):
                raise Http404
            request.GET = request.GET.copy()  # type: ignore[assignment]
            request.GET.pop("campaign", None)  # type: ignore[misc]  # A list would take it for a filter.
            response: HttpResponse = guarded(request, *args, **kwargs)
            name_campaign(response, seat(request).campaign_id)
            return response

        return checked

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        raise PermissionDenied("World data is for the GM of a campaign.")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        current = seat(request)
        return {
            **super().each_context(request),
            "site_url": reverse("dashboard", args=[current.campaign_id]),
            "campaign": current.campaign,
            "seat_mark": current.mark,
            "other_campaigns": [member.campaign for member in seats(request) if member != current],
        }


site = WorldSite(name="admin")
