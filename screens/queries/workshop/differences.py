"""How one set of house rules differs from another, in words."""

from dataclasses import dataclass

from campaigns.models.house import SETTINGS, setting_label
from rulebook.house import House
from rulebook.ladder import Ladder, Rung

RANK_COLUMNS = {"name": "name", "other_names": "other names", "notches": "least notches", "dice": "dice", "dv": "DV"}


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str
    is_switch: bool = False

    def __str__(self) -> str:
        if self.is_switch:
            return f"“{self.label}” is now {self.after}"
        return f"“{self.label}” is now {self.after}, not {self.before}"


def between(before: House, after: House) -> list[Difference]:
    found = _of_ranks(before.ladder, after.ladder)
    for name in SETTINGS:
        old, new = getattr(before, name), getattr(after, name)
        if old != new:
            label = setting_label(name, after.ladder)
            found.append(Difference(label, in_words(old), in_words(new), is_switch=isinstance(new, bool)))
    return found


def in_words(value: object) -> str:
    if value is True:
        return "on"
    if value is False:
        return "off"
    return str(value) or "none"


def cells_of(rung: Rung) -> dict[str, str | int]:
    """A rank's row as it is typed, by the keys of `RANK_COLUMNS`."""
    return {
        "name": rung.name,
        "other_names": ", ".join(rung.other_names),
        "notches": rung.notches,
        "dice": str(rung.pool),
        "dv": rung.dv,
    }


def _of_ranks(before: Ladder, after: Ladder) -> list[Difference]:
    found = []
    for old_rung, new_rung in zip(before.rungs, after.rungs, strict=True):
        old, new = cells_of(old_rung), cells_of(new_rung)
        for column, words in RANK_COLUMNS.items():
            if old[column] != new[column]:
                found.append(Difference(f"{old_rung.name}'s {words}", in_words(old[column]), in_words(new[column])))
    return found
