"""Builds the campaigns, starts the site and the floor, measures, and prints a table."""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks import measures
from benchmarks.browser import Browser
from tests.support.postgres import Postgres, programs

TIMES_THE_FLOOR = {
    "usual sheet": ("Player's sheet", 3),
    "usual sheet in a fight": ("Player's sheet, during the fight of 20", 3),
    "usual dashboard": ("Dashboard", 5),
    "usual fight": ("Fight of 20", 5),
    "usual clash": ("Resolving a clash", 5),
    "six phones": ("GM's request to six phones, 95th percentile", 40),
    "season": ("Passing 180 days", 150),
}


@contextmanager
def _serving(env: dict[str, str], *command: str) -> Iterator[tuple[int, int]]:
    """The port and the process id."""
    with subprocess.Popen([sys.executable, *command], env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield (
                next(int(port[1]) for line in process.stdout or () if (port := re.search(r"1:(\d+)/", line))),
                process.pid,
            )
        finally:
            process.terminate()


def _against(figure: float, target: float, text: str) -> str:
    return text if figure <= target else f"**{text}, a miss**"


def _slowest_twentieth(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


async def _measure(port: int, pid: int, floor: int, built: dict[str, Any], options: Any) -> dict[tuple[str, str], str]:
    usual, watch = built["usual"], measures.Stopwatch(Browser(floor, built["usual"]["gm"]))
    weight = await measures.weight(port, usual)
    await measures.pages(watch, port, {"usual": usual, "large": built["large"]}, options.rounds)
    await measures.six_phones(watch, port, usual, options.rounds)
    await measures.season(watch, port, usual, max(1, options.rounds // 10))
    reach, missed = await measures.many_tables(port, built["tables"], options.seconds)
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    megabytes = int(peak[1]) * 1024 / 10**6 if peak else float("nan")

    ms = {name: (_slowest_twentieth if name == "six phones" else median)(one) for name, one in watch.times.items()}
    rows = {("The floor", ""): f"{ms['floor']:.1f} ms"}
    for name, (label, target) in TIMES_THE_FLOOR.items():
        ratio = ms[name] / ms["floor"]
        rows[label, f"{target} × floor"] = _against(ratio, target, f"{ms[name]:.0f} ms, {ratio:.1f} ×")
    for name in ("sheet", "dashboard", "clash"):
        ratio = ms[f"large {name}"] / ms[f"usual {name}"]
        rows[f"Large campaign: {name}", "1.25 × usual"] = _against(ratio, 1.25, f"{ratio:.2f} ×")
    crowd = f"{options.tables} tables for {options.seconds} s"
    rows[f"{crowd}: missed updates", "0"] = _against(missed, 0, f"{missed} of {len(reach) * len(usual['players'])}")
    rows[f"{crowd}: to six phones, 95th percentile", ""] = f"{_slowest_twentieth(reach):.0f} ms"
    rows[f"{crowd}: server's peak memory", "300 MB"] = _against(megabytes, 300, f"{megabytes:.0f} MB")
    rows["Scripts and styles, gzipped", "50 kB"] = _against(weight, 50, f"{weight:.1f} kB")
    return rows


def _texts(env: dict[str, str]) -> dict[tuple[str, str], str]:
    command = ["manage.py", "shell", "-v0", "-c", "from benchmarks.texts import main; main()"]
    times = json.loads(subprocess.check_output([sys.executable, *command], env=env))
    ratios = {name: hard / plain for name, (hard, plain) in times.items()}
    slowest = max(ratios, key=ratios.__getitem__)
    figure = f"{times[slowest][0]:.0f} ms, {ratios[slowest]:.1f} × ({slowest})"
    return {(f"Slowest of {len(times)} hard texts", "20 × prose"): _against(ratios[slowest], 20, figure)}


def _run_on(database: str, options: Any) -> dict[tuple[str, str], str]:
    with ExitStack() as stack:
        env = {name: value for name, value in os.environ.items() if not name.startswith(("PRODIGY_", "DATABASE_"))}
        env["PRODIGY_DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="prodigy-benchmark-"))
        if database == "PostgreSQL":
            env["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
        print(f"{database}: building, then measuring...", file=sys.stderr)
        if options.texts:
            return _texts(env)
        build = ["manage.py", "shell", "-v0", "-c", f"from benchmarks.building import main; main({options.tables})"]
        built = json.loads(subprocess.check_output([sys.executable, *build], env=env))
        site = _serving(env, "manage.py", "play", "--no-browser", "--host", "127.0.0.1", "--port", "0")
        port, pid = stack.enter_context(site)
        floor, _ = stack.enter_context(_serving(env, "-m", "benchmarks.floor"))
        return asyncio.run(_measure(port, pid, floor, built, options)) | _texts(env)


def main() -> None:
    parser = argparse.ArgumentParser(prog="manage.py benchmark", description="Needs Linux, and takes about 20 minutes.")
    parser.add_argument("--only", choices=["SQLite", "PostgreSQL"])
    parser.add_argument("--rounds", type=int, default=100, help="how often each page is timed")
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=120, help="how long the tables play")
    parser.add_argument("--texts", action="store_true", help="time only the journal's hardest texts")
    options = parser.parse_args()
    if not (2 <= options.rounds <= 100 and options.tables >= 2 and options.seconds >= measures.ACT_EVERY):
        parser.error("It takes 2 to 100 rounds, and at least 2 tables and 10 seconds.")
    if options.only != "SQLite" and not programs():
        parser.error("PostgreSQL's server programs are not installed. Install them, or pass --only SQLite.")
    results = {name: _run_on(name, options) for name in ("SQLite", "PostgreSQL") if options.only in (None, name)}
    print(f"| Measure | At most | {' | '.join(results)} |\n|---|---|{'---|' * len(results)}")
    for row in next(iter(results.values())):
        print(f"| {' | '.join([*row, *(found[row] for found in results.values())])} |")


if __name__ == "__main__":
    main()
