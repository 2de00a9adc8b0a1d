"""Figures with no target against another commit: passing half a year, and the weight of scripts and styles."""

import re
from dataclasses import replace
from statistics import median
from time import perf_counter

from benchmarks.browser import find
from benchmarks.measures.bench import Bench, Campaign
from benchmarks.report import Row, compared, judged

DAYS = 180
MOST_KILOBYTES = 50


async def season(bench: Bench) -> list[Row]:
    times: dict[Campaign, list[float]] = {campaign: [] for campaign in await bench.usual_campaigns()}
    for _ in bench.turns(share=0.075, warm_up=0):  # The preview warms it up.
        for campaign, taken in times.items():
            taken.append(await _pass_days_and_undo(campaign))
            await bench.time_the_floor()
    medians = [median(taken) for taken in times.values()]
    return [compared(f"Passing {DAYS} days", "not cached", medians, "ms", None, bench.floor_meanwhile())]


async def _pass_days_and_undo(campaign: Campaign) -> float:
    gm, home = campaign.gm, campaign.seats.home
    preview = await gm.get(f"{home}date/preview/?days={DAYS}")
    version = find(r'name="version"\s+value="(\d+)"', preview.text)

    gm.is_measured = True
    start = perf_counter()
    await gm.post(f"{home}date/pass/", {"days": DAYS, "version": version})
    milliseconds = (perf_counter() - start) * 1000
    gm.is_measured = False

    await gm.post(home + find(r"(log/\d+/undo/)", (await gm.get(home)).text), {})
    return milliseconds


async def weight(bench: Bench) -> list[Row]:
    kilobytes = [await _kilobytes(campaign) for campaign in await bench.usual_campaigns()]
    row = compared("Scripts and styles, gzipped", "", kilobytes, "kB", None)
    return [replace(row, target=f"{MOST_KILOBYTES} kB", this_tree=judged(row.this_tree, kilobytes[0], MOST_KILOBYTES))]


async def _kilobytes(campaign: Campaign) -> float:
    """As sent, on the player's page that has the most: the fight."""
    page = await campaign.player.get(campaign.seats.fight)
    files = set(re.findall(r'"(/static/[^"]+\.(?:js|css))"', page.text))
    return sum([len((await campaign.player.get(file)).body) for file in files]) / 1000
