"""The form of the admin site. Whatever refuses it, it is shown again with what was typed."""

import copy
from typing import Any

from django import forms

from campaigns.models import Campaign
from campaigns.web.fields import MoneyField

STALE = (
    "This was changed elsewhere after you opened it, so nothing was saved. "
    "Open it again to see the change, or save again to replace it."
)


class WorldForm(forms.ModelForm[Any]):
    """The admin classes in `base` set these three attributes for each request."""

    campaign: Campaign
    current_stamp = ""
    refusal = ""
    """Why these very values were just refused, once they had been tried."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.campaign = self.campaign
        if "price" in self.fields:
            self.fields["price"] = self._in_coins(self.fields["price"])

    def _in_coins(self, plain: forms.Field) -> MoneyField:
        price = MoneyField(label=plain.label, required=plain.required, initial=plain.initial)
        price.help_text = f"{price.help_text} {plain.help_text}".strip()
        price.house = self.campaign.rules.house
        return price

    def clean(self) -> dict[str, Any] | None:
        if self.current_stamp and self.data.get("_stamp") != self.current_stamp:
            raise forms.ValidationError(STALE)
        if self.refusal:
            raise forms.ValidationError(self.refusal)
        cleaned_data = super().clean()
        if "name" in self.cleaned_data:
            self._require_free_name(self.cleaned_data["name"])
        return cleaned_data

    def _require_free_name(self, name: str) -> None:
        """The campaign is no field of the form, so Django does not check that a name is unique within it."""
        renamed = copy.copy(self.instance)
        renamed.name = name
        other_fields = {field.name for field in renamed._meta.fields} - {"campaign", "name"}
        renamed.validate_constraints(exclude=other_fields)
