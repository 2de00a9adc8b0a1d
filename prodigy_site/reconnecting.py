"""Replaces a thread's connection to PostgreSQL if the database has restarted since the thread's last request.

Django's CONN_HEALTH_CHECKS does this with an extra query in every request. Here, reading the session is the check.
"""

from collections.abc import Callable

from django.core.exceptions import MiddlewareNotUsed
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

Responder = Callable[[HttpRequest], HttpResponse]


def replace_lost_connection(get_response: Responder) -> Responder:
    """Middleware, listed straight after Django's for sessions."""
    if connection.vendor != "postgresql":
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            _make_first_query(request)
        except Error:
            connection.close()  # The next query connects again, and fails if the database is still away.
        return get_response(request)

    return middleware


def _make_first_query(request: HttpRequest) -> None:
    if request.session.session_key:
        request.session.keys()
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
