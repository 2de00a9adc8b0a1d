"""Importing a vault of 1,000 notes and undoing that, on this tree alone, while another table rolls dice."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import sample_vault, trees
from benchmarks.browser import find
from benchmarks.measures.bench import Bench, Campaign
from benchmarks.report import Row, judged
from benchmarks.sites import cpu_times

NOTES = 1000
NOTES_IN_A_SHORT_RUN = 20
MOST_SECONDS = 30
MOST_MEGABYTES = 300
SECONDS_BETWEEN_ROLLS = 0.1


async def import_and_undo(bench: Bench) -> list[Row]:
    importer = (await bench.usual_campaigns())[0]
    other_table = (await bench.large_campaigns())[0]
    notes = NOTES_IN_A_SHORT_RUN if bench.small else NOTES
    content = sample_vault.zipped(notes)
    label = f"A vault of {notes:,} notes"
    site = importer.site
    rows: list[Row] = []

    async with _rolling(other_table, f"{label}, on the site", rows):
        start, cpu_before = perf_counter(), sum(cpu_times([site.pid]).values())
        await _on_the_site(importer, content, notes)
        cpu_seconds = (sum(cpu_times([site.pid]).values()) - cpu_before) / 1000
        rows += _costs(f"{label}, on the site", perf_counter() - start, cpu_seconds, site.peak_megabytes())
    async with _rolling(other_table, f"{label}, undone", rows):
        start, cpu_before = perf_counter(), sum(cpu_times([site.pid]).values())
        await _undo(importer)
        cpu_seconds = (sum(cpu_times([site.pid]).values()) - cpu_before) / 1000
        rows += _costs(f"{label}, undone", perf_counter() - start, cpu_seconds, site.peak_megabytes())
    async with _rolling(other_table, f"{label}, by the command", rows):
        rows += _costs(f"{label}, by the command", *await asyncio.to_thread(_by_the_command, importer, content))
    await _undo(importer)
    return rows


async def _on_the_site(campaign: Campaign, content: bytes, notes: int) -> None:
    gm, home = campaign.gm, campaign.seats.home
    summary = await gm.get(await gm.upload(f"{home}vault/", "vault.zip", content))
    address = find(r'hx-post="([^"]*/vault/[^"]*)"', summary.text)
    await gm.post(address, {"shown": find(r'name="shown"\s+value="(\w+)"', summary.text)})
    find(rf"({notes:,} new pages)", (await gm.get(f"{home}log/")).text)


def _by_the_command(campaign: Campaign, content: bytes) -> tuple[float, float, float]:
    """Its seconds, its seconds of CPU time and its peak memory."""
    with tempfile.TemporaryDirectory(prefix="prodigy-benchmark-") as folder:
        path = Path(folder, "vault.zip")
        path.write_bytes(content)
        number = find(r"/c/(\d+)/", campaign.seats.home)
        command = [sys.executable, "-c", trees.COMMAND, "import_vault", str(path), "--campaign", number]
        start = perf_counter()
        process = subprocess.Popen(command, cwd=trees.ROOT, env=campaign.site.environment, stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise RuntimeError("import_vault failed.")
    return perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 10**6


async def _undo(campaign: Campaign) -> None:
    await campaign.gm.post(f"{campaign.seats.home}log/{await _last_event(campaign)}/undo/", {})


async def _last_event(campaign: Campaign) -> str:
    return find(r"log/(\d+)/undo/", (await campaign.gm.get(f"{campaign.seats.home}log/")).text)


@asynccontextmanager
async def _rolling(table: Campaign, label: str, rows: list[Row]) -> AsyncIterator[None]:
    """Adds a row for how long that table's actions took meanwhile."""
    times = []
    is_over = False

    async def roll() -> None:
        while not is_over:
            start = perf_counter()
            await table.gm.post(f"{table.seats.home}dice/roll/", {"dice": "1d6"})
            times.append((perf_counter() - start) * 1000)
            await asyncio.sleep(SECONDS_BETWEEN_ROLLS)

    rolls = asyncio.create_task(roll())
    try:
        yield
    finally:
        is_over = True
        await rolls
    figures = f"{max(times):.0f} ms, and a median of {median(times):.0f}"
    rows.append(Row(f"{label}: another table's slowest action", this_tree=figures))


def _costs(label: str, seconds: float, cpu_seconds: float, megabytes: float) -> list[Row]:
    time = judged(f"{seconds:.1f} s, with {cpu_seconds:.1f} s of CPU", seconds, MOST_SECONDS)
    memory = judged(f"{megabytes:.0f} MB", megabytes, MOST_MEGABYTES)
    return [
        Row(f"{label}: time", target=f"{MOST_SECONDS} s", this_tree=time),
        Row(f"{label}: the process's peak memory", target=f"{MOST_MEGABYTES} MB", this_tree=memory),
    ]
