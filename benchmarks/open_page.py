"""A page that is open in a browser, and keeps itself up to date as static/js/live.js does.

The first release's script fetched the whole page at each change, and again after its own action. Today's sends the
regions that it holds, and gets its own action's changes with the reply. The server's replies say which this one is.
"""

import asyncio
import html
import json
from contextlib import suppress
from time import perf_counter
from typing import Any

from benchmarks.browser import Browser, find

VERSION = "x-campaign-version"
REPLY_SECONDS = 0.3
"""News of a change waits this long for the reply to the page's own action, which may be that change."""


class OpenPage:
    def __init__(self, browser: Browser, address: str, tasks: asyncio.TaskGroup) -> None:
        self.browser = browser
        self.form_sender = browser.beside()
        self.address = address
        self.html = ""
        self.shown_at = 0.0
        self._tasks = tasks
        self._has_regions = True
        self._regions: dict[str, str] = {}
        self._order: list[str] = []
        self._version = 0
        self._is_fetching = False
        self._is_stale = False
        self._has_heard = False
        self._is_not_acting = asyncio.Event()
        self._is_not_acting.set()
        self._is_up_to_date = asyncio.Event()

    async def follow(self) -> None:
        """Load the page, and follow its stream until cancelled. Every stream begins by saying "changed"."""
        try:
            self.html = (await self.browser.get(self.address)).text
            stream = html.unescape(find(r'data-stream="([^"]+)"', self.html))
            async for event in self.browser.events(stream):
                if event.get("data") == "changed":
                    await self._changed_to(int(event.get("id", 0)))
            raise RuntimeError("A stream ended.")
        finally:
            self.browser.close()
            self.form_sender.close()

    def expect_news(self) -> None:
        self._has_heard = False
        self._is_up_to_date.clear()

    async def caught_up(self) -> None:
        """Wait until it has heard of a change since `expect_news`, and has nothing left to fetch."""
        await self._is_up_to_date.wait()

    async def act(self, path: str, fields: dict[str, object]) -> str:
        """Send a form, and return the toast."""
        headers = {}
        held = self._regions
        if self._has_regions:
            headers = self._held_header() | {"X-Open-Page": self.address}
        self._is_not_acting.clear()
        reply = await self.form_sender.post(path, fields, headers)
        self._is_not_acting.set()

        answer: dict[str, Any] = {"toast": reply.text, "page": None}
        if reply.headers["content-type"] == "application/json":
            answer = json.loads(reply.text)
        if answer["page"] and answer["page"]["version"] >= self._version:
            self._receive(held, answer["page"]["version"], answer["page"]["update"])
        else:
            self._refresh()
        return str(answer["toast"])

    async def _changed_to(self, version: int) -> None:
        if self._has_regions and not self._is_not_acting.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_not_acting.wait(), REPLY_SECONDS)
        self._has_heard = True
        if not 0 < version <= self._version:
            self._refresh()
        elif not self._is_fetching:
            self._is_up_to_date.set()

    def _refresh(self) -> None:
        """One request at a time, and one more if anything changed meanwhile."""
        self._is_up_to_date.clear()
        self._is_stale = True
        if not self._is_fetching:
            self._is_fetching = True
            self._tasks.create_task(self._fetch_while_stale())

    async def _fetch_while_stale(self) -> None:
        while self._is_stale:
            self._is_stale = False
            await self._fetch()
        self._is_fetching = False
        if self._has_heard:
            self._is_up_to_date.set()

    async def _fetch(self) -> None:
        held = self._regions
        reply = await self.browser.get(self.address, self._held_header())
        self._has_regions = VERSION in reply.headers
        if self._has_regions:
            self._receive(held, int(reply.headers[VERSION]), json.loads(reply.text or "null"))
        else:
            self.html = reply.text
            self.shown_at = perf_counter()

    def _held_header(self) -> dict[str, str]:
        if not self._has_regions:
            return {}
        return {"X-Held-Regions": " ".join(self._order) or "none"}

    def _receive(self, held: dict[str, str], version: int, update: dict[str, Any] | None) -> None:
        """`held` is the regions that the page had when it asked. There is no update if none of them differed."""
        if version < self._version:  # An action's reply overtook this one.
            return
        self._version = version
        if update:
            known = held | update["html"]
            self._order = update["order"]
            self._regions = {digest: known[digest] for digest in self._order}
            self.html = "".join(self._regions[digest] for digest in self._order)
        self.shown_at = perf_counter()
