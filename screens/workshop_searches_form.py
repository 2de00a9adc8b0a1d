"""The workshop's table of searches for hirelings."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import slugify

from campaigns.text.alphabet import fold
from campaigns.web.fields import Number, PlainLine
from rulebook import searches
from rulebook.house import House
from rulebook.ladder import FIRST
from rulebook.searches import AS_PRINTED, By, Searches, Terms
from screens.workshop_forms import HouseForm

NEW = Terms("new", days_a_find=1, by=By.NOTHING)
"""The row that adds a search. It gets a key of its own when it is added."""
NEW_NAME = "New search"
BEGINNERS = "beginners"
PICKED = {By.NOTHING: "Any skill", By.DESCRIPTOR: "A kind of skill", By.SKILL: "One skill"}
COLUMNS = ("name", "days_a_find", "rank_found", "by", "least_rank", "needs_town")


class SearchesForm(HouseForm):
    """A row's fields are named for their column and the search's key, as in "days_a_find_anyone"."""

    add = forms.BooleanField(required=False, initial=False)
    printed = forms.BooleanField(required=False, initial=False, widget=forms.HiddenInput)

    def limit(self) -> None:
        for terms in self.viewer.house.searches:
            self._add_row(terms)
            self.fields[f"remove_{terms.key}"] = forms.BooleanField(required=False, initial=False)
        self._add_row(NEW)

    def _add_row(self, terms: Terms) -> None:
        ranks = [(str(int(rank)), rank.label) for rank in self.viewer.house.ladder]
        row = {
            "name": PlainLine(searches.LONGEST_NAME, required=False, initial=terms.name),
            "days_a_find": Number(1, searches.MOST_DAYS_A_FIND, initial=terms.days_a_find),
            "rank_found": forms.ChoiceField(
                choices=[(BEGINNERS, "Beginners"), *ranks[FIRST + 1 :]], initial=str(terms.rank_found or BEGINNERS)
            ),
            "by": forms.ChoiceField(choices=list(PICKED.items()), initial=terms.by.value),
            "least_rank": forms.ChoiceField(choices=ranks, initial=str(terms.least_rank)),
            "needs_town": forms.BooleanField(required=False, initial=terms.needs_town),
        }
        for column, field in row.items():
            self.fields[f"{column}_{terms.key}"] = field

    def is_ticked(self, name: str) -> bool:
        return bool(self.cleaned_data.get(name))

    def usual_name(self, key: str) -> str:
        """What the row is called if its name is left empty."""
        terms = self._typed(key)
        if not terms:
            return ""
        return self._named_apart(replace(terms, name="")).title(self.viewer.house.ladder)

    def _named_apart(self, terms: Terms) -> Terms:
        """The new row starts out finding anyone, as a printed search does, and must not be refused for that."""
        if terms.key != NEW.key or terms.name:
            return terms
        ladder = self.viewer.house.ladder
        others = [self._typed(key) for key in self._kept_keys() if key != NEW.key]
        taken = {fold(other.title(ladder)) for other in others if other}
        if fold(terms.title(ladder)) not in taken:
            return terms
        name, number = NEW_NAME, 1
        while fold(name) in taken:
            number += 1
            name = f"{NEW_NAME} {number}"
        return replace(terms, name=name)

    def _typed(self, key: str) -> Terms | None:
        """None while any cell of the row is refused."""
        if any(f"{column}_{key}" not in self.cleaned_data for column in COLUMNS):
            return None
        cells: dict[str, Any] = {column: self.cleaned_data[f"{column}_{key}"] for column in COLUMNS}
        rank_found = None
        if cells["rank_found"] != BEGINNERS:
            rank_found = int(cells["rank_found"])
        cells |= {"by": By(cells["by"]), "rank_found": rank_found, "least_rank": int(cells["least_rank"])}
        return Terms(key, **cells)

    def _kept_keys(self) -> list[str]:
        if self.cleaned_data["printed"]:
            return []
        keys = [terms.key for terms in self.viewer.house.searches if not self.cleaned_data[f"remove_{terms.key}"]]
        if self.cleaned_data["add"]:
            keys.append(NEW.key)
        return keys

    def clean(self) -> None:
        kept = self._kept_keys()
        for terms in (*self.viewer.house.searches, NEW):
            if terms.key not in kept:  # What is typed in a row that goes does not matter.
                for column in COLUMNS:
                    self.errors.pop(f"{column}_{terms.key}", None)
        self.rows = [self._named_apart(typed) for key in kept if (typed := self._typed(key))]
        self._refuse_namesakes()

    def _refuse_namesakes(self) -> None:
        """Beside the row that was changed, since the searcher could not tell the two apart."""
        house = self.viewer.house
        titles = [fold(terms.title(house.ladder)) for terms in self.rows]
        for terms, title in zip(self.rows, titles, strict=True):
            if titles.count(title) > 1 and terms not in house.searches:
                reason = f"Another search is called “{terms.title(house.ladder)}”. Give this one a name of its own."
                self.add_error(f"name_{terms.key}", reason)

    def proposed(self) -> House:
        house = self.viewer.house
        if self.cleaned_data["printed"]:
            return replace(house, searches=AS_PRINTED)
        rows = list(self.rows)
        if self.cleaned_data["add"]:
            rows[-1] = replace(rows[-1], key=_free_key(rows[-1].title(house.ladder), house.searches))
        return replace(house, searches=tuple(rows))


def _free_key(title: str, taken: Searches) -> str:
    """It follows from the name, so that a form left open never plans some other search under an old key."""
    stem = "own_" + slugify(title).replace("-", "_")[:20]
    key, number = stem, 1
    while searches.with_key(taken, key):
        number += 1
        key = f"{stem}_{number}"
    return key
