"""Receives all of a request before Django is given it, so that a slow or stalled upload holds no thread."""

from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpResponse
from django.urls import Resolver404, resolve

from campaigns import pictures
from campaigns.live.asgi_types import App, Headers, Message, Receive, Scope, Send
from campaigns.web import error_pages
from transfer.archives import MOST_ZIP_BYTES
from transfer.campaign_file.format import MOST_BYTES

LARGEST_BODY = max(MOST_BYTES, pictures.MOST_BYTES) + 100_000
LARGEST_ZIP_BODY = MOST_ZIP_BYTES + 100_000
ROUTES_THAT_TAKE_A_ZIP = {"import_campaign", "upload_pack", "vault"}
CHUNK_BYTES = 256 * 1024


class HungUp(Exception):
    """The browser left before it had sent the whole body."""


class WholeRequests:
    """ASGI middleware. A body is stored before anything looks at it, so one that is too large is turned away here."""

    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            try:
                _require_small(int(headers.get(b"content-length", 0)), scope)
                length = await _store(scope, receive, body)
            except HungUp:
                return
            except (RequestDataTooBig, OSError) as error:
                await _send_response(error_pages.reply(error, to_a_script=b"hx-request" in headers), send)
                return
            scope = scope | {"headers": _for_wsgi(scope["headers"], length)}
            await self.app(scope, _replaying(body, length), send)


def _require_small(length: int, scope: Scope) -> None:
    if length > LARGEST_BODY and (length > LARGEST_ZIP_BODY or not _takes_a_zip(scope.get("path", ""))):
        raise RequestDataTooBig


def _takes_a_zip(path: str) -> bool:
    try:
        return resolve(path).url_name in ROUTES_THAT_TAKE_A_ZIP
    except Resolver404:
        return False


async def _store(scope: Scope, receive: Receive, body: IO[bytes]) -> int:
    """Returns the body's length, which a chunked request does not announce."""
    length = 0
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise HungUp
        chunk = message.get("body", b"")
        length += len(chunk)
        _require_small(length, scope)
        body.write(chunk)
        if not message.get("more_body"):
            body.seek(0)
            return length


def _replaying(body: IO[bytes], length: int) -> Receive:
    async def receive() -> Message:
        chunk = body.read(CHUNK_BYTES)
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < length}

    return receive


def _for_wsgi(headers: Headers, length: int) -> Headers:
    """Django reads only as much of a body as Content-Length says.

    WSGI writes a header's hyphens as underscores, so X_Forwarded_For would pass for the proxy's X-Forwarded-For.
    """
    replaced = (b"content-length", b"transfer-encoding")
    kept = [(name, value) for name, value in headers if name not in replaced and b"_" not in name]
    return [*kept, (b"content-length", str(length).encode())]


async def _send_response(response: HttpResponse, send: Send) -> None:
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
