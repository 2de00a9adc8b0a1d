"""Rehearsing six against six, on this tree alone: the plays, the wait for a first figure, and what a phone notices."""

import asyncio
import json
from collections.abc import Iterator
from itertools import count
from statistics import median
from time import perf_counter

from benchmarks.browser import Browser, find
from benchmarks.measures.bench import WARM, Bench, Campaign, percentile_95
from benchmarks.report import Row, judged

PLAYS = 1000
MOST_SECONDS = {"without a map": 3, "with a map": 10}
MOST_FOR_A_FIRST_FIGURE = 1000
PAUSES = {"starting": 0.12, "refining": 0.6}
"""In seconds, as in static/js/rehearsal.js."""
BETWEEN_REFRESHES = 0.05


async def six_against_six(bench: Bench) -> list[Row]:
    site = bench.this_tree
    campaign = (await bench.usual_campaigns())[0]
    campaign_id = find(r"/(\d+)/", campaign.seats.home)
    program = f"from benchmarks import rehearsing; rehearsing.main({campaign_id}, {PLAYS})"
    fights = json.loads(await asyncio.to_thread(site.built.tree.run, program, site.environment))

    rows = []
    for (style, most), fight in zip(MOST_SECONDS.items(), fights, strict=True):
        seconds = fight["seconds"]
        measure = f"{PLAYS:,} plays of six against six {style}, CPU"
        rows.append(Row(measure, target=f"{most} s", this_tree=judged(f"{seconds:.1f} s", seconds, most)))

    takes = (f"{fights[-1]['address']}?take={take}" for take in count())
    cold = await _first_figure(campaign.gm, next(takes))
    warm = median([await _first_figure(campaign.gm, next(takes)) for _ in bench.turns(share=0.25, warm_up=0)])
    for state, wait in (("starting the worker", cold), ("with the worker running", warm)):
        cell = judged(f"{wait:.0f} ms", wait, MOST_FOR_A_FIRST_FIGURE)
        rows.append(Row(f"A first figure with a map, {state}", target=f"{MOST_FOR_A_FIRST_FIGURE} ms", this_tree=cell))
    return rows + await _refreshes(bench, campaign, takes)


async def _ask(gm: Browser, address: str) -> str:
    """Returns "starting", "refining", or nothing once the figures are final."""
    card = (await gm.get(address, {"HX-Request": "true"})).text
    return next((state for state in PAUSES if f'data-playing="{state}"' in card), "")


async def _first_figure(gm: Browser, address: str) -> float:
    start = perf_counter()
    while await _ask(gm, address) == "starting":
        await asyncio.sleep(PAUSES["starting"])
    return (perf_counter() - start) * 1000


async def _watch(gm: Browser, address: str) -> None:
    while state := await _ask(gm, address):
        await asyncio.sleep(PAUSES[state])


async def _refreshes(bench: Bench, campaign: Campaign, takes: Iterator[str]) -> list[Row]:
    """Each turn times a phone for the whole of one rehearsal, and then as often again with the worker at rest."""
    during: list[float] = []
    after: list[float] = []
    for _ in bench.turns(share=0.1, warm_up=0):
        before = len(during)
        watching = asyncio.create_task(_watch(campaign.gm, next(takes)))
        while not watching.done():
            during.append(await _refresh(campaign))
        await watching
        after += [await _refresh(campaign) for _ in during[before:]]
    return [
        Row(
            f"A phone's refresh {state}: median, and 95th percentile",
            WARM,
            this_tree=f"{median(times):.1f} ms, {percentile_95(times):.1f} ms",
        )
        for state, times in (("with no rehearsal", after), ("during a rehearsal", during))
    ]


async def _refresh(campaign: Campaign) -> float:
    """With a pause, so that the phone leaves the worker its share of a small computer."""
    await asyncio.sleep(BETWEEN_REFRESHES)
    start = perf_counter()
    await campaign.player.get(campaign.seats.home, {"X-Held-Regions": "none"})
    return (perf_counter() - start) * 1000
