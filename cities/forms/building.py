"""Adding a city's places, and changing them."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, MoneyField, Name, Number, Pick, PickMany, PlainLine, Pressed
from characters.models import Faction
from cities.actions.places import Place
from cities.models import Block, BlockKind, City, Neighborhood
from rulebook.cities import CITY_SIZES

MADE_UP = "Leave it empty to have one made up."
USES = {
    "shops": "Shops",
    "food": "Food",
    "beds": "Beds",
    "leisure": "Leisure",
    "restful": "Rest",
    "physical": "Physical tallies",
    "mental": "Mental tallies",
    "social": "Social tallies",
    "stillroom": "A stillroom",
    "care": "Long-term care",
    "gambling": "Gambling",
}
"""The columns of a kind of block that say what it is for."""


class NewCityForm(CampaignForm):
    name = Name(50, label="Name", required=False, help_text=MADE_UP)
    size = Number(
        1, CITY_SIZES[-1], label="Neighborhoods", required=False, help_text="Leave it empty to have it rolled."
    )
    is_town = forms.BooleanField(label="It is only a town", required=False)
    by_hand = Pressed()


class NewNeighborhoodForm(CampaignForm):
    name = PlainLine(label="Name", required=False, help_text=MADE_UP)
    faction = Pick(label="Held by", none="Nobody")
    connections = PickMany(label="Connected to", required=False)

    def __init__(self, *args: Any, city: City, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = list(city.neighborhoods.all())
        self.offer("faction", Faction.objects.filter(campaign=self.viewer.campaign))
        _offer_neighborhoods(self, "connections", others)
        self.initial = {"connections": [other.pk for other in others[-1:]]}


class NewBlockForm(CampaignForm):
    name = PlainLine(label="Name", required=False, help_text="Leave it empty to have the block made up, hook and all.")
    kind = Pick(label="Kind", required=False, widget=forms.RadioSelect)
    hidden = forms.BooleanField(label="Keep it hidden until I reveal it", required=False)
    new_kind = PlainLine(
        label="The new kind", required=False, help_text="Such as Temple. It is used in place of any above."
    )
    uses = forms.MultipleChoiceField(
        label="It offers", required=False, choices=USES, widget=forms.CheckboxSelectMultiple
    )

    def limit(self) -> None:
        self.offer("kind", BlockKind.objects.filter(campaign=self.viewer.campaign))

    def clean(self) -> dict[str, Any]:
        if self.errors or self.cleaned_data["new_kind"]:
            return self.cleaned_data
        if self.cleaned_data["uses"]:
            self.add_error("new_kind", "Name the new kind, or untick what it offers.")
        elif not self.cleaned_data["kind"]:
            self.add_error("kind", "Tap its kind.")
        return self.cleaned_data


class AdviceForm(CampaignForm):
    lack = Name()


class ChangeForm(CampaignForm):
    """It sends its first values too, so that only what the GM changed is written."""

    name = PlainLine(label="Name", required=False)

    def __init__(self, *args: Any, place: Place, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {name: place.serializable_value(name) for name in self.fields}
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name and "name" in self.changed_data:
            raise forms.ValidationError("It needs a name.")
        return name

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class CityForm(ChangeForm):
    is_town = forms.BooleanField(label="It is only a town", required=False)


class NeighborhoodForm(ChangeForm):
    faction = Pick(label="Held by", none="Nobody")
    chapter = PlainLine(label="Its chapter here", required=False, help_text="If the group holds several neighborhoods.")
    safe_passage = PlainLine(
        120,
        label="The party's safe passage",
        required=False,
        help_text="A way through while it is hostile, such as a cellar under the gate.",
    )
    connections = PickMany(label="Connected to", required=False)

    def __init__(self, *args: Any, place: Neighborhood, **kwargs: Any) -> None:
        super().__init__(*args, place=place, **kwargs)
        self.offer("faction", Faction.objects.filter(campaign=self.viewer.campaign))
        self._others = list(place.city.neighborhoods.exclude(pk=place.pk))
        _offer_neighborhoods(self, "connections", self._others)
        self.initial["connections"] = [other.pk for other in place.connections.all()]
        if self.is_bound and not self._is_from_the_page():  # Programs could always send any text in these.
            for name in ("chapter", "safe_passage"):
                line: Any = self.fields[name]
                self.fields[name] = Name(line.max_length, label=line.label, required=False, show_hidden_initial=True)

    def _is_from_the_page(self) -> bool:
        return self.add_initial_prefix("name") in self.data

    def changes(self) -> dict[str, Any]:
        """Streets are added and removed one by one, so that one made meanwhile on another screen stays."""
        values = super().changes()
        if "connections" in values:
            ticked = values.pop("connections")
            at_first = self._ticked_at_first()
            were_ticked = [other for other in self._others if str(other.pk) in at_first]
            values["connect"] = [other for other in ticked if other not in were_ticked]
            values["disconnect"] = [other for other in were_ticked if other not in ticked]
        return values

    def _ticked_at_first(self) -> list[str]:
        """A program may send the whole list alone. It then takes the place of what is stored."""
        if not self._is_from_the_page():
            return [str(pk) for pk in self.initial["connections"]]
        return list(self.data.getlist(self.add_initial_prefix("connections")))  # type: ignore[attr-defined]


class BlockForm(ChangeForm):
    kind = Pick(label="Kind")
    neighborhood = Pick(label="Lies in")
    price = MoneyField(label="Price of a day here", required=False, help_text="Like 3s 4b. Empty follows its kind.")
    benefit = PlainLine(
        200, label="Its own benefit", required=False, help_text="Of a day here, beyond what its kind gives."
    )
    stillroom = forms.BooleanField(label="It has a stillroom", required=False)
    care = forms.BooleanField(label="It is fit for long-term care", required=False)

    def __init__(self, *args: Any, place: Block, **kwargs: Any) -> None:
        super().__init__(*args, place=place, **kwargs)
        self.offer("kind", BlockKind.objects.filter(campaign=self.viewer.campaign))
        _offer_neighborhoods(self, "neighborhood", list(place.neighborhood.city.neighborhoods.all()))


def _offer_neighborhoods(form: CampaignForm, name: str, of_one_city: list[Neighborhood]) -> None:
    """By their names alone, without the city's."""
    field = form.fields[name]
    assert isinstance(field, Pick)
    field.offer(of_one_city)
    field.choices = [(str(place.pk), place.name) for place in of_one_city]
