"""Wakes open pages when their campaign changes.

One thread in each process watches for all of that process's streams. A commit here wakes it at once. It also looks
twice a second, with one query, which is how it learns of other processes' commits and of revoked links.
"""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import Error, connection
from django.db.models import QuerySet

from campaigns.models import Member
from campaigns.prepared import prepared

LOOK_EVERY = 0.5
PING_EVERY = 10


@dataclass(eq=False)
class Listener:
    campaign: int
    token: str
    version: int
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def wake(self) -> None:
        with suppress(RuntimeError):  # The loop has closed, and its streams with it.
            self.loop.call_soon_threadsafe(self.woken.set)


@prepared
def _seats(campaigns: list[int]) -> "QuerySet[Member, tuple[str, int]]":
    seated = Member.objects.filter(campaign__in=campaigns, removed=False)
    return seated.order_by().values_list("token", "campaign__version")


class Hub:
    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        self._lock = threading.Lock()
        self._look_now = threading.Event()
        self._watching = False

    def wake(self) -> None:
        self._look_now.set()

    def close(self) -> None:
        for listener in self._listeners.copy():
            listener.ended = True
            listener.wake()

    async def stream(self, member: Member, version: int) -> AsyncIterator[bytes]:
        """Server-sent events for a member. They say only "changed"; the page then fetches what its viewer may see."""
        listener = Listener(member.campaign_id, member.token, version)
        with self._lock:
            self._listeners.add(listener)
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="live-hub", daemon=True).start()
        try:
            yield b"data: changed\n\n"  # A phone that slept has missed things, so every connection starts afresh.
            while not listener.ended:
                try:
                    await asyncio.wait_for(listener.woken.wait(), PING_EVERY)
                except TimeoutError:
                    yield b"data: ping\n\n"
                else:
                    listener.woken.clear()
                    if not listener.ended:
                        yield f"id: {listener.version}\ndata: changed\n\n".encode()
        finally:
            with self._lock:
                self._listeners.discard(listener)

    def _watch(self) -> None:
        while True:
            self._look_now.wait(LOOK_EVERY)
            self._look_now.clear()
            with self._lock:
                listeners = list(self._listeners)
                if not listeners:
                    self._watching = False
                    break
            try:
                self._look(listeners)
            except Error:  # The database is away. Connect again at the next look.
                connection.close()
        connection.close()

    def _look(self, listeners: list[Listener]) -> None:
        versions = dict(_seats(sorted({listener.campaign for listener in listeners})))
        for listener in listeners:
            version = versions.get(listener.token)
            if version is None:
                listener.ended = True
                listener.wake()
            elif version != listener.version:
                listener.version = version
                listener.wake()


hub = Hub()
