"""Writing a hook."""

from django import forms

from campaigns.web.fields import CampaignForm, Text
from cities.models import Hook


class HookForm(CampaignForm):
    text = Text(3, Hook._meta.get_field("text").max_length, label="What could start an adventure here?")

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if not text:
            raise forms.ValidationError("Write the hook first.")
        return text
