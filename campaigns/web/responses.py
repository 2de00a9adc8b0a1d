"""What views send back: a page, the reply to an action, or a refusal."""

import copy
import json
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import resolve
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaigns.live import regions
from campaigns.log.queries import told_of
from campaigns.models import Event
from campaigns.viewer import Viewer
from campaigns.web.posting import Invalid, is_htmx, with_tokens_and_keys
from rulebook.errors import RuleError

OPEN_PAGE = "X-Open-Page"
VERSION = "X-Campaign-Version"


def page(request: HttpRequest, viewer: Viewer, template: str, **context: Any) -> HttpResponse:
    """Render a page of a campaign. One that extends `frame` is a panel when a script asks, and a whole page if not."""
    is_panel = is_htmx(request) and OPEN_PAGE not in request.headers
    frame = "layouts/panel.html" if is_panel else "layouts/panel_page.html"
    context |= {"viewer": viewer, "frame": frame}
    if regions.is_refresh(request):
        response = _changed_regions(request, viewer, template, context)
    else:
        response = _html(request, template, context)
    patch_vary_headers(response, ["HX-Request", regions.HELD])
    return response


def done(request: HttpRequest, viewer: Viewer, event: Event) -> HttpResponse:
    """The reply to an action: a notice of what it did, or the way to another page, which then shows the notice."""
    if event.goto or not is_htmx(request):
        messages.success(request, f"{viewer.campaign.pk}:{event.number}", extra_tags="event")
        return leave_for(request, event.goto or _back(request, viewer))
    notice = _html(request, "campaigns/told.html", {"viewer": viewer, "told": told_of(viewer, event.number)})
    if not regions.is_refresh(request):
        return trigger_client_event(notice, "changed")
    return JsonResponse({"toast": notice.text, "page": _open_page(request, viewer)})


def refused(request: HttpRequest, viewer: Viewer | None, refusal: RuleError) -> HttpResponse:
    """The form stays as it was typed; the page's script puts each message beside its field."""
    errors = refusal.errors if isinstance(refusal, Invalid) else {refusal.field: [refusal.message]}
    if is_htmx(request):
        return JsonResponse({"errors": errors}, status=422)
    return _html(request, "errors/refused.html", {"viewer": viewer, "errors": errors}, status=422)


def leave_for(request: HttpRequest, url: str) -> HttpResponse:
    if is_htmx(request):
        return HttpResponseClientRedirect(url)
    return redirect(url)


def stay(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The reply to a post that has nothing to tell. The page's script refreshes it."""
    if is_htmx(request):
        return HttpResponse()
    return redirect(_back(request, viewer))


def _html(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    html = render_to_string(template, context, request).replace(regions.EDGE, "")
    return HttpResponse(with_tokens_and_keys(html, request), status=status)


def _changed_regions(request: HttpRequest, viewer: Viewer, template: str, context: dict[str, Any]) -> HttpResponse:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        get_token(request)  # This sets the cookie, from which the script takes the token.
    update = regions.update_for(request, render_to_string(template, context | {"is_refresh": True}, request))
    response = JsonResponse(update) if update else HttpResponse(status=204)
    response[VERSION] = viewer.campaign.version
    return response


def _open_page(request: HttpRequest, viewer: Viewer) -> dict[str, Any] | None:
    """What the page that sent an action would be told if it refreshed now. With None, it has to ask for itself."""
    address = request.headers.get(OPEN_PAGE, "")
    if not address.startswith(viewer.url("dashboard")):
        return None
    parts = urlsplit(address)
    refresh = copy.copy(request)
    refresh.method, refresh.path, refresh.path_info = "GET", parts.path, parts.path
    refresh.GET = QueryDict(parts.query)
    try:
        refresh.resolver_match = match = resolve(parts.path)
        response = match.func(refresh, **match.kwargs)
    except (Http404, PermissionDenied):
        return None
    if VERSION not in response:
        return None
    return {"version": int(response[VERSION]), "update": json.loads(response.content or "null")}


def _back(request: HttpRequest, viewer: Viewer) -> str:
    referrer = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(referrer, {request.get_host()}):
        return referrer
    return viewer.url("dashboard")
