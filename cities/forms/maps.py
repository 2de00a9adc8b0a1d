"""Where on a map a place lies."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Pick, Pressed
from cities.models import City
from cities.models.pins import WHOLE_WAY
from cities.queries.maps import places_in


class PartOfTheWay(forms.FloatField):
    """Typed in percent, and given as a pin stores it."""

    def __init__(self) -> None:
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), "Type a number from 0 to 100.")
        super().__init__(min_value=0, max_value=100, error_messages=errors)

    def clean(self, value: Any) -> int:
        return round(float(super().clean(value)) * WHOLE_WAY / 100)


class PinForm(CampaignForm):
    place = Pick()
    across = PartOfTheWay()
    down = PartOfTheWay()

    def __init__(self, *args: Any, city: City, **kwargs: Any) -> None:
        self.city = city
        super().__init__(*args, **kwargs)

    def limit(self) -> None:
        field = self.fields["place"]
        assert isinstance(field, Pick)
        field.rows = dict(places_in(self.viewer, self.city))
        field.choices = [(key, key) for key in field.rows]


class MapSecrecyForm(CampaignForm):
    secret = Pressed()
