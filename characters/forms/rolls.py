"""Tests and rolls."""

from typing import Any

from django import forms

from campaigns.log.action import Action
from campaigns.web.fields import CampaignForm, Number, Pick, PickMany, PlainLine, RankField, RealDice, whole_number
from characters.forms.fields import Ids
from characters.models import Character, Skill
from characters.models.querysets import CharacterQuerySet
from characters.models.rolls import LONGEST_PURPOSE
from characters.queries.purposes import Purpose, movable_threads
from characters.wording import counted
from rulebook import progress_tracks
from rulebook.conditions import UNAFFECTED
from rulebook.ladder import AnyRank
from rulebook.skill_tests import Ability
from rulebook.tasks import Task
from threads.models import Thread

MOST_STEPS = 5


class Steps(forms.TypedChoiceField):
    """A signed count of modifiers."""

    def __init__(self, label: str, unit: str) -> None:
        harder = [(count, f"{counted(count, unit)} harder") for count in range(MOST_STEPS, 0, -1)]
        easier = [(-count, f"{counted(count, unit)} easier") for count in range(1, MOST_STEPS + 1)]
        choices = [*harder, (0, "None"), *easier]
        super().__init__(label=label, choices=choices, coerce=int, required=False, initial=0)

    def clean(self, value: Any) -> int:
        return int(super().clean(value) or 0)


class CircumstancesForm(CampaignForm):
    major = Steps("Big modifier", "rank")
    minor = Steps("Small modifier", "point")
    set_dv = Number(0, 99, label="Number needed", required=False, help_text="Overrides the rules.")


class PurposeField(PlainLine):
    def __init__(self) -> None:
        super().__init__(LONGEST_PURPOSE, label="What for", required=False)
        self.widget.attrs["placeholder"] = "To slip past the watch"


class TrackSteps(forms.TypedChoiceField):
    """How far a test moves a track."""

    def __init__(self, label: str, usual: int) -> None:
        most = progress_tracks.MOST_STEPS
        forwards = [(count, f"{count} forward") for count in range(most, 0, -1)]
        back = [(-count, f"{count} back") for count in range(1, most + 1)]
        choices = [*forwards, (0, "No move"), *back]
        super().__init__(label=label, choices=choices, coerce=int, required=False, initial=usual)
        self.empty_value = usual  # type: ignore[assignment]

    def prepare_value(self, value: Any) -> Any:
        """Without this, a list that was sent nothing would show its first choice."""
        if value in (None, ""):
            return self.initial
        return value


USUAL_STEPS = {"on_success": 1, "on_failure": 0}


class PurposeForm(CampaignForm):
    """What a test of the GM's is for, and the track that it is tied to."""

    purpose = PurposeField()
    thread = Pick(
        label="Moves the track of",
        none="No thread",
        error_messages={"invalid_choice": "That thread is closed, or has no track now. Pick again."},
    )
    on_success = TrackSteps("On a success", USUAL_STEPS["on_success"])
    on_failure = TrackSteps("On a failure", USUAL_STEPS["on_failure"])

    def limit(self) -> None:
        super().limit()
        self.threads = []
        if self["thread"].data or not isinstance(self.viewer, Action):  # Most tests are tied to none, and load none.
            self.threads = movable_threads(self.viewer)
        self.offer("thread", self.threads)

    @property
    def tied_thread(self) -> Thread | None:
        return self.so_far().get("thread")

    def the_purpose(self) -> Purpose:
        data = self.so_far()
        words = data.get("purpose", "")
        if not self.tied_thread:
            return Purpose(words)
        return Purpose(words, self.tied_thread.pk, data.get("on_success", 0), data.get("on_failure", 0))


def offer_who(form: CampaignForm, rows: CharacterQuerySet) -> None:
    """Offer the party as `who`, and anyone else among `rows` whom the link or the form already names."""
    named = [pk for pk in form["who"].data or [] if whole_number(pk)]
    form.offer("who", (rows.party() | rows.filter(pk__in=named)).with_stats())


class SkillForm(CampaignForm):
    skill = Pick(error_messages={"required": "Pick a skill."})

    def limit(self) -> None:
        super().limit()
        self.skills = list(Skill.objects.filter(campaign=self.viewer.campaign))
        self.offer("skill", self.skills)


class TestLinkForm(CampaignForm):
    """Whom the link to the test's panel names."""

    who = Ids()


class TestForm(SkillForm, CircumstancesForm, PurposeForm):
    """It previews itself, so its methods answer from whatever is filled in so far."""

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

    @property
    def tested(self) -> list[Character]:
        return list(self.so_far().get("who", []))

    @property
    def picked_skill(self) -> Skill | None:
        return self.so_far().get("skill")

    @property
    def is_a_call(self) -> bool:
        return self.so_far().get("how") == "call"

    def abilities(self) -> dict[Character, Ability]:
        skill = self.picked_skill
        if not skill:
            return {}
        return {character: character.ability(skill, self.viewer.house) for character in self.tested}

    def likely_and_other_skills(self) -> tuple[list[Skill], list[Skill]]:
        """For one character, their trained skills and the rest. For several, or for the untrained, all are likely."""
        if len(self.tested) == 1:
            [character] = self.tested
            if trained := [skill for skill in self.skills if character.track(skill).notches]:
                return trained, [skill for skill in self.skills if skill not in trained]
        return self.skills, []

    def task(self, rank: AnyRank) -> Task:
        data = self.so_far()
        return Task(rank, data.get("major", 0), data.get("minor", 0), data.get("set_dv"))

    def dvs(self, rank: AnyRank) -> dict[Character, int]:
        """What each of those tested needs. Their conditions count once a skill is picked."""
        task, skill = self.task(rank), self.picked_skill
        return {character: task.dv(character.bearer(skill)).value for character in self.tested}

    def dv_in_words(self, rank: AnyRank) -> str:
        """Like "12", or "12 to 15" where it is not the same for all."""
        dvs = list(self.dvs(rank).values()) or [self.task(rank).dv(UNAFFECTED).value]
        if min(dvs) == max(dvs):
            return str(dvs[0])
        return f"{min(dvs)} to {max(dvs)}"


class RollForm(CampaignForm):
    real_dice = RealDice()


class OwnRollForm(RollForm):
    purpose = PurposeField()
