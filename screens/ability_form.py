"""The form that makes or changes an ability. The model checks that its parts fit together."""

from typing import Any

from django import forms

from campaigns.models.ranks import rank_choices
from campaigns.web.fields import Number, Pick, PlainLine
from characters.models import Condition, Skill, SpecialAbility
from characters.models.abilities import MOST_AMOUNT, MOST_USES
from screens.thing_forms import RowForm


def _rank_or_none(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, required=False, coerce=int, empty_value=None)


def _one_of(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=choices)


class AbilityForm(RowForm):
    name = PlainLine(label="Name", error_messages={"required": "Type a name."})
    text = PlainLine(400, label="What it does, in words", required=False)
    result = _one_of("On success", SpecialAbility.Result.choices)
    target = _one_of("Used on", SpecialAbility.Target.choices)
    condition = Pick(label="Condition", none="None")
    amount = Number(1, MOST_AMOUNT, label="Damage or health", required=False)
    skill = Pick(label="Skill", none="None")
    least_rank = _rank_or_none("Needs the rank")
    difficulty = _rank_or_none("Tested against")
    opposing_skill = Pick(label="Or opposed by", none="No skill")
    uses = Number(1, MOST_USES, label="Uses", required=False, help_text="Empty is no limit.")
    per = _one_of("They return", [("", "No limit"), *SpecialAbility.Per.choices])

    def limit(self) -> None:
        campaign = self.viewer.campaign
        skills = list(Skill.objects.filter(campaign=campaign))
        self.offer("skill", skills)
        self.offer("opposing_skill", skills)
        self.offer("condition", Condition.objects.filter(campaign=campaign))
        for name, none in (("least_rank", "Any"), ("difficulty", "No difficulty")):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", none), *rank_choices(self.viewer.house.ladder)]
