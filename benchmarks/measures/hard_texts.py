"""Runs benchmarks/texts.py on an empty database, and reports its slowest text."""

import json
import tempfile
from pathlib import Path

from benchmarks.report import Row, judged
from benchmarks.trees import THIS_TREE
from tests.support.postgres import Postgres

MOST_TIMES_PROSE = 20


def measure(postgres: Postgres | None, small: bool) -> Row:
    most_texts = 2 if small else None
    database_url = postgres.new_database() if postgres else ""
    with tempfile.TemporaryDirectory(prefix="prodigy-benchmark-") as folder:
        environment = THIS_TREE.environment(Path(folder), database_url)
        times = json.loads(THIS_TREE.run(f"from benchmarks.texts import main; main({most_texts})", environment))
    ratios = {name: hard / plain for name, (hard, plain) in times.items()}
    slowest = max(ratios, key=lambda name: ratios[name])
    hard, plain = times[slowest]
    return Row(
        measure=f"Slowest of {len(times)} hard texts ({slowest})",
        target=f"{MOST_TIMES_PROSE} × prose",
        this_tree=f"{hard:.0f} ms against {plain:.0f}",
        ratio=judged(f"{ratios[slowest]:.1f} ×", ratios[slowest], MOST_TIMES_PROSE),
    )
