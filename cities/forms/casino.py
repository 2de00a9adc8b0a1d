"""Blackjack, and the results of other games."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, MoneyField, Name
from characters.models import Character
from cities.models.casino import Move


class VenueForm(CampaignForm):
    venue = Name(required=False)


class MoveForm(CampaignForm):
    move = forms.TypedChoiceField(choices=[(one.value, one.value) for one in Move], coerce=Move)


class Result(MoneyField):
    """An amount with a sign."""

    def clean(self, value: Any) -> int | None:
        text = str(value or "").strip()
        amount = super().clean(text[1:] if len(text) > 1 and text[0] in "+-−" else text)
        return -amount if amount and text[0] in "-−" else amount


class ResultsForm(CampaignForm):
    def limit(self) -> None:
        self.players = {f"net{one.pk}": one for one in Character.objects.open_to(self.viewer).party()}
        for name, character in self.players.items():
            self.fields[name] = Result(
                label=character.name, required=False, help_text=f"Has {self.viewer.coins(character.purse)}."
            )

    def results(self) -> dict[Character, int]:
        return {
            character: self.cleaned_data[name] for name, character in self.players.items() if self.cleaned_data[name]
        }
