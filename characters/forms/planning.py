"""Planning downtime, and the GM's changes to a plan."""

from django import forms

from campaigns.web.fields import CampaignForm, MoneyField, Name, Number, PickMany, Pressed
from characters.forms.fields import Ids
from characters.forms.rolls import SkillForm, offer_who
from characters.models import Character, Skill
from rulebook.downtime import YEAR


class PlanForm(CampaignForm):
    """The same plan can be made for several at once."""

    who = PickMany(label="Who", error_messages={"required": "Pick who does it."})

    def limit(self) -> None:
        super().limit()
        offer_who(self, Character.objects.open_to(self.viewer).active())


class TrainForm(PlanForm, SkillForm):
    fee = MoneyField(label="A different fee", required=False, help_text="Leave it empty for the usual fee.")

    def limit(self) -> None:
        """A skill that takes a label, such as a Thaumaturge's faith, has a box for it."""
        super().limit()
        for skill in self.skills:
            if skill.label:
                question = f"{skill}: which {skill.label}?"
                self.fields[self.label_field(skill)] = Name(label=question, required=False)

    @staticmethod
    def label_field(skill: Skill) -> str:
        return f"label{skill.pk}"

    def label_box(self, skill: Skill) -> forms.BoundField:
        return self[self.label_field(skill)]

    def typed_label(self) -> str:
        return str(self.cleaned_data.get(self.label_field(self.cleaned_data["skill"]), ""))


class OtherForm(PlanForm):
    days = Number(1, YEAR, label="Days")
    label = Name(120, label="Doing what", required=False, help_text="Leave it empty for plain rest.")


class ActivityForm(CampaignForm):
    days = Number(1, YEAR, label="Days in all", required=False)
    fee = MoneyField(label="Fee", required=False, help_text="Leave it empty for the usual fee.")


class PauseForm(CampaignForm):
    resume = Pressed()


class ApprovalForm(CampaignForm):
    shown = Ids()
