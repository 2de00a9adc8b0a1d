"""Static files with a hash in their names, so that browsers may keep them, and with no step that collects them first.

WhiteNoise serves each file under its plain name, and GZipMiddleware compresses it.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.http.response import HttpResponseBase

HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
FOR_A_YEAR = "max-age=31536000, public, immutable"

Responder = Callable[[HttpRequest], HttpResponseBase]


@cache
def hashed(name: str) -> str:
    """`js/live.js` becomes `js/live.0123456789ab.js`. A name that is no file's stays as it is."""
    found = finders.find(name)
    if not found or not Path(found).is_file():
        return name
    file = Path(found)
    digest = hashlib.sha256(file.read_bytes()).hexdigest()[:12]
    return f"{name.removesuffix(file.suffix)}.{digest}{file.suffix}"


class HashedNames(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{self.base_url}{hashed(name or '')}"


def accept_hashed_names(get_response: Responder) -> Responder:
    """Middleware, listed before WhiteNoise's."""
    prefix = str(settings.STATIC_URL)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(prefix):
            return get_response(request)
        asked_for = request.path_info.removeprefix(prefix)
        name = HASH.sub("", asked_for)
        request.path_info = prefix + name
        response = get_response(request)
        # A page from before an upgrade asks for an old hash. It gets today's file, which must not be kept as that.
        if response.status_code in (200, 206, 304) and asked_for == hashed(name):
            response["Cache-Control"] = FOR_A_YEAR
        return response

    return middleware
