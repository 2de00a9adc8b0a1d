"""Answers each request on one of a few threads, which keep their database connections.

Django's own ASGI handler starts a thread and a connection for every request, crosses between threads at each
middleware, and holds that thread for as long as a stream is open. Here a stream holds none.
"""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted, RequestDataTooBig
from django.core.handlers.asgi import ASGIHandler
from django.http.response import HttpResponseBase

from campaigns.web import error_pages
from transfer.campaign_file.format import MOST_BYTES

THREADS = 8
LARGEST_BODY = MOST_BYTES + 100_000

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.threads = ThreadPoolExecutor(THREADS, "request")
        # A page makes thousands of short-lived objects, and by default Python looks for cycles after every 700.
        gc.freeze()
        gc.set_threshold(20_000)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            raise ValueError(f"Only HTTP is served, not {scope['type']}.")
        try:
            body = await self.read_body(_bounded(scope, receive))
        except RequestAborted:
            return
        except (RequestDataTooBig, OSError) as error:
            await self.send_response(error_pages.reply(error, b"hx-request" in dict(scope["headers"])), send)
            return
        response = await asyncio.get_running_loop().run_in_executor(self.threads, self.respond, scope, body)
        if not response.streaming:
            await self.send_response(response, send)
            return
        streaming = asyncio.ensure_future(self.send_response(response, send))
        hanging_up = asyncio.ensure_future(receive())
        hanging_up.add_done_callback(lambda _: streaming.cancel())
        with suppress(asyncio.CancelledError):
            await streaming
        hanging_up.cancel()

    def respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            response.close()  # Here, because it tidies this thread's connection.
            return response


def _bounded(scope: dict[str, Any], receive: Receive) -> Receive:
    """A body is stored before anything looks at it, so one that is too large is turned away here."""
    announced, received = int(dict(scope["headers"]).get(b"content-length", 0)), 0

    async def bounded() -> Message:
        nonlocal received
        if max(announced, received) > LARGEST_BODY:
            raise RequestDataTooBig
        message = await receive()
        received += len(message.get("body", b""))
        return message

    return bounded
