"""The GM's pages that list or search things, in the large campaign against the usual one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from statistics import median

from benchmarks.browser import words_of
from benchmarks.measures.bench import COLD, IN_PLAY, Bench, Campaign, timed_get
from benchmarks.report import Row, judged

MOST_TIMES_THE_USUAL = 1.5
SHARE_OF_ROUNDS = 0.125


@dataclass(frozen=True)
class Page:
    label: str
    address: str
    """From the campaign's home. `{hero}` stands for a character's id."""
    shows: str = ""
    """Words that prove that the page did its work."""


PAGES = {
    "log": Page("the GM's log", "log/", shows="against"),
    "money": Page("Money", "characters/{hero}/money/"),
    "new-fight": Page("New fight", "fights/new/"),
    "new-bout": Page("New bout", "bouts/new/"),
    "search-common": Page("search for a common word", "search/?q=tests", shows="against"),
    "search-rare": Page("search for a rare word", "search/?q=shingle", shows="Shingle Beach"),
    "search-nowhere": Page("search for a word that is nowhere", "search/?q=zqxjkv"),
}


async def in_play(page: Page, bench: Bench) -> list[Row]:
    return [await _row(page, bench, IN_PLAY, Campaign.roll_a_skill_test)]


async def cold(page: Page, bench: Bench) -> list[Row]:
    return [await _row(page, bench, COLD, Campaign.spoil_the_cache)]


async def _row(page: Page, bench: Bench, cache: str, beforehand: Callable[[Campaign], Awaitable[None]]) -> Row:
    usual, large = await bench.usual_campaigns(), await bench.large_campaigns()
    times: dict[Campaign, list[float]] = {campaign: [] for campaign in (*usual, *large)}
    for counts in bench.turns(SHARE_OF_ROUNDS):
        for campaign, taken in times.items():
            await beforehand(campaign)
            milliseconds = await _time(page, campaign, is_profiled=counts and campaign in large)
            if counts:
                taken.append(milliseconds)
        await bench.time_the_floor()

    usual_time, large_time = median(times[usual[0]]), median(times[large[0]])
    ratio = large_time / usual_time
    other_commit = ""
    if len(bench.sites) > 1:
        other_usual, other_large = median(times[usual[1]]), median(times[large[1]])
        other_commit = f"{other_large:.0f} ms against {other_usual:.0f}, {other_large / other_usual:.1f} ×"
    return Row(
        measure=f"Large campaign: {page.label}",
        cache=cache,
        target=f"{MOST_TIMES_THE_USUAL} × usual",
        other_commit=other_commit,
        this_tree=f"{large_time:.0f} ms against {usual_time:.0f}",
        ratio=judged(f"{ratio:.2f} ×", ratio, MOST_TIMES_THE_USUAL),
        times_the_floor=f"{large_time / bench.floor_meanwhile():.1f} ×",
    )


async def _time(page: Page, campaign: Campaign, is_profiled: bool) -> float:
    address = campaign.seats.home + page.address.format(hero=campaign.hero_ids[1])
    milliseconds, reply = await timed_get(campaign.gm, address, is_profiled)
    if page.shows and page.shows not in words_of(reply.text):
        raise RuntimeError(f"{address} does not show “{page.shows}”.")
    return milliseconds
