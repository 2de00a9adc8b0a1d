"""Making NPCs, and hiding or revealing them."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Name, Number, Pick, Pressed, RankField
from characters.actions.npcs import MOST_AT_ONCE, THE_ONE_ROLL, Method
from characters.models import Armour, Weapon
from characters.queries.trades import Catalogue
from rulebook.ladder import SECOND
from rulebook.npcs import DICE
from rulebook.ranks import APTITUDES

ROLLS = {
    Method.TRADE: "one roll, for the trade",
    Method.CLUSTER: "a roll for each cluster",
    Method.SKILL: "a roll for every skill",
}


class HowMany(CampaignForm):
    count = Number(1, MOST_AT_ONCE, label="How many", initial=1)


class KitForm(CampaignForm):
    weapon = Pick(label="Weapon", none="Unarmed")
    armour = Pick(label="Armour", none="None")

    def limit(self) -> None:
        weapons = list(Weapon.objects.filter(campaign=self.viewer.campaign).select_related("skill"))
        self.offer("weapon", weapons)
        self.offer("armour", Armour.objects.filter(campaign=self.viewer.campaign))
        if weapons:
            self.initial["weapon"] = min(weapons, key=_distance_from_a_sidearm).pk


def _distance_from_a_sidearm(weapon: Weapon) -> tuple[int, int, bool]:
    """The form starts with a middling sidearm, so that a goon is ready without a thought."""
    return abs(weapon.reach - 1), abs(weapon.damage - 3), weapon.skill.aptitude != "strength"


class GoonForm(HowMany, KitForm):
    name = Name(label="Name", error_messages={"required": "Give a name, such as Guard."})
    alias = Name(label="Players call them", required=False, help_text="Until revealed.")
    rank = RankField()


class GeneratorForm(HowMany):
    method = forms.TypedChoiceField(
        label="Roll 5d10 for their ranks",
        help_text="A cluster is those of the trade’s skills that share an aptitude.",
        coerce=Method,
        initial=Method.TRADE.value,
        widget=forms.RadioSelect,
        choices=[("trade", "Once, for the trade"), ("cluster", "For each cluster"), ("skill", "For every skill")],
    )
    trade = Pick(label="Trade", none="Any")
    name = Name(label="Name", required=False, help_text="If empty, one is made up.")
    powerful = forms.BooleanField(label="Powerful", required=False)
    tens = Number(0, DICE, label="Tens on a real 5d10", required=False, help_text="Empty rolls for you.")

    def limit(self) -> None:
        self.catalogue = Catalogue(self.viewer)
        self.fields["powerful"].help_text = f"Starts from {self.viewer.house.ladder[SECOND].label}."
        self.offer("trade", self.catalogue.trades)
        # For each method, its boxes for real dice: the field's name, and the roll that it stands for.
        self.boxes = {
            Method.TRADE: {"tens": THE_ONE_ROLL},
            Method.CLUSTER: {f"tens_{aptitude}": aptitude.title() for aptitude in APTITUDES},
            Method.SKILL: {f"tens_{skill.pk}": skill.name for skill in self.catalogue.skills},
        }
        for name, roll in (self.boxes[Method.CLUSTER] | self.boxes[Method.SKILL]).items():
            self.fields[name] = Number(0, DICE, label=roll, required=False)

    def cluster_boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.boxes[Method.CLUSTER]]

    def skill_boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.boxes[Method.SKILL]]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for method, boxes in self.boxes.items():
            filled = [name for name in boxes if data.get(name) is not None]
            if filled and (data.get("method") is not method or data.get("count") != 1):
                message = f"These real dice are for one NPC with {ROLLS[method]}. Empty them to go on."
                self.add_error(filled[0], message)
        return data

    def values(self) -> dict[str, Any]:
        """Arguments for `generate`."""
        data = self.cleaned_data
        real_tens = {roll: data[name] for name, roll in self.boxes[data["method"]].items() if data[name] is not None}
        return {"real_tens": real_tens, **{name: data[name] for name in ("method", "trade", "name", "powerful")}}


class SpawnForm(HowMany):
    name = Name(required=False)


class HideForm(CampaignForm):
    hide = Pressed()
