"""The command's flags."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measures import MEASURES, Measure
from benchmarks.table import LONGEST_WAIT
from tests.support.postgres import programs

DATABASES = ("SQLite", "PostgreSQL")
TEXTS = "texts"


@dataclass(frozen=True)
class Options:
    databases: list[str]
    measures: list[Measure]
    times_texts: bool
    against: str | None
    keep: Path | None
    profiles: bool
    small: bool
    rounds: int
    tables: int
    """How many to build, which is none if they are not measured."""
    seconds: int


def parse(arguments: list[str] | None = None) -> Options:
    parser = _parser()
    flags = parser.parse_args(arguments)
    if not (2 <= flags.rounds <= 100 and flags.tables >= 2 and flags.seconds >= LONGEST_WAIT):
        parser.error("It takes 2 to 100 rounds, and at least 2 tables and 10 seconds.")
    if flags.profile and flags.against:
        parser.error("A profile is of this tree alone. Leave out --against.")

    databases = [name for name in DATABASES if name in flags.only]
    if flags.profile:
        databases = databases or ["SQLite"]
        parts = {flags.profile}
    else:
        databases = databases or list(DATABASES)
        parts = set(flags.only) - set(DATABASES)
    if "PostgreSQL" in databases and not programs():
        parser.error("PostgreSQL's server programs are not installed. Install them, or pass --only SQLite.")

    measures = [measure for measure in MEASURES if not parts or parts & {measure.part, measure.name}]
    plays_tables = any(measure.part == "tables" for measure in measures)
    return Options(
        databases=databases,
        measures=measures,
        times_texts=not parts or TEXTS in parts,
        against=flags.against,
        keep=flags.keep,
        profiles=bool(flags.profile),
        small=flags.small,
        rounds=flags.rounds,
        tables=flags.tables if plays_tables else 0,
        seconds=flags.seconds,
    )


def _parser() -> argparse.ArgumentParser:
    parts: dict[str, list[str]] = {}
    for measure in MEASURES:
        parts.setdefault(measure.part, []).append(measure.name)
    names = [measure.name for measure in MEASURES]
    listing = [f"  {part}: {' '.join(measures)}" for part, measures in parts.items()]

    parser = argparse.ArgumentParser(
        prog="manage.py benchmark",
        description="Needs Linux, and takes about 20 minutes.",
        epilog="\n".join(["parts, and their measures:", *listing, f"  {TEXTS}"]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--against", metavar="COMMIT", help="measure that commit too, taking turns with this tree")
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        choices=[*DATABASES, *parts, *names, TEXTS],
        metavar="PART",
        help="SQLite, PostgreSQL, a part or a measure; it may be repeated",
    )
    parser.add_argument("--texts", dest="only", action="append_const", const=TEXTS, help="the same as --only texts")
    parser.add_argument(
        "--profile",
        choices=names,
        metavar="MEASURE",
        help="print a profile of its requests in place of the table (on SQLite, unless --only says otherwise)",
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build the campaigns there, or reuse those there")
    parser.add_argument(
        "--small", action="store_true", help="tiny campaigns and two texts, to try the benchmark itself"
    )
    parser.add_argument("--rounds", type=int, default=40, help="how often a page is timed; slow things get a share")
    parser.add_argument("--tables", type=int, default=75)
    parser.add_argument("--seconds", type=int, default=120, help="how long the tables play")
    return parser
