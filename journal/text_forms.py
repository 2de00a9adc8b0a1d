"""What the editor of a long text sends."""

from django import forms

from campaigns.web.fields import CampaignForm, Pressed, Text
from journal.actions.prose import Typing


class TextForm(CampaignForm):
    text = Text(max_length=None)
    was = Text(max_length=None)

    def typing(self) -> Typing:
        return Typing(self.cleaned_data["text"].replace("\r", "\n"), self.cleaned_data["was"].replace("\r", "\n"))


class RulingForm(TextForm):
    remove = Pressed()

    def typing(self) -> Typing:
        """Removing is deleting every word that the GM saw, so what another screen has added meanwhile is kept."""
        typing = super().typing()
        if self.cleaned_data["remove"]:
            return Typing("", typing.was)
        return typing


class PreviewForm(CampaignForm):
    text = Text(max_length=None)
    holder = forms.CharField(required=False)
    as_players = forms.BooleanField(required=False)
