"""The picture under a fight's grid, and saved maps."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Name, Number, Pick
from cities.models import Block
from combat.models.saved_maps import LONGEST_MAP_NAME
from combat.queries import saved_maps
from combat.queries.backdrops import MOST_HEXES
from combat.queries.geometry import ROW, WIDTH, Box

LARGEST_ID = 10**15


class HexCount(forms.FloatField):
    def __init__(self, label: str) -> None:
        message = f"Type a number from 1 to {MOST_HEXES}, such as 24.5."
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        widget = forms.NumberInput({"inputmode": "decimal"})
        super().__init__(label=label, min_value=1, max_value=MOST_HEXES, error_messages=errors, widget=widget)


class Edge(forms.IntegerField):
    """Where a picture begins, in the map's own units."""

    def __init__(self) -> None:
        message = "The picture is too far from the map. Drag it back."
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        farthest = MOST_HEXES * WIDTH
        super().__init__(min_value=-farthest, max_value=farthest, error_messages=errors, widget=forms.HiddenInput)


class PickPictureForm(CampaignForm):
    picture = Number(1, LARGEST_ID)


class LineUpForm(CampaignForm):
    picture = Number(1, LARGEST_ID, widget=forms.HiddenInput)
    left = Edge()
    top = Edge()
    across = HexCount("Hexes across")
    down = HexCount("Rows down")

    def box(self) -> Box:
        data = self.cleaned_data
        left, top = data["left"], data["top"]
        return Box(left, top, left + round(data["across"] * WIDTH), top + round(data["down"] * ROW))


def offer_saved_maps(form: CampaignForm) -> None:
    """Fills its field `saved_map`. Each is named with its block."""
    picker: Any = form.fields["saved_map"]
    picker.offer(saved_maps.nearest_first(form.viewer))
    labels = {pk: f"{saved} ({saved.block})" for pk, saved in picker.rows.items() if saved.block}
    picker.choices = [(pk, labels.get(pk, words)) for pk, words in picker.choices]


def _stand_here() -> forms.BooleanField:
    return forms.BooleanField(label="Fighters start where the two sides stand now", required=False)


class SavedMapForm(CampaignForm):
    name = Name(max_length=LONGEST_MAP_NAME, error_messages={"required": "Name the map."})
    block = Pick(none="No block", help_text="The map is offered first while the party is there.")

    def limit(self) -> None:
        blocks = Block.objects.filter(campaign=self.viewer.campaign).select_related("neighborhood__city")
        picker: Any = self.fields["block"]
        picker.offer(blocks)
        groups: dict[str, list[tuple[int, str]]] = {}
        for block in picker.rows.values():
            heading = f"{block.neighborhood}, {block.neighborhood.city}"
            groups.setdefault(heading, []).append((block.pk, block.name))
        picker.choices = [("", picker.none), *groups.items()]


class SaveMapForm(SavedMapForm):
    stand_here = _stand_here()


class ReplaceMapForm(CampaignForm):
    saved_map = Pick(label="Saved map")
    stand_here = _stand_here()

    def limit(self) -> None:
        offer_saved_maps(self)


class UseMapForm(CampaignForm):
    saved_map = Pick()
    stay = forms.BooleanField(label="Leave the fighters where they are", required=False)

    def limit(self) -> None:
        offer_saved_maps(self)
