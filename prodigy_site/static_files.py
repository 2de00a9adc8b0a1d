"""Static files with a hash in their names, compressed and cached, and with no step that collects them first."""

import gzip
import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+$)")


@cache
def hashed(name: str) -> str:
    if not (found := finders.find(name)) or not (file := Path(found)).is_file():
        return name
    return f"{name.removesuffix(file.suffix)}.{hashlib.sha256(file.read_bytes()).hexdigest()[:12]}{file.suffix}"


class HashedNames(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{self.base_url}{hashed(name or '')}"


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        path = HASH.sub("", request.path_info)
        if path not in self.files:
            return self.get_response(request)  # type: ignore[no-any-return]
        response = _whole(self.files[path], request)
        # A page from before an upgrade asks for an old hash. It gets today's file, which must not be kept as that.
        if path != request.path_info == self.static_prefix + hashed(path.removeprefix(self.static_prefix)):
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response


def _whole(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
    """Our files are small, so each is read at once."""
    found = static_file.get_response(request.method, request.META)
    body, headers = b"", {**dict(found.headers), "Vary": "Accept-Encoding"}
    if found.file:
        with found.file:
            body = found.file.read()
    if found.status == 200 and "gzip" in request.headers.get("Accept-Encoding", "") and len(_packed(body)) < len(body):
        body = _packed(body)
        headers |= {"Content-Encoding": "gzip", "Content-Length": str(len(body))}
    return HttpResponse(body, status=int(found.status), headers=headers)


@lru_cache(64)
def _packed(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)
