"""The planner's timeline, on which each journey and each plan is a bar."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from downtime.queries.forecast import Schedule
from rulebook.downtime import MONTH

PERCENT_FOR_A_LETTER = 2.3  # Of a timeline on a phone.


@dataclass(frozen=True)
class Bar:
    """Its place and its width are in percent of the timeline's width."""

    x: str
    width: str
    kind: str
    label: str


@dataclass(frozen=True)
class _Period:
    start: int
    end: int
    kind: str
    label: str


class Timeline:
    """From today until all is done, and for at least a month."""

    def __init__(self, today: int, schedules: Sequence[Schedule]) -> None:
        self.today = today
        ends = [period.end for schedule in schedules for period in self._periods(schedule)]
        self.days_until_done = max(ends, default=today) - today
        self.days = max(MONTH, self.days_until_done)

    @property
    def ticks(self) -> list[int]:
        """Its first, middle and last days."""
        return [self.today, self.today + self.days // 2, self.today + self.days]

    def bars(self, schedule: Schedule) -> list[Bar]:
        return [self._bar(period) for period in self._periods(schedule)]

    def _periods(self, schedule: Schedule) -> Iterator[_Period]:
        if schedule.where and schedule.where.arrives_on is not None:
            yield _Period(self.today, schedule.where.arrives_on, kind="road", label="Travel")
        for leg in schedule.legs:
            if leg.start is not None and leg.end:
                kind = leg.activity.kind if leg.activity.approved else "proposed"
                yield _Period(leg.start, leg.end, kind=kind, label=leg.activity.label)

    def _bar(self, period: _Period) -> Bar:
        x = 100 * (period.start - self.today) / self.days
        width = 100 * (period.end - period.start) / self.days
        return Bar(x=f"{x:.2f}%", width=f"{width:.2f}%", kind=period.kind, label=_what_fits(period.label, width))


def _what_fits(label: str, width: float) -> str:
    """The whole label, or its first word, or nothing."""
    for words in (label, label.split()[0]):
        if (len(words) + 2) * PERCENT_FOR_A_LETTER <= width:
            return words
    return ""
