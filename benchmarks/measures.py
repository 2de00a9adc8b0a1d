"""What is timed. Every time is in milliseconds, from before a request is sent until its reply is read."""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import perf_counter
from typing import Any

from benchmarks.browser import Browser, follow

Seats = dict[str, Any]
ACT_EVERY = 10
WARM_UP = 16


class Stopwatch:
    """The floor is timed between all the others, so that a busy moment slows it too."""

    def __init__(self, floor: Browser) -> None:
        self.floor = floor
        self.times: dict[str, list[float]] = defaultdict(list)

    async def time(self, name: str, request: Awaitable[Any], counts: bool = True) -> Any:
        start = perf_counter()
        reply = await request
        middle = perf_counter()
        await self.floor.get("/")
        if counts:
            self.times[name].append((middle - start) * 1000)
            self.times["floor"].append((perf_counter() - middle) * 1000)
        return reply


async def _undo(gm: Browser, seats: Seats, reply: bytes) -> None:
    await gm.post(seats["home"] + _found(rb"(log/\d+/undo/)", reply))


def _found(pattern: bytes, page: bytes) -> str:
    found = re.search(pattern, page)
    assert found, pattern
    return found[1].decode()


async def pages(watch: Stopwatch, port: int, campaigns: dict[str, Seats], rounds: int) -> None:
    """With the fight going on, and then without it."""
    gms = {size: Browser(port, seats["gm"]) for size, seats in campaigns.items()}
    players = {size: Browser(port, seats["players"][0]) for size, seats in campaigns.items()}
    for turn in range(-WARM_UP, rounds):
        for size, seats in campaigns.items():
            gm, timed = gms[size], partial(watch.time, counts=turn >= 0)
            await timed(f"{size} dashboard", gm.get(seats["home"]))
            await timed(f"{size} fight", gm.get(seats["fight"]))
            await timed(f"{size} sheet in a fight", players[size].get(seats["home"]))
            clash = seats["clashes"][turn % len(seats["clashes"])]
            await _undo(gm, seats, await timed(f"{size} clash", gm.post(clash)))
    for size, seats in campaigns.items():
        await gms[size].post(seats["end_fight"])
    for turn in range(-WARM_UP, rounds):
        for size, seats in campaigns.items():
            await watch.time(f"{size} sheet", players[size].get(seats["home"]), turn >= 0)


async def season(watch: Stopwatch, port: int, seats: Seats, rounds: int) -> None:
    gm, home = Browser(port, seats["gm"]), seats["home"]
    for _ in range(rounds):
        version = _found(rb'name="version" value="(\d+)"', await gm.get(f"{home}date/preview/?days=180"))
        await watch.time("season", gm.post(f"{home}date/pass/", days=180, version=version))
        await _undo(gm, seats, await gm.get(home))


async def weight(port: int, seats: Seats) -> float:
    """In kB as sent, on the player's page that has the most: the fight."""
    player = Browser(port, seats["players"][0])
    files = re.findall(rb'"(/static/[^"]+\.(?:js|css))"', await player.get(seats["fight"]))
    return sum([len(await player.get(file.decode(), "Accept-Encoding: gzip\r\n")) for file in files]) / 1000


class Table:
    """A GM who rolls, and phones that are each checked to come to hold that roll."""

    def __init__(self, port: int, seats: Seats) -> None:
        self.home, self.gm = seats["home"], Browser(port, seats["gm"])
        self.phones = [Browser(port, session) for session in seats["players"]]
        self.rolls, self.awaited = 0, b""
        self.behind, self.caught_up = set(self.phones), asyncio.Event()

    def _saw(self, phone: Browser, page: bytes) -> None:
        if self.awaited in page:
            self.behind.discard(phone)
        if not self.behind:
            self.caught_up.set()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:  # A phone's error ends the benchmark.
            tasks = [group.create_task(follow(one, self.home, partial(self._saw, one))) for one in self.phones]
            await self.caught_up.wait()
            yield
            for task in tasks:
                task.cancel()

    async def act(self) -> None:
        self.rolls += 1
        self.awaited, self.behind = f"rolls 1d6+{self.rolls}:".encode(), set(self.phones)
        self.caught_up.clear()
        deadline = perf_counter() + ACT_EVERY
        await self.gm.post(f"{self.home}dice/roll/", dice=f"1d6+{self.rolls}")
        with suppress(TimeoutError):
            await asyncio.wait_for(self.caught_up.wait(), deadline - perf_counter())


async def six_phones(watch: Stopwatch, port: int, seats: Seats, rounds: int) -> None:
    table = Table(port, seats)
    async with table.open():
        for _ in range(rounds):
            await watch.time("six phones", table.act())


async def many_tables(port: int, tables: list[Seats], seconds: int) -> tuple[list[float], int]:
    """The tables' actions are spread evenly. Returns the time that each took to reach its phones, and the misses."""
    times, missed = [], []
    all_open = asyncio.Barrier(len(tables))

    async def play(table: Table, offset: float) -> None:
        async with table.open():
            await all_open.wait()
            begun = perf_counter()
            for turn in range(seconds // ACT_EVERY):
                await asyncio.sleep(begun + offset + turn * ACT_EVERY - perf_counter())
                start = perf_counter()
                await table.act()
                times.append((perf_counter() - start) * 1000)
                missed.append(len(table.behind))
            await all_open.wait()

    await asyncio.gather(*(play(Table(port, one), ACT_EVERY * n / len(tables)) for n, one in enumerate(tables)))
    return times, sum(missed)
