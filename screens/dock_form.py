"""Reading the dock's test from the Table's address."""

from django import forms

from campaigns.web.fields import Number, RankField
from characters.forms.rolls import CircumstancesForm, PurposeForm
from rulebook.ladder import SECOND
from screens.queries.dock import DockedTest


class DockForm(CircumstancesForm, PurposeForm):
    """The Table's address. The dock sends the same fields to the test's own action."""

    who = Number(1, 10**15)
    skill = Number(1, 10**15)
    rank = RankField()
    how = forms.CharField(required=False)

    def limit(self) -> None:
        if not self.is_bound or "who" in self.data:  # The Table asks for no threads while its dock is empty.
            super().limit()

    def docked_test(self) -> DockedTest | None:
        """Whatever is wrong in the address counts as absent."""
        data = self.so_far()
        if "who" not in data or "skill" not in data:
            return None
        return DockedTest(
            character_id=data["who"],
            skill_id=data["skill"],
            rank=data.get("rank", self.viewer.house.ladder[SECOND]),
            major=data.get("major", 0),
            minor=data.get("minor", 0),
            set_dv=data.get("set_dv"),
            is_secret=data.get("how") == "secret",
            purpose=self.the_purpose(),
        )
