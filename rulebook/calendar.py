"""Dates. The game counts days from 0; months are only how a day is shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulebook.errors import RuleError

Months = Sequence[tuple[str, int]]
"""Each month's name and length."""


@dataclass(frozen=True)
class Date:
    year: int
    month: int
    day: int
    month_name: str

    def __str__(self) -> str:
        return f"{self.day} {self.month_name}, year {self.year}"


def date_of(day: int, months: Months) -> Date:
    """
    >>> str(date_of(61, [("Frost", 30), ("Thaw", 30)]))
    '2 Frost, year 2'
    """
    years, rest = divmod(day, sum(length for _, length in months))
    month = 0
    while rest >= months[month][1]:
        rest -= months[month][1]
        month += 1
    return Date(years + 1, month, rest + 1, months[month][0])


def day_of(year: int, month: int, day: int, months: Months) -> int:
    name, length = months[month]
    if not 1 <= day <= length:
        raise RuleError(f"{name} has days 1 to {length}.", "day")
    lengths = [days for _, days in months]
    return (year - 1) * sum(lengths) + sum(lengths[:month]) + day - 1


def parse(text: str, months: Months, this_year: int) -> int:
    """The day of a date as it is shown.

    >>> parse("2 thaw, year 2", [("Frost", 30), ("Thaw", 30)], 1)
    91
    """
    match = re.fullmatch(r"([0-9]{1,3}) (.+?)(?:,? (?:year )?([1-9][0-9]{0,3}))?", text.strip().casefold())
    names = [name.casefold() for name, _ in months]
    if not match or match[2] not in names:
        raise RuleError(f"Write a date like 12 {months[0][0]}, year {this_year}.")
    day, month_name, year = match.groups()
    return day_of(int(year or this_year), names.index(month_name), int(day), months)
