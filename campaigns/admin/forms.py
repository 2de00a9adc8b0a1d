"""The forms of the admin site. Whatever refuses one, it is shown again with what was typed."""

import re
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict

from campaigns.admin import site
from campaigns.web.fields import MoneyField

STALE = (
    "This was changed elsewhere after you opened it, so nothing was saved. "
    "Open it again to see the change, or save again to replace it."
)


class WorldForm(forms.ModelForm[Any]):
    """The campaign is no field of the form, yet uniqueness within it must be checked."""

    request: HttpRequest
    current_stamp = ""
    refusal = ""
    """Why these very values were just refused, once they had been tried."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.campaign = site.seat(self.request).campaign
        if "price" in self.fields:
            plain = self.fields["price"]
            self.fields["price"] = price = MoneyField(label=plain.label, required=plain.required, initial=plain.initial)
            price.help_text = f"{price.help_text} {plain.help_text}".strip()
            price.house = self.instance.campaign.rules.house

    def _get_validation_exclusions(self) -> set[str]:
        return set(super()._get_validation_exclusions()) - {"campaign"}  # type: ignore[misc]

    def clean(self) -> dict[str, Any] | None:
        if self.current_stamp and self.data.get("_stamp") != self.current_stamp:
            raise forms.ValidationError(STALE)
        if self.refusal:
            raise forms.ValidationError(self.refusal)
        return super().clean()


class WorldInlineFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)
        self._options: dict[str, list[Any]] = {}
        if self.is_bound:
            if self.total_form_count() > len(data):  # Drawing thousands of rows that were never sent takes minutes.
                raise BadRequest
            self.data = self._with_lost_rows_as_new(data)

    def add_fields(self, form: Any, index: int | None) -> None:
        """A picker's options are read once for all of the rows."""
        for name, field in form.fields.items():
            if isinstance(field, forms.ModelChoiceField):
                if name not in self._options:
                    self._options[name] = list(iter(field.choices))  # type: ignore[arg-type]
                field.choices = self._options[name]
        super().add_fields(form, index)

    def _with_lost_rows_as_new(self, data: QueryDict) -> QueryDict:
        """Rows that were deleted elsewhere while the form was open move to its end, where the new ones are."""
        stored = {str(row.pk) for row in self.get_queryset()}
        numbers = [str(number) for number in range(self.total_form_count())]
        opened = numbers[: self.initial_form_count()]
        kept = [number for number in opened if data.get(f"{self.prefix}-{number}-id") in stored]
        if kept == opened:
            return data
        order = dict.fromkeys([*kept, *numbers])
        places = {number: place for place, number in enumerate(order)}
        moved = QueryDict(mutable=True)
        for name, values in data.lists():
            found = re.fullmatch(rf"{self.prefix}-([0-9]+)-(.+)", name)
            if not found:
                moved.setlist(name, values)
            elif found[1] in places and (found[1] in kept or found[2] not in ("id", self.fk.name)):
                moved.setlist(f"{self.prefix}-{places[found[1]]}-{found[2]}", values)
        moved[f"{self.prefix}-INITIAL_FORMS"] = str(len(kept))
        del self.management_form  # It is cached, with the old count.
        return moved
