"""Many tables at once, on this tree alone. Each GM rolls dice every ten seconds, spread evenly."""

import asyncio
from time import perf_counter

from benchmarks.measures.bench import IN_PLAY, Bench, percentile_95
from benchmarks.report import Row, compared, judged
from benchmarks.table import LONGEST_WAIT, open_table
from benchmarks.trees import Seats

ACT_EVERY = LONGEST_WAIT
MOST_MEGABYTES = 300


async def many_tables(bench: Bench) -> list[Row]:
    site = bench.this_tree
    campaigns = site.built.tables[: bench.tables]
    all_tables = asyncio.Barrier(len(campaigns))
    delays: list[float] = []
    missed: list[int] = []

    async def play(seats: Seats, offset: float) -> None:
        async with open_table(site, seats, seats.home) as table:
            await all_tables.wait()
            begun = perf_counter() + offset
            for turn in range(bench.seconds // ACT_EVERY):
                await asyncio.sleep(begun + turn * ACT_EVERY - perf_counter())
                dice = f"1d6+{turn % 50 + 1}"
                outcome = await table.act(f"{seats.home}dice/roll/", {"dice": dice}, is_measured=True)
                delays.append(outcome.milliseconds)
                missed.append(table.phones_without(f"rolls {dice}:"))
            await all_tables.wait()

    for _ in bench.turns(share=0.25):  # Beforehand, since the crowd would slow it.
        await bench.time_the_floor()
    async with asyncio.TaskGroup() as tasks:
        for number, seats in enumerate(campaigns):
            tasks.create_task(play(seats, offset=ACT_EVERY * number / len(campaigns)))

    label = f"{len(campaigns)} tables for {bench.seconds} s"
    updates = len(delays) * len(campaigns[0].players)
    megabytes = site.peak_megabytes()
    delay, floor = percentile_95(delays), bench.floor_meanwhile()
    return [
        Row(f"{label}: missed updates", IN_PLAY, "0", this_tree=judged(f"{sum(missed)} of {updates}", sum(missed), 0)),
        compared(f"{label}: to six phones, 95th percentile", IN_PLAY, [delay], "ms", None, floor),
        Row(
            f"{label}: the server's peak memory in the whole run",
            target=f"{MOST_MEGABYTES} MB",
            this_tree=judged(f"{megabytes:.0f} MB", megabytes, MOST_MEGABYTES),
        ),
    ]
