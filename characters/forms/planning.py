from campaigns.fields import MoneyField, Name, Number, PickMany, TableForm
from characters.forms.rolls import SkillForm, offer_who
from characters.models import Character
from rulebook.downtime import YEAR
from rulebook.retainers import BRAVEST


class PlanForm(TableForm):
    """The same plan can be made for several at once."""

    who = PickMany(label="Who", error_messages={"required": "Pick who does it."})

    def limit(self) -> None:
        super().limit()
        offer_who(self, Character.objects.open_to(self.viewer).active())


class TrainForm(PlanForm, SkillForm):
    fee = MoneyField(label="Your own fee", required=False, help_text="Empty follows the house rule.")


class OtherForm(PlanForm):
    days = Number(1, YEAR, label="Days")
    label = Name(120, label="Doing what", required=False, help_text="Empty is plain rest.")


class ActivityForm(TableForm):
    days = Number(1, YEAR, label="Days in all", required=False)
    fee = MoneyField(label="Fee", required=False, help_text="Empty follows the house rule.")


class MoraleForm(TableForm):
    morale = Number(BRAVEST, 20)
