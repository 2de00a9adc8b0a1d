"""Putting a condition on people, and picking among those who have one."""

from typing import Any

from django import forms

from campaigns.log.action import GM
from campaigns.web.fields import CampaignForm, Number, Pick, PickMany, PlainLine, whole_number
from characters.forms.fields import Ids
from characters.forms.pickers import shortlist
from characters.models import Character, Condition, Skill
from characters.models.conditions import COUNTED, MOST_LENGTH, MOST_MAJOR_STEPS, MOST_MINOR_STEPS, TESTS_TOUCHED, Lasts
from characters.models.world import MOST_SPEED
from characters.queries import conditions
from characters.queries.audiences import onlookers
from combat.models import Fight
from rulebook.clash import Side
from rulebook.conditions import ALL_TESTS, NAMED_SKILLS
from rulebook.health import MOST_DAMAGE, MOST_DR
from screens.queries import scene

FIGURES = ("major", "minor", "speed", "damage", "dr")
SECRECY = {"": None, "open": False, "secret": True}
PARTY = "party"
GROUP_LABELS = {PARTY: "The whole party", "party-side": "The party's side", "foes-side": "The foes"}


def _change(label: str, most: int) -> Number:
    return Number(-most, most, label=label, required=False, widget=forms.NumberInput({"placeholder": "0"}))


class ApplyForm(CampaignForm):
    """Each condition has a button. If none of those sent the form, one is made up from `name` and what follows it."""

    fight = forms.CharField(required=False, widget=forms.HiddenInput)
    groups = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    who = PickMany(label="On whom", required=False)
    lasts = forms.ChoiceField(label="For", required=False, choices=[("", "As usual"), *Lasts.choices])
    length = Number(1, MOST_LENGTH, label="Rounds or days", required=False)
    secrecy = forms.ChoiceField(
        label="Who knows", required=False, choices=[("", "As usual"), ("open", "Everyone"), ("secret", "Only you")]
    )
    condition = Pick(required=False)

    name = PlainLine(label="They are…", required=False, widget=forms.TextInput({"placeholder": "Soaked"}))
    touches = forms.ChoiceField(label="It touches", required=False, choices=TESTS_TOUCHED)
    skills = PickMany(required=False)
    major = _change("Ranks harder", MOST_MAJOR_STEPS)
    minor = _change("DV harder by", MOST_MINOR_STEPS)
    speed = _change("Speed", MOST_SPEED)
    damage = _change("Damage", MOST_DAMAGE)
    dr = _change("DR", MOST_DR)

    def limit(self) -> None:
        self.conditions = conditions.known_to(self.viewer)
        self.offer("condition", self.conditions)
        self.offer("skills", Skill.objects.filter(campaign=self.viewer.campaign))
        self.members_of: dict[str, list[Character]] = {}
        fight_id = whole_number(str(self["fight"].value())) or 0
        if fight := Fight.objects.seen_by(self.viewer).filter(pk=fight_id).first():
            self.people = self._fighters(fight)
        else:
            self.people = self._anyone()
        self.offer("who", self.people)
        groups = self.fields["groups"]
        assert isinstance(groups, forms.MultipleChoiceField)
        groups.choices = [(key, GROUP_LABELS[key]) for key, members in self.members_of.items() if members]

    def _fighters(self, fight: Fight) -> list[Character]:
        sides = dict(fight.fighters.values_list("character", "side"))
        fighters = Character.objects.filter(pk__in=sides).with_conditions().living()
        for side in Side:
            self.members_of[f"{side.value}-side"] = [fighter for fighter in fighters if sides[fighter.pk] == side]
        return [fighter for members in self.members_of.values() for fighter in members]

    def _anyone(self) -> list[Character]:
        candidates = Character.objects.open_to(self.viewer).active().with_conditions()
        listed = shortlist(self, "who", candidates, living_only=True)
        party = [person for person in listed if not person.is_npc]
        self.members_of[PARTY] = party
        here = scene.people_of(candidates, scene.party_block_id(self.viewer))
        return list(dict.fromkeys([*party, *here, *listed]))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.bearers and not {"who", "groups"} & set(self.errors):
            self.add_error("who", "Pick who gets it.")
        if "condition" in self.errors or "name" in self.errors:
            return data
        usual = Lasts.UNTIL_REMOVED
        if data["condition"]:
            usual = data["condition"].lasts
        elif not data["name"]:
            self.add_error("condition", "Tap a condition, or make one up and name it.")
        elif data.get("touches") == NAMED_SKILLS and not data.get("skills"):
            self.add_error("skills", "Pick the skills that it touches.")
        if data.get("length") and (data.get("lasts") or usual) not in COUNTED:
            self.add_error("length", "Pick “Some rounds” or “Some days” beside this, or empty it.")
        return data

    @property
    def bearers(self) -> list[Character]:
        chosen = list(self.cleaned_data.get("who", []))
        for group in self.cleaned_data.get("groups", []):
            chosen += self.members_of[group]
        return [person for person in self.people if person in chosen]

    @property
    def secret(self) -> bool | None:
        """None leaves it as it was, or as the condition usually is."""
        return SECRECY[self.cleaned_data["secrecy"]]

    def made_up(self) -> Condition:
        """Unsaved. How it is put on now becomes what is usual for it."""
        data = self.cleaned_data
        secret = self.secret
        if secret is None:  # An open one is listed on the players' rules page.
            secret = all(bearer.hides_conditions or onlookers(bearer) == GM for bearer in self.bearers)
        return Condition(
            campaign=self.viewer.campaign,
            name=data["name"],
            touches=data["touches"] or ALL_TESTS,
            lasts=data["lasts"] or Lasts.UNTIL_REMOVED,
            length=data["length"],
            secret=secret,
            **{figure: data[figure] or 0 for figure in FIGURES},
        )


class BearersForm(CampaignForm):
    """The button names them, so "everyone" is only those whom the GM saw listed."""

    who = Ids()

    def among(self, condition: Condition) -> list[Character]:
        """Those of them who still have it."""
        ids = [whole_number(text) for text in self.cleaned_data["who"]]
        bearers = Character.objects.open_to(self.viewer).filter(conditions__condition=condition)
        return [bearer for bearer in bearers.with_conditions() if bearer.pk in ids]
