"""Whole pages of the usual campaign, when nothing has changed and when nothing is cached."""

from dataclasses import dataclass
from statistics import median

from benchmarks.measures.bench import COLD, WARM, Bench, Campaign, timed_get
from benchmarks.report import Row, compared

MOST_WARM = 0.7
MOST_COLD = 2


@dataclass(frozen=True)
class Page:
    label: str
    is_gms: bool = False
    shows_the_fight: bool = False
    in_fight: bool = True

    async def time(self, campaign: Campaign, counts: bool) -> float:
        browser = campaign.gm if self.is_gms else campaign.player
        address = campaign.seats.fight if self.shows_the_fight else campaign.seats.home
        milliseconds, _ = await timed_get(browser, address, counts)
        return milliseconds


PAGES = {
    "sheet": Page("Sheet", in_fight=False),
    "sheet-in-fight": Page("Sheet during the fight of 20"),
    "dashboard": Page("Dashboard", is_gms=True),
    "fight": Page("Fight of 20", is_gms=True, shows_the_fight=True),
}


async def warm(page: Page, bench: Bench) -> list[Row]:
    times = await _times(page, bench, spoils_the_cache=False, share_of_rounds=0.75)
    return [compared(f"{page.label}, unchanged", WARM, times, "ms", MOST_WARM, bench.floor_meanwhile())]


async def cold(page: Page, bench: Bench) -> list[Row]:
    times = await _times(page, bench, spoils_the_cache=True, share_of_rounds=0.4)
    return [compared(f"{page.label}, nothing cached", COLD, times, "ms", MOST_COLD, bench.floor_meanwhile())]


async def _times(page: Page, bench: Bench, spoils_the_cache: bool, share_of_rounds: float) -> list[float]:
    """The median on each site."""
    times: dict[Campaign, list[float]] = {campaign: [] for campaign in await bench.usual_campaigns()}
    for counts in bench.turns(share_of_rounds, warm_up=2):
        for campaign, taken in times.items():
            if spoils_the_cache:
                await campaign.spoil_the_cache()
            milliseconds = await page.time(campaign, counts)
            if counts:
                taken.append(milliseconds)
        await bench.time_the_floor()
    return [median(taken) for taken in times.values()]
