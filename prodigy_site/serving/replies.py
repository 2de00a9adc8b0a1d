"""Takes all of Django's reply before the browser is sent any, so that a slow download holds no thread."""

import asyncio

from campaigns.live.asgi_types import App, Message, Receive, Scope, Send


class WholeReplies:
    """ASGI middleware. It also knows which requests Django is still working on."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._under_way: set[asyncio.Future[None]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        answering = asyncio.ensure_future(self.app(scope, receive, keep))
        self._under_way.add(answering)
        answering.add_done_callback(self._under_way.discard)
        # A server that is stopping gives up on a request after a few seconds, but its thread works on.
        await asyncio.shield(answering)

        start, *parts = messages
        await send(start)
        await send({"type": "http.response.body", "body": b"".join(part["body"] for part in parts)})

    async def finish(self) -> None:
        await asyncio.gather(*self._under_way, return_exceptions=True)
