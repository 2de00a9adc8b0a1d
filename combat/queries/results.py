"""The results of a fight's round, from the lines that a viewer was told."""

import re
from dataclasses import dataclass, field

from campaigns.log.queries import Entry, Extract
from campaigns.models import Line

NEW_ROUND = re.compile(r"Round \d+ begins\.")
HIT = re.compile(r".+ hits .+, who takes \d+ damage.*")


@dataclass(frozen=True)
class Result:
    line: Line
    """It has a roll, or tells of a hit that was placed after its roll."""
    consequences: list[Line] = field(default_factory=list)


def latest(log: Extract) -> list[Result]:
    """Every roll of the latest action, the criticals first. Empty once anything else has happened."""
    if not log.entries or log.entries[0].event.undone:
        return []
    return sorted(_rolls(log.entries[0]), key=_is_critical, reverse=True)


def earlier(log: Extract) -> list[Result]:
    """The round's other results, in the order that they came."""
    entries = _of_this_round(log)
    if latest(log):
        entries = entries[1:]
    results = []
    for entry in reversed(entries):
        results += _rolls(entry) or [Result(line) for line in entry.lines if HIT.fullmatch(line.text)]
    return [result for result in results if result.line.kind == "blow"]


def _of_this_round(log: Extract) -> list[Entry]:
    entries = []
    for entry in log.entries:
        if entry.event.undone:
            continue
        if any(NEW_ROUND.fullmatch(line.text) for line in entry.lines):
            break
        entries.append(entry)
    return entries


def _rolls(entry: Entry) -> list[Result]:
    results: list[Result] = []
    for line in entry.lines:
        if line.roll:
            results.append(Result(line))
        elif results:
            results[-1].consequences.append(line)
    return results


def _is_critical(result: Result) -> bool:
    roll = result.line.roll
    return bool(roll and roll.critical)
