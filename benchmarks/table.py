"""A table in play: the GM's open page, and six phones on their sheets."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from time import perf_counter

from benchmarks.browser import find, words_of
from benchmarks.open_page import OpenPage
from benchmarks.sites import Site
from benchmarks.trees import Seats

LONGEST_WAIT = 10
"""Seconds. A phone that has not caught up by then has missed the update."""


@dataclass(frozen=True)
class Outcome:
    toast: str
    milliseconds: float
    """From the GM's request until the last phone had its reply."""
    reached_all: bool
    bytes_by_phone: list[int]


@dataclass
class Table:
    seats: Seats
    gm: OpenPage
    phones: list[OpenPage]

    async def act(self, path: str, fields: dict[str, object], is_measured: bool = False) -> Outcome:
        """The GM acts, and every page catches up."""
        pages = [self.gm, *self.phones]
        for page in pages:
            page.browser.is_measured = page.form_sender.is_measured = is_measured
            page.browser.bytes_received = 0
            page.expect_news()

        start = perf_counter()
        toast = await self.gm.act(path, fields)
        deadline = start + LONGEST_WAIT
        reached_all = await _catch_up(pages, deadline)
        end = max(phone.shown_at for phone in self.phones) if reached_all else deadline
        return Outcome(
            toast=toast,
            milliseconds=(end - start) * 1000,
            reached_all=reached_all,
            bytes_by_phone=[phone.browser.bytes_received for phone in self.phones],
        )

    async def undo(self, outcome: Outcome) -> None:
        undone = await self.act(self.seats.home + find(r"(log/\d+/undo/)", outcome.toast), {})
        if not undone.reached_all:
            raise RuntimeError("An undo did not reach every page in time.")

    def phones_without(self, words: str) -> int:
        return sum(words not in words_of(phone.html) for phone in self.phones)


async def _catch_up(pages: list[OpenPage], deadline: float) -> bool:
    try:
        async with asyncio.timeout(deadline - perf_counter()):
            for page in pages:
                await page.caught_up()
    except TimeoutError:
        return False
    return True


@asynccontextmanager
async def open_table(site: Site, seats: Seats, gm_address: str) -> AsyncIterator[Table]:
    async with asyncio.TaskGroup() as tasks:  # Any page's error ends the benchmark.
        gm = OpenPage(site.browser(seats.gm), gm_address, tasks)
        phones = [OpenPage(site.browser(session), seats.home, tasks) for session in seats.players]
        following = [tasks.create_task(page.follow()) for page in (gm, *phones)]
        for page in (gm, *phones):
            await page.caught_up()
        yield Table(seats, gm, phones)
        for task in following:
            task.cancel()
