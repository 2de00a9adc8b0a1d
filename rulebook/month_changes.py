"""Where a day falls once the calendar's months have been edited."""

from collections import Counter
from difflib import SequenceMatcher

from rulebook.calendar import Months, date_of, day_of


class MonthChange:
    """A month is known by its name or, if it was renamed, by its place among the others.

    >>> change = MonthChange([("Frost", 30), ("Thaw", 30)], [("Frost", 30), ("Feast", 1), ("Melt", 30)])
    >>> str(date_of(change.day_for(69), change.new))
    '10 Frost, year 2'
    >>> str(date_of(change.day_for(59), change.new))
    '30 Melt, year 1'
    """

    def __init__(self, old: Months, new: Months) -> None:
        self.old, self.new = old, new
        self._places = _new_places(old, new)

    def keeps(self, day: int) -> bool:
        """Whether the new months still have this date."""
        date = date_of(day, self.old)
        return date.month in self._places and date.day <= self.new[self._places[date.month]][1]

    def day_for(self, day: int) -> int:
        """The new count for an old one. A date that is gone becomes the last one before it in its year."""
        date = date_of(day, self.old)
        if self.keeps(day):
            return day_of(date.year, self._places[date.month], date.day, self.new)
        earlier = [month for month in self._places if month <= date.month]
        if not earlier:
            return day_of(date.year, 0, 1, self.new)
        month = self._places[max(earlier)]
        return day_of(date.year, month, self.new[month][1], self.new)


def _new_places(old: Months, new: Months) -> dict[int, int]:
    """For each old month that is still there, its place among the new."""
    old_names, new_names = _names(old), _names(new)
    places = {place: new_names.index(name) for place, name in enumerate(old_names) if name in new_names}
    for _, old_start, old_end, new_start, new_end in SequenceMatcher(None, old_names, new_names).get_opcodes():
        gone = [place for place in range(old_start, old_end) if old_names[place] not in new_names]
        added = [place for place in range(new_start, new_end) if new_names[place] not in old_names]
        places.update(_renamings(gone, added, old, new))
    return places


def _renamings(gone: list[int], added: list[int], old: Months, new: Months) -> dict[int, int]:
    """Pair them in order. Where one side has months to spare, its shortest are the ones added or removed."""
    count = min(len(gone), len(added))
    gone = sorted(gone, key=lambda place: -old[place][1])[:count]
    added = sorted(added, key=lambda place: -new[place][1])[:count]
    return dict(zip(sorted(gone), sorted(added), strict=True))


def _names(months: Months) -> list[tuple[str, int]]:
    """Each with a number, since a year may have several feast days of one name."""
    seen: Counter[str] = Counter()
    names = []
    for name, _ in months:
        seen[name.casefold()] += 1
        names.append((name.casefold(), seen[name.casefold()]))
    return names
