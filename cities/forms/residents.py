"""Choosing who moves into a block, and where a person lives."""

from django import forms

from campaigns.web.fields import CampaignForm, Pick
from characters.forms.pickers import shortlist
from characters.models import Character


class MoveInForm(CampaignForm):
    who = Pick(label="Who", widget=forms.RadioSelect)
    secret = forms.BooleanField(
        label="In secret", required=False, help_text="Players who know them do not learn that they live here."
    )

    def limit(self) -> None:
        people = Character.objects.open_to(self.viewer).active().npcs()
        self.offer("who", shortlist(self, "who", people, living_only=True))
