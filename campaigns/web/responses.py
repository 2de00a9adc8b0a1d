"""What views send back: a page, the reply to an action, or a refusal."""

import hashlib
import json
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaigns.models import Event, Line
from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from rulebook.errors import RuleError

Form = TypeVar("Form", bound=forms.BaseForm)
TOAST_LINES = 4


class Invalid(RuleError):
    """A form did not validate."""

    def __init__(self, form: forms.BaseForm) -> None:
        self.errors = {
            form.add_prefix(name) if name in form.fields else "": [str(error) for error in errors]
            for name, errors in form.errors.items()
        }
        super().__init__(" ".join(error for errors in self.errors.values() for error in errors))


def valid(form: Form) -> Form:
    if not form.is_valid():
        raise Invalid(form)
    return form


def scripted(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def sent(request: HttpRequest) -> QueryDict | None:
    """The data for a form that is shown and taken at the same address."""
    return request.POST if request.method == "POST" else None


def leave_for(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if scripted(request) else redirect(url)


def key_of(request: HttpRequest) -> tuple[str, str]:
    """The form's key, and a fingerprint of what was sent with it."""
    sent = sorted(pair for pair in request.POST.lists() if pair[0] not in ("csrfmiddlewaretoken", "key"))
    key = request.POST.get("key", "")
    return key and _digest(key), _digest([request.path, sent])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def page(request: HttpRequest, viewer: Viewer, template: str, **context: Any) -> HttpResponse:
    """Render a page of a campaign. One that extends `frame` is a panel when a script asks, and a whole page if not."""
    frame = "panel.html" if scripted(request) else "panel_page.html"
    response = render(request, template, {"viewer": viewer, "frame": frame, **context})
    patch_vary_headers(response, ["HX-Request"])
    return response


def done(request: HttpRequest, viewer: Viewer, event: Event) -> HttpResponse:
    """A toast and a trigger. The page refreshes itself, so no action needs to know which page it was sent from."""
    if scripted(request) and not event.goto:
        return trigger_client_event(render(request, "toast.html", toast(viewer, event.number)), "changed")
    messages.success(request, f"{viewer.campaign.pk}:{event.number}", extra_tags="event")
    return leave_for(request, event.goto or _back(request, viewer))


def toast(viewer: Viewer, number: int) -> dict[str, Any]:
    shown = _told(viewer, number)
    return {"viewer": viewer, "lines": shown[:TOAST_LINES], "more": len(shown) > TOAST_LINES}


@prepared
def _told(viewer: Viewer, number: int) -> QuerySet[Line]:
    lines = Line.objects.seen_by(viewer.member).filter(event__campaign=viewer.campaign, event__number=number)
    return lines.select_related("event").order_by("pk")[: TOAST_LINES + 1]


def refused(request: HttpRequest, viewer: Viewer | None, refusal: RuleError) -> HttpResponse:
    """The form stays as it was typed; the page's script puts each message beside its field."""
    errors = refusal.errors if isinstance(refusal, Invalid) else {refusal.field: [refusal.message]}
    if scripted(request):
        return JsonResponse({"errors": errors}, status=422)
    return render(request, "refused.html", {"viewer": viewer, "errors": errors}, status=422)


def _back(request: HttpRequest, viewer: Viewer) -> str:
    referrer = request.headers.get("Referer", "")
    return referrer if url_has_allowed_host_and_scheme(referrer, {request.get_host()}) else viewer.url("dashboard")
