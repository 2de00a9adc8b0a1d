"""What every measure works with: the sites, the floor, and the untimed actions that set the scene."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from statistics import median, quantiles
from time import perf_counter

from benchmarks.browser import Browser, Reply, find
from benchmarks.report import Row
from benchmarks.sites import Site
from benchmarks.trees import Seats

WARM = "warm"
IN_PLAY = "warm but for the action"
COLD = "cold"
FEWEST_ROUNDS = 2
FLOOR_WARM_UP = 8


class Campaign:
    """One campaign on one site, with its GM's and first player's browsers. No page of it is open."""

    def __init__(self, site: Site, seats: Seats) -> None:
        self.site = site
        self.seats = seats
        self.gm = site.browser(seats.gm)
        self.player = site.browser(seats.players[0])
        self.hero_ids: list[str] = []
        self._skill_id = ""
        self._tests = count()

    async def look_around(self) -> None:
        """Find the ids that forms need, in the links of the players' sheets."""
        await self.gm.get(self.seats.home)
        for session in self.seats.players:
            browser = self.site.browser(session)
            sheet = (await browser.get(self.seats.home)).text
            browser.close()
            self.hero_ids.append(find(r"characters/(\d+)/skills/\d+/", sheet))
            self._skill_id = find(r"characters/\d+/skills/(\d+)/", sheet)

    def next_skill_test(self) -> tuple[str, dict[str, object]]:
        """The address and fields by which the GM rolls openly for each hero in turn."""
        hero = self.hero_ids[next(self._tests) % len(self.hero_ids)]
        return f"{self.seats.home}test/roll/", {
            "who": hero,
            "skill": self._skill_id,
            "how": "open",
            "rank": "Professional",
        }

    async def roll_a_skill_test(self) -> None:
        await self.gm.post(*self.next_skill_test())

    async def spoil_the_cache(self) -> None:
        """A new name cannot be undone, so it renews every token (see campaigns/live/tokens.py)."""
        await self.gm.post(f"{self.seats.home}rename/", {"name": f"Campaign {secrets.token_hex(4)}"})


@dataclass
class Bench:
    sites: list[Site]
    """This tree's, and then the other commit's if there is one. Every list of figures is in this order."""
    floor: Browser
    rounds: int
    tables: int
    seconds: int
    small: bool
    _campaigns: dict[tuple[Site, str], Campaign] = field(default_factory=dict)
    _floor_times: list[float] = field(default_factory=list)
    _floor_times_taken: int = 0
    _fights_are_over: bool = False

    @property
    def this_tree(self) -> Site:
        return self.sites[0]

    async def usual_campaigns(self) -> list[Campaign]:
        return [await self._campaign(site, site.built.usual) for site in self.sites]

    async def large_campaigns(self) -> list[Campaign]:
        return [await self._campaign(site, site.built.large) for site in self.sites]

    async def _campaign(self, site: Site, seats: Seats) -> Campaign:
        if (site, seats.home) not in self._campaigns:
            self._campaigns[site, seats.home] = campaign = Campaign(site, seats)
            await campaign.look_around()
        return self._campaigns[site, seats.home]

    async def end_fights(self) -> None:
        if not self._fights_are_over:
            for campaign in [*await self.usual_campaigns(), *await self.large_campaigns()]:
                await campaign.gm.post(campaign.seats.end_fight, {})
            self._fights_are_over = True

    def turns(self, share: float = 1, warm_up: int = 1) -> Iterator[bool]:
        """Whether each turn counts. The first compile templates and open connections, so they do not."""
        for turn in range(-warm_up, max(FEWEST_ROUNDS, round(self.rounds * share))):
            yield turn >= 0

    async def time_the_floor(self) -> None:
        """Call this in every turn, so that a busy moment slows the floor too."""
        if not self._floor_times:
            for _ in range(FLOOR_WARM_UP):
                await self.floor.get("/")
        milliseconds, _ = await timed_get(self.floor, "/")
        self._floor_times.append(milliseconds)

    def floor_meanwhile(self) -> float:
        """The floor's time since this was last asked, which is during the measure that asks."""
        times = self._floor_times[self._floor_times_taken :]
        self._floor_times_taken = len(self._floor_times)
        return median(times)

    def floor_rows(self) -> list[Row]:
        if not self._floor_times:
            return []
        return [Row("The floor", this_tree=f"{median(self._floor_times):.1f} ms")]


async def timed_get(browser: Browser, address: str, is_measured: bool = False) -> tuple[float, Reply]:
    browser.is_measured = is_measured
    start = perf_counter()
    reply = await browser.get(address)
    milliseconds = (perf_counter() - start) * 1000
    browser.is_measured = False
    return milliseconds, reply


def percentile_95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]
