"""What the user is told when a request cannot be answered. None of it needs the database or the disk."""

import sys
from dataclasses import dataclass

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from campaigns.web.outages import Outage, outage
from campaigns.web.posting import is_htmx


@dataclass(frozen=True, kw_only=True)
class Fault:
    status: int
    heading: str
    text: str


AGAIN = "Nothing is half done. Try again: it will not happen twice."
DISK_FULL = Fault(
    status=503,
    heading="The disk is full",
    text=f"The computer that runs Prodigy cannot write to its disk. Free some space there. {AGAIN}",
)
DATABASE_AWAY = Fault(
    status=503,
    heading="The database is not answering",
    text=f"It may be restarting, and Prodigy reconnects by itself. {AGAIN}",
)
TOO_LARGE = Fault(
    status=413,
    heading="That is too large",
    text="Nothing was changed. Send less at once; the page says how much it takes.",
)
UNKNOWN_HOST = Fault(
    status=400,
    heading="Prodigy does not answer to this name",
    text="To reach it by a name or address that is not its machine's own, add that to PRODIGY_HOSTS where it runs.",
)
NOT_UNDERSTOOD = Fault(
    status=400,
    heading="That request was not understood",
    text="Nothing was changed. Reload the page and try again.",
)
CRASH = Fault(
    status=500,
    heading="Something went wrong",
    text="Nothing is half done. See in the log whether it went through, then try again.",
)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return reply(exception, is_htmx(request), otherwise=NOT_UNDERSTOOD)


def server_error(request: HttpRequest) -> HttpResponse:
    return reply(sys.exception(), is_htmx(request))


def reply(error: BaseException | None, to_a_script: bool, otherwise: Fault = CRASH) -> HttpResponse:
    fault = _known_fault(error) or otherwise
    if to_a_script:
        return JsonResponse({"errors": {"": [f"{fault.heading}. {fault.text}"]}}, status=fault.status)
    page = render_to_string("errors/fault.html", {"heading": fault.heading, "text": fault.text})
    return HttpResponse(page, status=fault.status)


def _known_fault(error: BaseException | None) -> Fault | None:
    match outage(error):
        case Outage.DISK_FULL:
            return DISK_FULL
        case Outage.DATABASE_AWAY:
            return DATABASE_AWAY
    if isinstance(error, RequestDataTooBig | TooManyFieldsSent):
        return TOO_LARGE
    if isinstance(error, DisallowedHost):
        return UNKNOWN_HOST
    return None
