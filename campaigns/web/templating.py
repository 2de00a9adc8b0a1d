"""What every template can use. Components are the macros in templates/components/."""

from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from campaigns import pictures
from campaigns.accounts import sign_in_links
from campaigns.log.queries import Told, told_of
from campaigns.viewer import Viewer
from campaigns.web.posting import new_key
from rulebook.dice import percent


def url(name: str, *args: object) -> str:
    """Of a page outside any campaign. Those inside one come from `viewer.url`."""
    return reverse(name, args=args)


def query_with(request: HttpRequest, **changes: object) -> str:
    """This page's address, with some values of its query string changed. None takes one out."""
    query = request.GET.copy()
    for name, value in changes.items():
        if value is None:
            query.pop(name, None)
        else:
            query[name] = str(value)
    if not query:
        return request.path
    return f"{request.path}?{query.urlencode()}"


def marks_of_seats_held(request: HttpRequest) -> str:
    return " ".join(member.mark for member in sign_in_links.members(request))


def told_in(message: object, viewer: Viewer | None) -> Told | None:
    """What was done by an action that led to this page. The message holds only the campaign and the event's number."""
    campaign, _, number = str(message).partition(":")
    if viewer and campaign == str(viewer.campaign.pk):
        return told_of(viewer, int(number))
    return None


def as_attributes(values: dict[str, Any]) -> dict[str, Any]:
    """A macro's named arguments, for `xmlattr`. True is an attribute that needs no value, such as `hidden`."""
    return {name.replace("_", "-"): "" if value is True else value for name, value in values.items()}


def ago(moment: datetime) -> str:
    if timezone.now() - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, depth=1)} ago"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


GLOBALS: dict[str, Any] = {
    # What a page has unless its view says otherwise.
    "viewer": None,
    "request": None,
    "is_refresh": False,
    "csrf_cookie": settings.CSRF_COOKIE_NAME,
    "MOST_PICTURE_BYTES": pictures.MOST_BYTES,
    "get_messages": get_messages,
    "marks_of_seats_held": marks_of_seats_held,
    "new_key": new_key,
    "query_with": query_with,
    "static": cache(static),  # Every icon asks for it.
    "told_in": told_in,
    "url": url,
}
FILTERS: dict[str, Any] = {
    "ago": ago,
    "as_attributes": as_attributes,
    "capfirst": defaultfilters.capfirst,
    "date": defaultfilters.date,
    "floatformat": defaultfilters.floatformat,
    "linebreaks": defaultfilters.linebreaks_filter,
    "linebreaksbr": defaultfilters.linebreaksbr,
    "percent": percent,
    "pluralize": defaultfilters.pluralize,
    "signed": signed,
    "slugify": defaultfilters.slugify,
    "truncatechars": defaultfilters.truncatechars,
}
