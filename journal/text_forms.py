"""What the editor of a long text sends."""

from django import forms

from campaigns.web.fields import CampaignForm, Text
from journal.actions.prose import Typing


class TextForm(CampaignForm):
    text = Text(max_length=None)
    was = Text(max_length=None)

    def typing(self) -> Typing:
        return Typing(self.cleaned_data["text"].replace("\r", "\n"), self.cleaned_data["was"].replace("\r", "\n"))


class PreviewForm(CampaignForm):
    text = Text(max_length=None)
    holder = forms.CharField(required=False)
    as_players = forms.BooleanField(required=False)
