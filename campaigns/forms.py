from dataclasses import fields
from typing import Any

from django import forms

from campaigns.fields import Name, Number, RealDice, TableForm
from campaigns.models import HouseRules
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.house import House


class NameForm(forms.Form):
    name = Name()


class DiceForm(TableForm):
    dice = Name(label="Dice", help_text="Like 2d6, d20 or 1d6+2d4+3.")
    real_dice = RealDice("Or the total of real dice")
    secret = forms.BooleanField(label="In secret", required=False)

    def clean_dice(self) -> Pool:
        try:
            return Pool.parse(self.cleaned_data["dice"])
        except RuleError as error:
            raise forms.ValidationError(error.message) from None


class SettingForm(TableForm):
    """One house rule."""

    NAMES = tuple(field.name for field in fields(House))

    def __init__(self, *args: Any, name: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.name = name
        column: Any = HouseRules._meta.get_field(name)
        self.label, self.reason, self.default = column.verbose_name, column.help_text, column.default
        self.current = self.initial["value"] = getattr(self.viewer.house, name)
        self.is_switch = isinstance(self.default, bool)
        if self.is_switch:
            self.fields["value"] = forms.BooleanField(required=False)
        else:
            self.fields["value"] = Number(*(limit.limit_value for limit in column.validators[:2]))
            self.fields["value"].widget.attrs["aria-label"] = self.label
