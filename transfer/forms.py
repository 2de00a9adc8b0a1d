"""Importing a campaign."""

from django import forms

from campaigns.web.fields import FieldGroup, Name
from transfer.campaign_file.format import MOST_BYTES


class ImportForm(forms.Form):
    bound_field_class = FieldGroup

    file = forms.FileField(
        label=f"A campaign's file, of at most {MOST_BYTES // 10**6} MB",
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose a file.", "empty": "The file is empty."},
    )
    world_only = forms.BooleanField(
        label="Only its world, for a new party",
        required=False,
        help_text="World data, house rules, the calendar, NPCs and your journal. What was revealed stays revealed.",
    )
    name = Name(label="A new name", required=False, help_text="Empty keeps the one in the file.")
