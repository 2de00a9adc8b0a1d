from typing import Any

from django import forms

from campaigns.fields import Name, Number, Pick, RankField, TableForm
from characters.actions.npcs import MOST_AT_ONCE, Method
from characters.models import Armour, Weapon
from characters.trades import Catalogue
from rulebook.npcs import DICE


class HowMany(TableForm):
    count = Number(1, MOST_AT_ONCE, label="How many", initial=1)


class KitForm(TableForm):
    weapon = Pick(label="Weapon", none="Unarmed")
    armour = Pick(label="Armour", none="None")

    def limit(self) -> None:
        weapons = list(Weapon.objects.filter(campaign=self.viewer.campaign).select_related("skill"))
        self.offer("weapon", weapons)
        self.offer("armour", Armour.objects.filter(campaign=self.viewer.campaign))
        # A middling sidearm, so that a goon is ready without a thought.
        usual = min(
            weapons,
            key=lambda one: (abs(one.reach - 1), abs(one.damage - 3), one.skill.aptitude != "strength"),
            default=None,
        )
        self.initial["weapon"] = usual and usual.pk


class GoonForm(HowMany, KitForm):
    name = Name(label="Name", error_messages={"required": "Give a name, such as Guard."})
    alias = Name(label="Alias", required=False, help_text="What players call them until revealed.")
    rank = RankField()


class GeneratorForm(HowMany):
    method = forms.TypedChoiceField(
        label="Roll 5d10",
        coerce=Method,
        initial=Method.TRADE.value,
        widget=forms.RadioSelect,
        choices=[("trade", "Once, for the trade"), ("cluster", "For each cluster"), ("skill", "For every skill")],
    )
    trade = Pick(label="Trade", none="Any")
    name = Name(label="Name", required=False, help_text="Empty invents one.")
    powerful = forms.BooleanField(label="Powerful", required=False, help_text="Starts from Apprentice.")
    tens = Number(0, DICE, label="Tens on a real 5d10", required=False, help_text="Empty rolls for you.")

    def limit(self) -> None:
        self.catalogue = Catalogue(self.viewer)
        self.offer("trade", self.catalogue.trades)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("tens") is not None and (data.get("method") is not Method.TRADE or data.get("count") != 1):
            self.add_error("tens", "Real dice are for one NPC with one roll, for the trade. Empty this to go on.")
        return data


class SpawnForm(HowMany):
    name = Name(required=False)
