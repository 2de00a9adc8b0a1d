"""Wakes open pages when their campaign changes.

One thread in each process watches for all of that process's streams. A commit here wakes it at once. It also looks
twice a second, with one query, which is how it learns of other processes' commits and of revoked links.
"""

import asyncio
import threading
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import Error, connection

LOOK_EVERY = 0.5
PING_EVERY = 10


@dataclass(eq=False)
class Listener:
    """One open stream."""

    campaign_id: int
    token: str
    version: int
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False


class Hub:
    def __init__(self) -> None:
        self._listeners: set[Listener] = set()
        self._lock = threading.Lock()
        self._look_now = threading.Event()
        self._watching = False

    def wake(self) -> None:
        self._look_now.set()

    def close(self) -> None:
        """End every open stream."""
        with self._lock:
            listeners = list(self._listeners)
        for listener in listeners:
            listener.ended = True
        _wake(listeners)

    async def events(self, campaign_id: int, token: str, version: int) -> AsyncGenerator[bytes, None]:
        """Server-sent events for the member with this token.

        They say only "changed"; the page then fetches what its viewer may see.
        """
        listener = Listener(campaign_id, token, version)
        self._add(listener)
        try:
            yield b"data: changed\n\n"  # A phone that slept has missed things, so every connection starts afresh.
            while not listener.ended:
                try:
                    async with asyncio.timeout(PING_EVERY):
                        await listener.woken.wait()
                except TimeoutError:
                    yield b"data: ping\n\n"
                else:
                    listener.woken.clear()
                    if not listener.ended:
                        yield f"id: {listener.version}\ndata: changed\n\n".encode()
        finally:
            with self._lock:
                self._listeners.discard(listener)

    def _add(self, listener: Listener) -> None:
        with self._lock:
            self._listeners.add(listener)
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="live-hub", daemon=True).start()

    def _watch(self) -> None:
        """Runs for as long as any stream is open."""
        while True:
            self._look_now.wait(LOOK_EVERY)
            self._look_now.clear()
            with self._lock:
                listeners = list(self._listeners)
                if not listeners:
                    self._watching = False
                    break
            try:
                _look(listeners)
            except Error:  # The database is away. Connect again at the next look.
                connection.close()
        connection.close()


def _look(listeners: list[Listener]) -> None:
    """Wake those whose campaign has changed, and end those whose link no longer works."""
    versions = _versions_by_token({listener.campaign_id for listener in listeners})
    with_news = []
    for listener in listeners:
        if listener.token not in versions:
            listener.ended = True
            with_news.append(listener)
        elif versions[listener.token] != listener.version:
            listener.version = versions[listener.token]
            with_news.append(listener)
    _wake(with_news)


def _versions_by_token(campaign_ids: set[int]) -> dict[str, int]:
    """In SQL, because every phone waits for this after every action, and a queryset takes longer to build than run."""
    placeholders = ", ".join("%s" for _ in campaign_ids)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT member.token, campaign.version "
            "FROM campaigns_member member JOIN campaigns_campaign campaign ON campaign.id = member.campaign_id "
            f"WHERE NOT member.removed AND member.campaign_id IN ({placeholders})",
            list(campaign_ids),
        )
        return dict(cursor.fetchall())


def _wake(listeners: list[Listener]) -> None:
    """From any thread. Crossing to an event loop is the slow part, so it is done once for all of its listeners."""

    def wake_on(loop: asyncio.AbstractEventLoop) -> None:
        for listener in listeners:
            if listener.loop is loop:
                listener.woken.set()

    for loop in {listener.loop for listener in listeners}:
        with suppress(RuntimeError):  # The loop has closed, and its streams with it.
            loop.call_soon_threadsafe(wake_on, loop)


hub = Hub()
