"""Ending the evening."""

from django import forms

from campaigns.web.fields import CampaignForm


class EndEveningForm(CampaignForm):
    tells_personal = forms.BooleanField(
        required=False,
        label="Tell everyone of each character’s insights, gains and purchases",
        help_text="So far only their own players know. Otherwise they stay in the secret passage.",
    )
