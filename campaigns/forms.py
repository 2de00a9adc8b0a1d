from typing import Any

from django import forms

from campaigns.models import HouseRules
from campaigns.models.house import CRITICALS, SETTINGS, setting_label
from campaigns.web.fields import CampaignForm, Name, Number, RealDice
from rulebook.dice import Pool
from rulebook.errors import RuleError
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


class SettingForm(CampaignForm):
    """One house rule."""

    NAMES = SETTINGS
    AUTHORS_OWN = ("equal_tallies", "rank_lock")
    """Rules from an earlier version of the game. The other settings are our rulings."""

    def __init__(self, *args: Any, name: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.name = name
        column: Any = HouseRules._meta.get_field(name)
        self.label = setting_label(name, self.viewer.house.ladder)
        self.reason = column.help_text
        self.default = column.default
        self.current = self.initial["value"] = getattr(self.viewer.house, name)
        self.is_authors_own = name in self.AUTHORS_OWN
        self.is_switch = isinstance(self.default, bool)
        if self.is_switch:
            self.fields["value"] = forms.BooleanField(required=False)
        else:
            least, most = (limit.limit_value for limit in column.validators[:2])
            if name in CRITICALS:
                most = most_criticals(self.viewer.house.ladder[CRITICALS.index(name)].pool)
            self.fields["value"] = Number(least, most)
            self.fields["value"].widget.attrs["aria-label"] = self.label
