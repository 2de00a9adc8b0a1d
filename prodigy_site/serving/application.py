"""Puts the ASGI application together.

Django runs as a WSGI application, on a few threads that keep their database connections. Its own ASGI handler would
start a thread and a connection for every request, and SQLite reads all of the undo triggers again for each connection.
With so few threads, none may wait for a browser. Each layer here takes one kind of waiting off them.
"""

import gc
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from campaigns.live.asgi_types import App, Receive, Scope, Send
from campaigns.live.stream import Streams
from prodigy_site.serving.replies import WholeReplies
from prodigy_site.serving.requests import WholeRequests

THREADS = 8


class Application:
    def __init__(self) -> None:
        wsgi: Any = get_wsgi_application()
        self._django = cast(App, WSGIMiddleware(wsgi, workers=THREADS))  # a2wsgi has its own names for ASGI's types.
        self._replies = WholeReplies(self._django)
        self._http = Streams(WholeRequests(self._replies))
        # A page makes thousands of short-lived objects, and by default Python looks for cycles after every 700.
        gc.freeze()
        gc.set_threshold(20_000)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._http(scope, receive, send)
        else:  # a2wsgi acknowledges the server's start and stop, and turns WebSockets away.
            await self._django(scope, receive, send)

    async def finish(self) -> None:
        """Wait for the requests that Django is still working on."""
        await self._replies.finish()
