"""How one set of house rules differs from another, in words."""

from dataclasses import dataclass, replace

from campaigns.models.house import CRITICALS, SETTINGS, setting_label
from characters.queries.names import listed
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
    rank: int | None = None
    """The place of the rank that it belongs to, if any."""
    in_brief: str = ""
    """Its new value, as told among several changes to that rank."""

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
            difference = Difference(label, in_words(old), in_words(new), is_switch=isinstance(new, bool))
            if name in CRITICALS:
                difference = replace(difference, rank=CRITICALS.index(name), in_brief=f"criticals {new}")
            found.append(difference)
    return found


def in_one_line(changes: list[Difference], before: Ladder) -> str:
    """For the log. It names every new value, in one clause for each rank."""
    clauses = []
    for place, rung in enumerate(before.rungs):
        of_the_rank = [change for change in changes if change.rank == place]
        if len(of_the_rank) > 1:
            clauses.append(f"{rung.name} now has {listed([change.in_brief for change in of_the_rank])}")
        elif of_the_rank:
            clauses.append(str(of_the_rank[0]))
    clauses += [str(change) for change in changes if change.rank is None]
    return "; ".join(clauses)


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
    for place, (old_rung, new_rung) in enumerate(zip(before.rungs, after.rungs, strict=True)):
        old, new = cells_of(old_rung), cells_of(new_rung)
        for column, words in RANK_COLUMNS.items():
            if old[column] != new[column]:
                label, was, now = f"{old_rung.name}'s {words}", in_words(old[column]), in_words(new[column])
                found.append(Difference(label, was, now, rank=place, in_brief=_in_brief(new_rung)[column]))
    return found


def _in_brief(rung: Rung) -> dict[str, str]:
    """By the keys of `RANK_COLUMNS`."""
    other_names = "no other name"
    if rung.other_names:
        other_names = f"the other name {' or '.join(rung.other_names)}"
    return {
        "name": f"the name {rung.name}",
        "other_names": other_names,
        "notches": counted(rung.notches, "notch", "notches"),
        "dice": str(rung.pool),
        "dv": f"DV {rung.dv}",
    }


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
