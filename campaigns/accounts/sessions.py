"""Django's database sessions, and two pieces of middleware that go either side of Django's own."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.accounts import cookies

Responder = Callable[[HttpRequest], HttpResponse]


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        if session_key and not session_key.isalnum():  # It is none of ours, and PostgreSQL cannot look for a NUL.
            session_key = None
        super().__init__(session_key)

    def load(self) -> dict[str, Any]:
        """In SQL, because every request begins with this, and a queryset takes longer to build than to run."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s",
                [self.session_key, timezone.now()],
            )
            row = cursor.fetchone()
        if not row:
            return super().load()  # Django finds none either, and forgets the key.
        return self.decode(row[0])


def never_clear_cookie(get_response: Responder) -> Responder:
    """Middleware, listed before Django's.

    Signing in gives a browser a new cookie. A live page's request may be under way with the old one, and Django's
    answer to that would clear the new.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        cookie = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if cookie is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response

    return middleware


def accept_older_cookies(get_response: Responder) -> Responder:
    """Middleware, listed after Django's.

    A browser that has our cookies under other names stays signed in, and its open forms still work.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        for secret in cookies.under_other_names(request, cookies.CSRF, settings.CSRF_COOKIE_NAME):
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, secret)
        older_session = _session_under_other_name(request)
        if older_session is None:
            return get_response(request)
        request.session = older_session
        response = get_response(request)
        if older_session.session_key:  # Another site may yet overwrite the other name.
            _set_cookie(response, older_session.session_key)
        return response

    return middleware


def _session_under_other_name(request: HttpRequest) -> SessionStore | None:
    """None if the cookie under our own name works."""
    keys = cookies.under_other_names(request, cookies.SESSION, settings.SESSION_COOKIE_NAME)
    if not keys or _is_known(request.session):
        return None
    for key in keys:
        session = SessionStore(key)
        if _is_known(session):
            return session
    return None


def _is_known(session: SessionBase) -> bool:
    return bool(session.keys())


def _set_cookie(response: HttpResponse, key: str) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
