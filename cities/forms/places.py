"""Making places, and plans that happen in them."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Name, Number, Pick, PickMany
from characters.forms.planning import PlanForm
from characters.forms.rolls import SkillForm
from characters.models import Faction
from characters.models.world import DESCRIPTORS
from cities.models import Block, Neighborhood
from rulebook.cities import CITY_SIZES
from rulebook.downtime import YEAR
from rulebook.retainers import Search

SEARCHES = ("Anyone", "A descriptor", "A skill", "A Professional, by descriptor", "A Professional, by skill")


class GenerateForm(CampaignForm):
    name = Name(50, label="Name", required=False, help_text="Empty invents one.")
    size = Number(1, CITY_SIZES[-1], label="Neighborhoods", required=False, help_text="Empty rolls for it.")
    is_town = forms.BooleanField(label="A town", required=False)


class NeighborhoodForm(CampaignForm):
    faction = Pick(label="Controlled by", none="Nobody", show_hidden_initial=True)
    chapter = Name(label="Its chapter", required=False, show_hidden_initial=True)
    safe_passage = Name(
        120,
        label="The party's safe passage",
        required=False,
        help_text="Such as a cellar under the gate.",
        show_hidden_initial=True,
    )
    connections = PickMany(label="Connected to", required=False, show_hidden_initial=True)

    def __init__(self, *args: Any, place: Neighborhood, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer("faction", Faction.objects.filter(campaign=self.viewer.campaign))
        self.offer("connections", place.city.neighborhoods.exclude(pk=place.pk))
        self.initial = {name: place.serializable_value(name) for name in self.fields}
        self.initial["connections"] = [one.pk for one in place.connections.all()]


class TravelForm(PlanForm):
    neighborhood = Pick(label="To", none="Somewhere else")
    elsewhere = Name(label="Somewhere else", required=False, help_text="Outside any city.")
    crowded = forms.BooleanField(label="That place is crowded", required=False)
    days = Number(0, YEAR, label="Days of travel", help_text="0 is at once.")

    def limit(self) -> None:
        super().limit()
        self.offer("neighborhood", Neighborhood.objects.seen_by(self.viewer))

    def clean(self) -> dict[str, Any]:
        if not self.errors and bool(self.cleaned_data["neighborhood"]) == bool(self.cleaned_data["elsewhere"]):
            self.add_error("elsewhere", "Pick a neighborhood or name another place, but not both.")
        return self.cleaned_data


class StayForm(PlanForm):
    days = Number(1, YEAR, label="Days")
    at = forms.ChoiceField(error_messages={"required": "Tap a block.", "invalid_choice": "That block is not on offer."})

    def limit(self) -> None:
        """One choice for each block, and for each descriptor where it offers several."""
        super().limit()
        blocks = Block.objects.seen_by(self.viewer)
        self.options = {
            f"{one.pk}-{descriptor}": (one, descriptor) for one in blocks for descriptor in one.kind.descriptors or [""]
        }
        field: Any = self.fields["at"]
        field.choices = [(key, key) for key in self.options]


class SearchForm(SkillForm):
    search = forms.TypedChoiceField(
        label="For",
        coerce=Search,
        widget=forms.RadioSelect,
        choices=[
            (one.value, f"{words} ({one.days_a_find}-day finds)") for one, words in zip(Search, SEARCHES, strict=True)
        ],
    )
    days = Number(1, YEAR, label="Days")
    descriptor = forms.ChoiceField(label="Descriptor", choices=[(name, name) for name in DESCRIPTORS])
    skill = Pick(label="Skill")
