"""Moving about a city."""

from typing import Any

from django import forms

from campaigns.web.fields import Number
from characters.forms.planning import PlanForm
from cities.models import Block, Neighborhood

LARGEST_ID = 2**63 - 1
GONE = "That place is no longer there. Pick another."


class MoveForm(PlanForm):
    """The button that was tapped names a block, or a neighborhood for its streets."""

    block = Number(1, LARGEST_ID, required=False)
    streets = Number(1, LARGEST_ID, required=False)

    def clean_block(self) -> Block | None:
        return self._chosen(Block, "block")  # type: ignore[no-any-return]

    def clean_streets(self) -> Neighborhood | None:
        return self._chosen(Neighborhood, "streets")  # type: ignore[no-any-return]

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["block"]) == bool(self.cleaned_data["streets"]):
            self.add_error("block", "Tap the place to go to.")
        return self.cleaned_data

    def _chosen(self, model: Any, name: str) -> Any:
        pk = self.cleaned_data[name]
        if pk is None:
            return None
        place = model.objects.seen_by(self.viewer).filter(pk=pk).first()
        if not place:
            raise forms.ValidationError(GONE)
        return place
