"""The rows that are edited on their parent's page, such as a neighborhood's blocks."""

import re
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.db import models
from django.http import QueryDict


class WorldInlineFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._options: dict[str, list[Any]] = {}

    def add_fields(self, form: Any, index: int | None) -> None:
        """A picker's options are read once for all of the rows."""
        for name, field in form.fields.items():
            if isinstance(field, forms.ModelChoiceField):
                if name not in self._options:
                    # Given the choices themselves, list() would first count them with a query.
                    self._options[name] = list(iter(field.choices))  # type: ignore[arg-type]
                field.choices = self._options[name]
        super().add_fields(form, index)


class RowCounts(forms.Form):
    """As a formset sends them. Django reads a count that is missing or wrong as 0, and says so on the page."""

    TOTAL_FORMS = forms.IntegerField()
    INITIAL_FORMS = forms.IntegerField()


def link_to_parent(model: Any, parent: models.Model) -> str:
    """The name of the inline model's foreign key."""
    names: list[str] = [field.name for field in model._meta.fields if field.related_model is type(parent)]
    return names[0]


def with_lost_rows_as_new(data: QueryDict, prefix: str, model: Any, parent: models.Model) -> QueryDict:
    """An inline's data. Rows that were deleted elsewhere while its form was open move to the end, as new ones."""
    counts = RowCounts(data, prefix=prefix)
    counts.is_valid()
    total = counts.cleaned_data.get("TOTAL_FORMS", 0)
    if total > len(data):  # Drawing thousands of rows that were never sent takes minutes.
        raise BadRequest
    link = link_to_parent(model, parent)
    stored_ids = {str(pk) for pk in model._default_manager.filter(**{link: parent.pk}).values_list("pk", flat=True)}

    numbers = [str(number) for number in range(total)]
    opened = numbers[: counts.cleaned_data.get("INITIAL_FORMS", 0)]
    kept = [number for number in opened if data.get(f"{prefix}-{number}-id") in stored_ids]
    if kept == opened:
        return data

    new_order = kept + [number for number in numbers if number not in kept]
    new_numbers = {number: place for place, number in enumerate(new_order)}
    moved = QueryDict(mutable=True)
    for name, values in data.lists():
        in_a_row = re.fullmatch(rf"{prefix}-([0-9]+)-(.+)", name)
        if not in_a_row:
            moved.setlist(name, values)
            continue
        number, field = in_a_row.groups()
        names_a_lost_row = number not in kept and field in ("id", link)
        if number in new_numbers and not names_a_lost_row:
            moved.setlist(f"{prefix}-{new_numbers[number]}-{field}", values)
    moved[f"{prefix}-INITIAL_FORMS"] = str(len(kept))
    return moved
