"""Django's sessions, with a prepared query, and with a cookie that is never cleared."""

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaigns.prepared import prepared


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        found = next((one for one in _session(key * key.isalnum()) if one.expire_date > timezone.now()), None)
        if not found:
            self._session_key = None
        return found


class Sessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Signing in gives a browser a new cookie. A live page's request may be under way with the old one, and
        Django's answer to that would clear the new."""
        response = super().process_response(request, response)
        if (cookie := response.cookies.get(settings.SESSION_COOKIE_NAME)) is not None and not cookie.value:
            del response.cookies[settings.SESSION_COOKIE_NAME]
        return response
