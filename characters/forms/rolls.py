from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Number, Pick, PickMany, RankField, RealDice
from characters.models import Character, Skill
from characters.models.people import CharacterQuerySet
from rulebook.ranks import Rank
from rulebook.skill_tests import circumstances, difficulty
from rulebook.working import Sum


class Steps(forms.TypedChoiceField):
    """A signed count of modifiers."""

    def __init__(self, label: str, one: str, many: str) -> None:
        def words(count: int) -> str:
            return f"{abs(count)} {one if abs(count) == 1 else many} {'harder' if count > 0 else 'easier'}"

        choices = [(count, words(count) if count else "None") for count in range(5, -6, -1)]
        super().__init__(label=label, choices=choices, coerce=int, required=False, initial=0)

    def clean(self, value: Any) -> int:
        return int(super().clean(value) or 0)


class CircumstancesForm(CampaignForm):
    major = Steps("Major", "rank", "ranks")
    minor = Steps("Minor", "point", "points")
    set_dv = Number(0, 99, label="Your own DV", required=False, help_text="Replaces the rules' figure.")


def offer_who(form: CampaignForm, rows: CharacterQuerySet) -> None:
    """Offer the party as `who`, and anyone else among `rows` whom the link or the form already names."""
    named = [pk for pk in form["who"].data or [] if pk.isascii() and pk.isdigit() and len(pk) < 16]
    form.offer("who", (rows.party() | rows.filter(pk__in=named)).with_stats())


class SkillForm(CampaignForm):
    skill = Pick(error_messages={"required": "Pick a skill."})

    def limit(self) -> None:
        self.skills = list(Skill.objects.filter(campaign=self.viewer.campaign))
        self.offer("skill", self.skills)


class TestForm(SkillForm, CircumstancesForm):
    who = PickMany(error_messages={"required": "Pick who is tested."})
    how = forms.ChoiceField(
        choices=[("open", "Roll openly"), ("secret", "Roll in secret"), ("call", "Ask on the phone")],
        widget=forms.RadioSelect,
        label="How",
    )
    rank = RankField()
    real_dice = RealDice()

    def limit(self) -> None:
        super().limit()
        offer_who(self, Character.objects.open_to(self.viewer))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("real_dice") is not None and (len(data.get("who", [])) > 1 or data.get("how") == "call"):
            self.add_error("real_dice", "Real dice are for one character rolling now. Empty this to go on.")
        return data

    def dv(self, rank: Rank) -> Sum:
        data = self.cleaned_data
        return difficulty(rank, circumstances(data.get("major", 0), data.get("minor", 0))).overridden(
            data.get("set_dv")
        )


class RollForm(CampaignForm):
    real_dice = RealDice()
