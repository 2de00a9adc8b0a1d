"""The form of an opposed test. It is here since it lists the people of the scene first."""

from fractions import Fraction
from typing import Any

from django import forms

from campaigns.web.fields import Pick, RealDice, whole_number
from characters.forms.pickers import shortlist
from characters.forms.rolls import CircumstancesForm, PurposeForm, SkillForm
from characters.models import Character, Skill
from characters.queries.opposed import Contestant, Opposition
from rulebook.opposed import TRIER
from screens.queries import scene


class OpposedForm(SkillForm, CircumstancesForm, PurposeForm):
    """It previews itself, so its methods answer from whatever is filled in so far."""

    who = Pick(error_messages={"required": "Pick who tries."})
    opponent = Pick(label="Against", error_messages={"required": "Pick who opposes it."})
    opposing_skill = Pick(error_messages={"required": "Pick the opposing skill."})
    how = forms.ChoiceField(choices=[(how, how) for how in ("open", "secret", "call")])
    real_dice = RealDice()
    rival_dice = RealDice()

    def limit(self) -> None:
        super().limit()
        everyone = Character.objects.open_to(self.viewer)
        who_id = whole_number(self["who"].data or "") or 0
        self.offer("who", everyone.filter(pk=who_id).with_stats())
        others = everyone.active().exclude(pk=who_id)
        self.here = scene.people_of(others, scene.block_id_of(self.viewer, who_id) or scene.party_block_id(self.viewer))
        listed = shortlist(self, "opponent", others, living_only=True)
        self.elsewhere = [character for character in listed if character not in self.here]
        self.offer("opponent", [*self.here, *self.elsewhere])
        self.offer("opposing_skill", self.skills)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        opposition = self._opposition(data, data.get("opposing_skill"))
        for name in ("real_dice", "rival_dice"):
            if data.get(name) is not None and data.get("how") == "call":
                self.add_error(name, "Real dice are for rolling now. Empty this to ask.")
        if opposition and not opposition.rule.both_roll and data.get("rival_dice") is not None:
            self.add_error("rival_dice", f"Only {opposition.rollers[0].character} rolls. Empty this to go on.")
        return data

    def picked(self, name: str) -> Any:
        return self.so_far().get(name)

    def opposition(self) -> Opposition | None:
        return self._opposition(self.so_far(), self.picked("opposing_skill"))

    def odds_against(self, skill: Skill) -> Fraction | None:
        """Of the one who tries, if this were the opposing skill."""
        if opposition := self._opposition(self.so_far(), skill):
            return opposition.rule.odds(TRIER)
        return None

    def likely_and_other_skills(self) -> tuple[list[Skill], list[Skill]]:
        """The opponent's trained skills, the best first, with the one that is tried. Then the rest."""
        opponent = self.picked("opponent")
        likely = [skill for skill in self.skills if opponent.track(skill).notches or skill == self.picked("skill")]
        likely.sort(key=lambda skill: -opponent.track(skill).notches)
        return likely, [skill for skill in self.skills if skill not in likely]

    def _opposition(self, data: dict[str, Any], opposing_skill: Skill | None) -> Opposition | None:
        if not (data.get("who") and data.get("skill") and data.get("opponent") and opposing_skill):
            return None
        trier = Contestant(data["who"], data["skill"], self.viewer.house)
        opponent = Contestant(data["opponent"], opposing_skill, self.viewer.house)
        return Opposition.between(trier, opponent, data.get("major", 0), data.get("minor", 0), data.get("set_dv"))
