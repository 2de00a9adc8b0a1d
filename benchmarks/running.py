"""A whole run: build the campaigns once, then serve and measure them on each database."""

import asyncio
import resource
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from time import monotonic

from benchmarks import report, sites, trees
from benchmarks.browser import Browser
from benchmarks.measures import hard_texts
from benchmarks.measures.bench import Bench
from benchmarks.options import Options
from benchmarks.profiling import PROFILE_PATH
from benchmarks.report import Row
from benchmarks.trees import Built
from tests.support.postgres import Postgres

STARTED = monotonic()


def run(options: Options) -> None:
    _allow_many_connections()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="prodigy-benchmark-")))
        builds = _build(options, scratch)
        servers: dict[str, Postgres | None] = dict.fromkeys(options.databases)
        if "PostgreSQL" in servers:
            servers["PostgreSQL"] = stack.enter_context(Postgres())

        texts: dict[str, Row] = {}
        if options.times_texts:
            _tell("Timing the hard texts")
            with ThreadPoolExecutor() as pool:  # These are CPU times, so the databases need not take turns.
                jobs = {name: pool.submit(hard_texts.measure, servers[name], options.small) for name in servers}
            texts = {name: job.result() for name, job in jobs.items()}

        for database, postgres in servers.items():
            rows = []
            if options.measures:
                _tell(f"Starting on {database}")
                rows = _serve_and_measure(builds, postgres, options)
            if database in texts:
                rows.append(texts[database])
            if not options.profiles:
                print(report.table(database, options.against, rows), flush=True)
        _tell("Done")


def _build(options: Options, scratch: Path) -> list[Built]:
    """This tree's campaigns, and then the other commit's."""
    if not options.measures:
        return []
    _tell("Building the campaigns")
    folder = (options.keep or scratch).resolve()
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(trees.build, trees.THIS_TREE, folder, options.tables, options.small)]
        if options.against:
            other = trees.unpack(options.against, scratch)
            jobs.append(pool.submit(trees.build, other, folder, 0, options.small))
        return [job.result() for job in jobs]


def _serve_and_measure(builds: list[Built], postgres: Postgres | None, options: Options) -> list[Row]:
    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            jobs = [
                pool.submit(stack.enter_context, sites.serve(built, postgres, options.profiles)) for built in builds
            ]
        served = [job.result() for job in jobs]
        floor = stack.enter_context(sites.serve_floor(served[0]))
        bench = Bench(
            served, floor, rounds=options.rounds, tables=options.tables, seconds=options.seconds, small=options.small
        )
        return asyncio.run(_measure(bench, options))


async def _measure(bench: Bench, options: Options) -> list[Row]:
    """The campaigns are built in the middle of a fight, so the measures that need it come first."""
    rows = {}
    for measure in sorted(options.measures, key=lambda measure: not measure.in_fight):
        _tell(f"  {measure.name}")
        if not measure.in_fight:
            await bench.end_fights()
        rows[measure.name] = await measure.take(bench)
    if options.profiles:
        print((await Browser(bench.this_tree.port).get(PROFILE_PATH)).text)
    return [*bench.floor_rows(), *(row for measure in options.measures for row in rows[measure.name])]


def _allow_many_connections() -> None:
    """Each open page holds two, and 75 tables pass the usual limit of 1,024 files. The servers inherit this."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _tell(step: str) -> None:
    print(f"{monotonic() - STARTED:4.0f} s  {step}", file=sys.stderr)
