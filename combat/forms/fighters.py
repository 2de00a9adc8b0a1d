"""What one fighter does, and the GM's rulings on them."""

from django import forms

from campaigns.web.fields import CampaignForm, Number, Pressed
from combat.forms.fights import SideField
from rulebook.hexes import RADIUS, Flank, Hex
from rulebook.melee import Leaving

FLANKS = [
    (Flank.NONE.value, "Not flanked"),
    (Flank.MINOR.value, "Flanked from the side"),
    (Flank.MAJOR.value, "Flanked front and back"),
]


class FighterForm(CampaignForm):
    side = SideField(label="Side")
    arrives = Number(1, 999, label="Arrives in round")
    flanked = forms.ChoiceField(label="Flanked", choices=FLANKS)
    maneuver = Number(0, 9, label="Their called shots are easier by", help_text="Ranks, as for climbing on.")
    exposed = Number(0, 9, label="Called shots at them are easier by", help_text="Ranks, as when tripped.")
    hidden = forms.BooleanField(label="Out of the players' sight", required=False)
    keeps_alias = forms.BooleanField(
        label="Keep their alias", required=False, help_text="Otherwise players learn the name of one on their side."
    )

    def only_sent(self) -> "FighterForm":
        """A button on the fight's page sends just one of these."""
        self.fields = {name: field for name, field in self.fields.items() if name in self.data}
        return self


class HexForm(CampaignForm):
    q = Number(-RADIUS * 3, RADIUS * 3)
    r = Number(-RADIUS * 3, RADIUS * 3)

    def hex(self) -> Hex:
        return Hex(self.cleaned_data["q"], self.cleaned_data["r"])


class FoeForm(CampaignForm):
    foe = Number(1, 10**15)


class ClosedForm(FoeForm):
    closed = Pressed()


class LeaveForm(CampaignForm):
    how = forms.TypedChoiceField(
        choices=[(way.value, way.value) for way in Leaving], coerce=Leaving, empty_value=None, required=False
    )
