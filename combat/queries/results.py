"""The rolls of a fight's latest action, from the lines that a viewer was told."""

from dataclasses import dataclass, field

from campaigns.log.queries import Extract
from campaigns.models import Line

MOST_RESULTS = 3


@dataclass(frozen=True)
class Result:
    line: Line
    """It has a roll."""
    consequences: list[Line] = field(default_factory=list)


def latest(log: Extract) -> list[Result]:
    """Empty once anything else has happened. Of a whole round's rolls, the criticals and then the last."""
    if not log.entries or log.entries[0].event.undone:
        return []
    results: list[Result] = []
    for line in log.entries[0].lines:
        if line.roll:
            results.append(Result(line))
        elif results:
            results[-1].consequences.append(line)
    results.reverse()
    return sorted(results, key=_is_critical, reverse=True)[:MOST_RESULTS]


def _is_critical(result: Result) -> bool:
    roll = result.line.roll
    return bool(roll and roll.critical)
