"""A stroke of paint, and a label."""

import re
from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, PlainLine
from combat.actions.painting import MOST_IN_A_STROKE
from combat.forms.fighters import HexForm
from combat.models.ground import LONGEST_LABEL
from combat.queries import terrain
from combat.queries.terrain import Label, Surface
from rulebook.hexes import Hex

ERASER = "erase"
_HEX = re.compile(r"(-?[0-9]{1,3}),(-?[0-9]{1,3})")


class HexesField(forms.CharField):
    """Written like "0,0 1,-1"."""

    def __init__(self) -> None:
        super().__init__(error_messages={"required": "Drag across the hexes to paint."})

    def clean(self, value: Any) -> set[Hex]:
        words = super().clean(value).split(maxsplit=MOST_IN_A_STROKE)
        if len(words) > MOST_IN_A_STROKE:
            raise forms.ValidationError(f"One stroke covers at most {MOST_IN_A_STROKE:,} hexes. Paint it in parts.")
        return {self._hex(word) for word in words}

    def _hex(self, word: str) -> Hex:
        match = _HEX.fullmatch(word)
        if not match:
            raise forms.ValidationError("Write each hex as two numbers, like 2,-1, with spaces between the hexes.")
        there = Hex(int(match[1]), int(match[2]))
        if not there.on_map:
            raise forms.ValidationError(f"The hex {word} is off the map.")
        return there


class StrokeForm(CampaignForm):
    brush = forms.CharField(error_messages={"required": "Pick a kind of ground."})
    hexes = HexesField()

    def clean_brush(self) -> Surface | None:
        """None is the eraser."""
        if self.cleaned_data["brush"] == ERASER:
            return None
        for surface in [terrain.PLAIN_WALL, *terrain.surfaces(self.viewer.campaign.pk)]:
            if surface.key == self.cleaned_data["brush"]:
                return surface
        raise forms.ValidationError("That kind of ground is no longer there. Pick again.")


class LabelForm(HexForm):
    text = PlainLine(LONGEST_LABEL, label="Words", error_messages={"required": "Type the label's words."})
    secret = forms.BooleanField(label="Secret", required=False, help_text="Only you see it, until you reveal it.")

    def limit(self) -> None:
        self.fields["text"].widget.attrs["autofocus"] = True

    def label(self) -> Label:
        return Label(self.hex(), self.cleaned_data["text"], self.cleaned_data["secret"])
