"""Adding ties and memberships."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Pick, PlainLine
from characters.forms.pickers import shortlist
from characters.models import Character, Faction
from characters.models.querysets import CharacterQuerySet


class WordsForm(CampaignForm):
    words = PlainLine(
        80,
        label="The tie",
        widget=forms.TextInput({"placeholder": "owes money to", "autocapitalize": "off", "list": "tie-words"}),
        error_messages={"required": "Say what the tie is, such as “owes money to”."},
    )


class TieForm(WordsForm):
    other = Pick(label="A person", none="Nobody")
    faction = Pick(label="Or a faction", none="None")

    def __init__(self, *args: Any, character: Character, **kwargs: Any) -> None:
        self.character = character
        super().__init__(*args, **kwargs)

    def limit(self) -> None:
        self.fields["words"].label = f"{self.character}…"
        self.offer("other", shortlist(self, "other", _people(self).exclude(pk=self.character.pk)))
        self.offer("faction", Faction.objects.filter(campaign=self.viewer.campaign))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and bool(data["other"]) == bool(data["faction"]):
            self.add_error("other", "Pick either a person or a faction.")
        return data


class JoinForm(CampaignForm):
    faction = Pick(label="Faction or faith", none="Pick one", required=True)

    def limit(self) -> None:
        self.offer("faction", Faction.objects.filter(campaign=self.viewer.campaign))


class FactionTieForm(WordsForm):
    """From a faction's page. With no words, the person joins it."""

    who = Pick(label="Who", none="Pick someone", required=True)

    def limit(self) -> None:
        self.offer("who", shortlist(self, "who", _people(self)))
        self.fields["words"].required = False
        self.fields["words"].help_text = "Leave it empty for a member."


def _people(form: CampaignForm) -> CharacterQuerySet:
    settled = [Character.Status.ACTIVE, Character.Status.RETIRED]
    return Character.objects.open_to(form.viewer).filter(status__in=settled)
