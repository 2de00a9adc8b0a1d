"""What the user is told when a request cannot be answered. None of it needs the database or the disk."""

import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from campaigns.web.outages import Outage, outage
from campaigns.web.posting import is_htmx

AGAIN = "Nothing is half done. Try again: it will not happen twice."
FULL = (
    503,
    "The disk is full",
    f"The computer that runs Prodigy cannot write to its disk. Free some space there. {AGAIN}",
)
AWAY = (503, "The database is not answering", f"It may be restarting, and Prodigy reconnects by itself. {AGAIN}")
TOO_LARGE = (413, "That is too large", "Nothing was changed. Send less at once; the page says how much it takes.")
UNKNOWN_HOST = (
    400,
    "Prodigy does not answer to this name",
    "To reach it by a name or address that is not its machine's own, add that to PRODIGY_HOSTS where it runs.",
)
NOT_UNDERSTOOD = (400, "That request was not understood", "Nothing was changed. Reload the page and try again.")
CRASH = (500, "Something went wrong", "Nothing is half done. See in the log whether it went through, then try again.")


def reply(error: BaseException | None, to_a_script: bool, otherwise: tuple[int, str, str] = CRASH) -> HttpResponse:
    if isinstance(error, RequestDataTooBig | TooManyFieldsSent):
        otherwise = TOO_LARGE
    elif isinstance(error, DisallowedHost):
        otherwise = UNKNOWN_HOST
    status, heading, text = {Outage.DISK_FULL: FULL, Outage.DATABASE_AWAY: AWAY, None: otherwise}[outage(error)]
    if to_a_script:
        return JsonResponse({"errors": {"": [f"{heading}. {text}"]}}, status=status)
    return HttpResponse(render_to_string("errors/fault.html", {"heading": heading, "text": text}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return reply(exception, is_htmx(request), NOT_UNDERSTOOD)


def server_error(request: HttpRequest) -> HttpResponse:
    return reply(sys.exception(), is_htmx(request))
