from typing import Any

from django import forms

from campaigns.models import HouseRules
from campaigns.models.house import CRITICALS, setting_label
from campaigns.web.fields import CampaignForm, Name, Number, RealDice
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.skill_tests import most_criticals


class NameForm(forms.Form):
    name = Name()


class UndoLatestForm(forms.Form):
    toast = Number(0, 10**15, required=False, help_text="The number of the event whose notice is showing.")


class RewindForm(forms.Form):
    version = forms.CharField(required=False, help_text="The campaign's, when the list of what goes was shown.")


class DiceForm(CampaignForm):
    dice = Name(label="Dice", help_text="Like 2d6, d20+3, 1d20-1d4, d% or 4d6kh3 (keep the highest 3).")
    real_dice = RealDice("Or the total of real dice")
    secret = forms.BooleanField(label="In secret", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # These dice may total less than 0, and a number pad has no minus.
        del self.fields["real_dice"].widget.attrs["inputmode"]

    def clean_dice(self) -> Pool:
        try:
            return Pool.parse(self.cleaned_data["dice"])
        except RuleError as error:
            raise forms.ValidationError(error.message) from None


AUTHORS_OWN = ("equal_tallies", "rank_lock")
"""Rules from an earlier version of the game. The other settings are our rulings."""


def setting_field(name: str, house: House, *, for_any_dice: bool = False) -> forms.Field:
    """For one house rule. Criticals are held to their rank's dice, unless those are being edited too."""
    column: Any = HouseRules._meta.get_field(name)
    field: forms.Field
    if isinstance(column.default, bool):
        field = forms.BooleanField(required=False, widget=forms.CheckboxInput({"role": "switch"}))
    else:
        least, most = (limit.limit_value for limit in column.validators[:2])
        if name in CRITICALS and not for_any_dice:
            most = most_criticals(house.ladder[CRITICALS.index(name)].pool)
        field = Number(least, most)
    field.label = field.widget.attrs["aria-label"] = setting_label(name, house.ladder)
    field.help_text = column.help_text
    field.initial = getattr(house, name)
    return field


class SettingForm(CampaignForm):
    """One house rule."""

    def __init__(self, *args: Any, name: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["value"] = setting_field(name, self.viewer.house)
