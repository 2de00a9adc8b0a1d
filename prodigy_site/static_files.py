"""Static files with a hash in their names, so that browsers may keep them, and with no step that collects them first.

WhiteNoise serves each file under its plain name, bundles are served from here, and GZipMiddleware compresses both.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from prodigy_site import bundles

HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")
FOR_A_YEAR = "max-age=31536000, public, immutable"
NOT_KEPT = "max-age=0, public"
FILE_IN_A_STYLE = re.compile(r"(?<=url\(/static/)[^)]+")
CONTENT_TYPES = {".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8"}

Responder = Callable[[HttpRequest], HttpResponseBase]


@cache
def bundle(name: str) -> bytes:
    """The fonts and pictures that it names get their hashes too."""
    return FILE_IN_A_STYLE.sub(lambda file: hashed(file[0]), bundles.joined(name)).encode()


@cache
def hashed(name: str) -> str:
    """`site.js` becomes `site.0123456789ab.js`. A name that is no file's stays as it is."""
    if name in bundles.SOURCES:
        content = bundle(name)
    elif (found := finders.find(name)) and Path(found).is_file():
        content = Path(found).read_bytes()
    else:
        return name
    stem, _, extension = name.rpartition(".")
    return f"{stem}.{hashlib.sha256(content).hexdigest()[:12]}.{extension}"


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
        if name in bundles.SOURCES:
            response: HttpResponseBase = HttpResponse(bundle(name), content_type=CONTENT_TYPES[Path(name).suffix])
            response["Cache-Control"] = NOT_KEPT
        else:
            response = get_response(request)
        # A page from before an upgrade asks for an old hash. It gets today's file, which must not be kept as that.
        if response.status_code in (200, 206, 304) and asked_for == hashed(name):
            response["Cache-Control"] = FOR_A_YEAR
        return response

    return middleware
