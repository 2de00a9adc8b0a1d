"""The admin site: a GM's editor for the world data of one campaign at a time."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, path, reverse

from campaigns.admin import visits
from campaigns.admin.addresses import name_campaign
from campaigns.web.posting import new_key

# A GM's account is not managed here, and a row has no page of its own on the site.
UNUSED_PAGES = ("login", "logout", "password_change", "password_change_done", "view_on_site", "autocomplete")


class WorldSite(admin.AdminSite):
    site_title = "World data"
    site_header = "World data"
    index_title = "World data"

    def has_permission(self, request: HttpRequest) -> bool:
        return visits.is_gm(request)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        urls = [url for url in super().get_urls() if getattr(url, "name", "") not in UNUSED_PAGES]
        return [path("login/", _refuse, name="login"), *urls]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if not self.has_permission(request):
                return _refuse(request)
            _enter_named_campaign(request)
            response: HttpResponse = guarded(request, *args, **kwargs)
            name_campaign(response, visits.seat(request).campaign_id)
            return response

        return checked

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        current = visits.seat(request)
        return {
            **super().each_context(request),
            "site_url": reverse("dashboard", args=[current.campaign_id]),
            "campaign": current.campaign,
            "seat_mark": current.mark,
            "form_key": new_key(),
            "other_campaigns": [member.campaign for member in visits.of(request).seats if member != current],
        }


def _refuse(request: HttpRequest) -> HttpResponse:
    raise PermissionDenied("World data is for the GM of a campaign.")


def _enter_named_campaign(request: HttpRequest) -> None:
    """`addresses` puts the campaign's id in every link and form."""
    named = request.POST.get("_campaign") or request.GET.get("campaign")
    if named and not visits.switch(request, named):
        raise Http404
    query: Any = request.GET.copy()
    query.pop("campaign", None)  # A list would take it for a filter.
    request.GET = query


site = WorldSite(name="admin")
