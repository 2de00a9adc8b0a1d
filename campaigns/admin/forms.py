"""The form of the admin site. Whatever refuses it, it is shown again with what was typed."""

import copy
from collections.abc import Callable
from typing import Any, ClassVar, Protocol

from django import forms
from django.db.models import BLANK_CHOICE_DASH

from campaigns.models import Campaign
from campaigns.models.ranks import holds_a_rank, rank_choices
from campaigns.text.prose import prose_fields
from campaigns.web.fields import MoneyField
from rulebook.errors import RuleError

STALE = (
    "This was changed elsewhere after you opened it, so nothing was saved. "
    "Open it again to see the change, or save again to replace it."
)


class Speller(Protocol):
    """Turns a long text's stored links into `[[Name]]`, and back."""

    def as_typed(self, stored: str) -> str: ...

    def as_stored(self, typed: str, stored: str) -> str: ...


class WorldForm(forms.ModelForm[Any]):
    """The admin classes in `base` set these three attributes for each request."""

    campaign: Campaign
    current_stamp = ""
    refusal = ""
    """Why these very values were just refused, once they had been tried."""

    speller_for: ClassVar[Callable[[Campaign], Speller]]
    """Set by the journal, which lies above this app."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.campaign = self.campaign
        if "price" in self.fields:
            self.fields["price"] = self._in_coins(self.fields["price"])
        self._name_the_ranks()
        self._speller = WorldForm.speller_for(self.campaign)
        self._stored_texts = {
            name: getattr(self.instance, name)
            for name in prose_fields(self.instance._meta.model)
            if name in self.fields
        }
        for name, stored in self._stored_texts.items():
            self.initial[name] = self._speller.as_typed(stored)
            self.fields[name] = self._without_limit(self.fields[name])

    def _name_the_ranks(self) -> None:
        for column in self.instance._meta.fields:
            field = self.fields.get(column.name)
            if holds_a_rank(column) and isinstance(field, forms.ChoiceField):
                blank = BLANK_CHOICE_DASH if column.blank else []
                field.choices = [*blank, *rank_choices(self.campaign.rules.house.ladder)]

    @staticmethod
    def _without_limit(text: forms.Field) -> forms.Field:
        """The model's field checks the length, since it lets a text that two saves made too long be saved again."""
        text.widget.attrs.pop("maxlength", None)
        return forms.CharField(label=text.label, required=text.required, help_text=text.help_text, widget=text.widget)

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
        for name in self._stored_texts.keys() & self.cleaned_data.keys():
            self._tie_links(name)
        return cleaned_data

    def _tie_links(self, name: str) -> None:
        typed = self.cleaned_data[name].replace("\r\n", "\n")
        try:
            prose_fields(self.instance._meta.model)[name].require_fits(typed, self.initial[name])
            self.cleaned_data[name] = self._speller.as_stored(typed, self._stored_texts[name])
        except RuleError as refusal:
            self.add_error(name, refusal.message)

    def _require_free_name(self, name: str) -> None:
        """The campaign is no field of the form, so Django does not check that a name is unique within it."""
        renamed = copy.copy(self.instance)
        renamed.name = name
        other_fields = {field.name for field in renamed._meta.fields} - {"campaign", "name"}
        renamed.validate_constraints(exclude=other_fields)
