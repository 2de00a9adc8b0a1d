"""Takes all of Django's reply before the browser is sent any, so that a slow download holds no thread."""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO

from campaigns.live.asgi_types import App, Message, Receive, Scope, Send

MOST_IN_MEMORY = 4_000_000
"""A larger reply, such as an export with pictures, waits in a temporary file."""


class WholeReplies:
    """ASGI middleware. It also knows which requests Django is still working on."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._under_way: set[asyncio.Future[None]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start: Message = {}
        with SpooledTemporaryFile(MOST_IN_MEMORY) as body:
            failure: OSError | None = None

            async def keep(message: Message) -> None:
                nonlocal start, failure
                if message["type"] == "http.response.start":
                    start = message
                elif not (failure or body.closed):
                    try:
                        body.write(message["body"])
                    except OSError as error:  # Raised here, it would leave Django's thread waiting to send the rest.
                        failure = error

            answering = asyncio.ensure_future(self.app(scope, receive, keep))
            self._under_way.add(answering)
            answering.add_done_callback(self._under_way.discard)
            # A server that is stopping gives up on a request after a few seconds, but its thread works on.
            await asyncio.shield(answering)
            if failure:
                raise failure
            await send(start)
            await _send_body(body, send)

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way, return_exceptions=True)


async def _send_body(body: IO[bytes], send: Send) -> None:
    length = body.tell()
    body.seek(0)
    more_body = True
    while more_body:
        chunk = body.read(MOST_IN_MEMORY)
        more_body = body.tell() < length
        await send({"type": "http.response.body", "body": chunk, "more_body": more_body})
