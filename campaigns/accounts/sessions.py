"""Django's sessions, with a prepared query, and with a cookie that is never cleared."""

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.accounts import cookies
from campaigns.prepared import prepared


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        stored = _session(key) if key.isalnum() else []
        found = next((session for session in stored if session.expire_date > timezone.now()), None)
        if not found:
            self._session_key = None
        return found


class Sessions(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """A browser that has our cookies under other names stays signed in, and its open forms still work."""
        super().process_request(request)
        for secret in cookies.under_other_names(request, cookies.CSRF, settings.CSRF_COOKIE_NAME):
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, secret)
        for key in cookies.under_other_names(request, cookies.SESSION, settings.SESSION_COOKIE_NAME):
            if not _is_known(request.session) and _is_known(session := SessionStore(key)):
                request.session = session

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name = settings.SESSION_COOKIE_NAME
        if name in response.cookies:
            # Signing in gives a browser a new cookie. A live page's request may be under way with the old one, and
            # Django's answer to that would clear the new.
            if not response.cookies[name].value:
                del response.cookies[name]
        elif (key := request.session.session_key) and key != request.COOKIES.get(name):
            _set_cookie(response, key)  # It came under another name, which another site may yet overwrite.
        return response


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
