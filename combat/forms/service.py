"""Making up a squad in the middle of a fight."""

from typing import Any

from django import forms

from characters.forms.service import RecruitsForm
from combat.forms.fights import SideField
from rulebook.clash import Side


class FightingRecruitsForm(RecruitsForm):
    side = SideField(label="Side")
    hidden = forms.BooleanField(label="Out of the players' sight", required=False)

    def usual_values(self) -> dict[str, Any]:
        return super().usual_values() | {"side": Side.FOES.value}
