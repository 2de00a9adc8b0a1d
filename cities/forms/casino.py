"""Blackjack, and the results of other games."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, MoneyField, Name
from characters.models import Character
from cities.models.casino import Move


class VenueForm(CampaignForm):
    venue = Name(required=False)


class MoveForm(CampaignForm):
    move = forms.TypedChoiceField(choices=[(move.value, move.value) for move in Move], coerce=Move)


class SignedMoneyField(MoneyField):
    MINUS_SIGNS = ("-", "−")

    def clean(self, value: Any) -> int | None:
        text = str(value or "").strip()
        is_loss = text.startswith(self.MINUS_SIGNS)
        if len(text) > 1 and (is_loss or text.startswith("+")):
            text = text[1:]
        amount = super().clean(text)
        if amount and is_loss:
            return -amount
        return amount


class ResultsForm(CampaignForm):
    """A field for each of the party."""

    def limit(self) -> None:
        party = Character.objects.open_to(self.viewer).party()
        self.players = {f"net{character.pk}": character for character in party}
        for name, character in self.players.items():
            self.fields[name] = SignedMoneyField(
                label=character.name, required=False, help_text=f"Has {self.viewer.coins(character.purse)}."
            )

    def results(self) -> dict[Character, int]:
        return {
            character: self.cleaned_data[name] for name, character in self.players.items() if self.cleaned_data[name]
        }
