"""The forms that make things, and those on the pages of creatures, factions, herbs and items."""

from decimal import Decimal
from typing import Any

from django import forms

from campaigns.models import GameRow
from campaigns.models.ranks import rank_choices
from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, MoneyField, Number, Pick, PlainLine, Pressed
from characters.forms.people import injury_names_field, size_field
from characters.models import Condition, Faction, Skill
from characters.models.world import MOST_HEALTH, MOST_INJURIES, MOST_RANGE, MOST_SPEED, MOST_WEIGHT_CLASS
from cities.models import BlockKind, City, Neighborhood
from rulebook.health import MOST_DAMAGE, MOST_DR, MOST_REACH
from screens.queries.things.kinds import NOUNS
from wares.models.goods import MOST_IN_A_BUNDLE

LONGEST_NAME = 60
LONGEST_TITLE = 120


class NameForm(CampaignForm):
    name = PlainLine(LONGEST_NAME, label="Name", error_messages={"required": "Type a name."})


class RowForm(CampaignForm):
    """Each field is named for its column. The values that it began with are sent too, to tell what the GM changed."""

    def __init__(self, viewer: Viewer, data: Any = None, *, row: GameRow | None = None) -> None:
        super().__init__(viewer, data)
        if row:
            self.initial = {name: row.serializable_value(name) for name in self.fields}
            for field in self.fields.values():
                field.show_hidden_initial = True

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class CreatureForm(RowForm):
    rank = forms.TypedChoiceField(label="Combat rank", coerce=int)
    athlete = forms.TypedChoiceField(label="Athlete rank", coerce=int, help_text="Resists poison.")
    aptitude = Number(1, 6, label="Aptitude")
    health = Number(1, MOST_HEALTH, label="Health", help_text="For each injury.")
    max_injuries = Number(1, MOST_INJURIES, label="Injuries")
    shape = PlainLine(40, label="Pyramid", required=False, help_text="Rows from the top, like “3, 4”.")
    attack = PlainLine(40, label="Attack")
    damage = Number(0, MOST_DAMAGE, label="Damage")
    reach = Number(0, MOST_REACH, label="Reach")
    dr = Number(0, MOST_DR, label="Armour")
    speed = Number(0, MOST_SPEED, label="Speed", required=False, help_text="Empty follows the rule.")
    weight_class = Number(
        1, MOST_WEIGHT_CLASS, label="Weight class", required=False, help_text="Empty follows the rule."
    )
    size = size_field()
    injury_names = injury_names_field()

    def limit(self) -> None:
        for name in ("rank", "athlete"):
            field: Any = self.fields[name]
            field.choices = rank_choices(self.viewer.house.ladder)


class FactionForm(RowForm):
    kind = forms.ChoiceField(label="Kind", choices=Faction.Kind.choices, help_text="Some trades join one of a kind.")
    teaches_herbs = forms.BooleanField(
        label="Teaches herb lore", required=False, help_text="Its Thaumaturges can know herbs' hidden effects."
    )


class AngerForm(CampaignForm):
    peace = Pressed()


class GoodForm(RowForm):
    price = MoneyField(label="Price")
    bundle = Number(1, MOST_IN_A_BUNDLE, label="Bundle", help_text="How many the price buys.")


class WeaponForm(RowForm):
    price = MoneyField(label="Price")
    damage = Number(0, MOST_DAMAGE, label="Damage")
    reach = Number(0, MOST_REACH, label="Reach", help_text="0 for a ranged weapon.")
    range = Number(0, MOST_RANGE, label="Range", help_text="In hexes. 0 for a melee weapon.")
    ammunition = PlainLine(40, label="Shoots", required=False, help_text="Such as Arrows.")
    skill = Pick(label="Skill")

    def limit(self) -> None:
        self.offer("skill", Skill.objects.filter(campaign=self.viewer.campaign, role=Skill.Role.COMBATANT))


class ArmourForm(RowForm):
    price = MoneyField(label="Price")
    dr = Number(0, MOST_DR, label="Damage reduction")


class MiracleForm(RowForm):
    name = PlainLine(label="Miracle", error_messages={"required": "Type a name."})
    text = PlainLine(400, label="What it does", required=False)


class PartForm(RowForm):
    name = PlainLine(40, label="Part", error_messages={"required": "Type a name, such as leaves."})
    dose = forms.DecimalField(label="Ounces in a dose", min_value=Decimal("0.01"), max_digits=10, decimal_places=2)


class EffectForm(RowForm):
    name = PlainLine(
        40,
        label="Effect",
        help_text="“healing” and “poison” act by rule. Any other is yours to judge, or gives a condition.",
        error_messages={"required": "Type an effect."},
    )
    condition = Pick(label="When it acts, the drinker is", none="No condition")
    overdose = Pick(label="Too much may leave them", none="No condition")

    def limit(self) -> None:
        conditions = list(Condition.objects.seen_by(self.viewer))
        self.offer("condition", conditions)
        self.offer("overdose", conditions)


FIGURES_FORMS: dict[str, type[RowForm]] = {
    "creature": CreatureForm,
    "faction": FactionForm,
    "good": GoodForm,
    "weapon": WeaponForm,
    "armour": ArmourForm,
}


class NewThingForm(CampaignForm):
    kind = forms.ChoiceField(choices=NOUNS, error_messages={"required": "Tap what it is."})
    name = PlainLine(LONGEST_TITLE, label="Name", error_messages={"required": "Type a name."})
    city = Pick(label="Or as a neighborhood of", required=False)
    neighborhood = Pick(label="Or as a block in", required=False)
    block_kind = Pick(label="Of the kind", required=False)

    def limit(self) -> None:
        self.offer("city", City.objects.seen_by(self.viewer))
        self.offer("neighborhood", Neighborhood.objects.seen_by(self.viewer))
        self.offer("block_kind", BlockKind.objects.filter(campaign=self.viewer.campaign))
        if not self.initial.get("name"):
            self.fields["name"].widget.attrs["autofocus"] = True

    def clean(self) -> dict[str, Any]:
        if not self.errors and self.cleaned_data["kind"] != "page" and len(self.cleaned_data["name"]) > LONGEST_NAME:
            self.add_error("name", f"Only a page's name may be longer than {LONGEST_NAME} characters.")
        return self.cleaned_data
