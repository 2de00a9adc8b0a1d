"""Fields that several of this app's forms use."""

from typing import Any

from django import forms


class Ids(forms.Field):
    """Every value sent under one name, as text. They are only compared with rows' ids, so none is refused."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[str]:
        return list(value or [])
