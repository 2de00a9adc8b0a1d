"""How one set of house rules differs from another, in words."""

from dataclasses import dataclass

from campaigns.models.house import SETTINGS, setting_label
from characters.wording import counted
from rulebook.house import House
from rulebook.ladder import Ladder, Rung
from rulebook.searches import Terms, with_key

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
    found = _of_ranks(before.ladder, after.ladder) + _of_searches(before, after)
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


def _of_searches(before: House, after: House) -> list[Difference]:
    """Both are worded with the same ranks, so that renaming one changes no search."""
    ladder = after.ladder
    found = []
    for old in before.searches:
        title = old.title(ladder)
        new = with_key(after.searches, old.key)
        if not new:
            found.append(Difference(f"Search: {title}", "offered", "removed", is_switch=True))
            continue
        if old.name != new.name:
            found.append(Difference(f"{title}: name", title, new.title(ladder)))
        old_cells, new_cells = _cells_of_a_search(old, ladder), _cells_of_a_search(new, ladder)
        for column, was in old_cells.items():
            if was != new_cells[column]:
                found.append(Difference(f"{title}: {column}", was, new_cells[column]))
    for new in after.searches:
        if not with_key(before.searches, new.key):
            cells = _cells_of_a_search(new, ladder)
            offer = f"offered: {cells['finds']}, {counted(new.days_a_find, 'day')} a find, needing {cells['needs']}"
            found.append(Difference(f"Search: {new.title(ladder)}", "none", offer, is_switch=True))
    return found


def _cells_of_a_search(terms: Terms, ladder: Ladder) -> dict[str, str]:
    who = terms.who_is_found(ladder)
    return {"days for a find": str(terms.days_a_find), "finds": who[0].lower() + who[1:], "needs": terms.needs(ladder)}
