"""What changes about places in play, and plans that happen in them."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Name, Number, Pick, Pressed
from characters.forms.planning import PlanForm
from characters.forms.rolls import SkillForm
from characters.models.world import DESCRIPTORS
from cities.models import Neighborhood
from cities.queries import stays
from rulebook import searches
from rulebook.downtime import YEAR
from rulebook.searches import Terms


class RevealForm(CampaignForm):
    hide = Pressed()


class AngerForm(CampaignForm):
    peace = Pressed()


class TravelForm(PlanForm):
    neighborhood = Pick(label="To", none="Somewhere else")
    elsewhere = Name(label="Or a place outside any city", required=False, help_text="Such as the salt marsh.")
    crowded = forms.BooleanField(
        label="That place is crowded", required=False, help_text="A week among people draws a Leader's followers."
    )
    days = Number(0, YEAR, label="Days of travel", help_text="With 0, they are there at once.")

    def limit(self) -> None:
        super().limit()
        self.offer("neighborhood", Neighborhood.objects.seen_by(self.viewer))

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        neighborhood, elsewhere = self.cleaned_data["neighborhood"], self.cleaned_data["elsewhere"]
        if neighborhood and elsewhere:
            self.add_error("elsewhere", "Pick a neighborhood or name another place, but not both.")
        elif not neighborhood and not elsewhere:
            self.add_error("elsewhere", "Where to? Pick a neighborhood, or name another place.")
        return self.cleaned_data


class StayForm(PlanForm):
    days = Number(1, YEAR, label="Days")
    at = forms.CharField(strip=False, error_messages={"required": "Tap a block."})

    def clean_at(self) -> stays.Option:
        option = stays.option_with_key(self.viewer, self.cleaned_data["at"])
        if not option:
            raise forms.ValidationError("That block is not on offer.")
        return option


class SearchForm(SkillForm):
    # Every campaign form has an attribute of this name too, so the template asks for `form["search"]`.
    search = forms.ChoiceField(
        label="Who is wanted",
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": "That search is no longer in the rules. Pick another."},
    )
    days = Number(1, YEAR, label="Days of searching")
    descriptor = forms.ChoiceField(label="Kind of skill", choices=[(name, name) for name in DESCRIPTORS])
    skill = Pick(label="Skill")

    def limit(self) -> None:
        super().limit()
        house = self.viewer.house
        field = self.fields["search"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(terms.key, terms.title(house.ladder)) for terms in house.searches]

    def clean_search(self) -> Terms | None:
        return searches.with_key(self.viewer.house.searches, self.cleaned_data["search"])
