"""Serves a page's live stream, which stays open all evening and so must hold no thread.

A view checks who is asking, and answers at once with a ticket in a header. `Streams` stands between Django and the
server. It takes the ticket out of that answer, so no browser sees one, and sends the hub's events as the body.
"""

import asyncio
from contextlib import aclosing

from django.core import signing
from django.http import HttpResponse

from campaigns.live.asgi_types import App, Message, Receive, Scope, Send
from campaigns.live.hub import hub
from campaigns.models import Member

TICKET_HEADER = b"x-stream-ticket"
TICKET_SECONDS = 60
SALT = "campaigns.live.stream"


def admit(member: Member, version: int) -> HttpResponse:
    """The answer that opens a stream for this member, whose campaign is now at this version."""
    ticket = signing.dumps({"campaign_id": member.campaign_id, "token": member.token, "version": version}, salt=SALT)
    headers = {
        TICKET_HEADER.decode(): ticket,
        # A proxy that compressed or buffered the stream would hold its events back.
        "Content-Encoding": "identity",
        "X-Accel-Buffering": "no",
    }
    return HttpResponse(content_type="text/event-stream", headers=headers)


class Streams:
    """ASGI middleware. It passes on any answer that has no ticket."""

    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        ticket = b""

        async def take_ticket(message: Message) -> None:
            nonlocal ticket
            if message["type"] == "http.response.start":
                ticket = dict(message["headers"]).get(TICKET_HEADER, b"")
                if ticket:
                    message = _as_start_of_stream(message)
            elif ticket:
                return  # The view's empty body would end the stream.
            await send(message)

        await self.app(scope, receive, take_ticket)
        if ticket:
            await _stream_until_hung_up(ticket.decode(), receive, send)


def _as_start_of_stream(start: Message) -> Message:
    headers = [(name, value) for name, value in start["headers"] if name not in (TICKET_HEADER, b"content-length")]
    return start | {"headers": headers}


async def _stream_until_hung_up(ticket: str, receive: Receive, send: Send) -> None:
    async with asyncio.TaskGroup() as tasks:
        streaming = tasks.create_task(_stream(ticket, send))
        # The server reports a disconnection when the browser hangs up, and also once the stream has ended.
        while (await receive())["type"] != "http.disconnect":
            pass
        streaming.cancel()


async def _stream(ticket: str, send: Send) -> None:
    try:
        seat = signing.loads(ticket, salt=SALT, max_age=TICKET_SECONDS)
    except signing.BadSignature:
        pass  # The laptop slept just then. The stream ends at once, and the page connects again.
    else:
        async with aclosing(hub.events(seat["campaign_id"], seat["token"], seat["version"])) as events:
            async for event in events:
                await send({"type": "http.response.body", "body": event, "more_body": True})
    await send({"type": "http.response.body"})
