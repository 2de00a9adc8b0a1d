"""Importing, deleting and bringing back a campaign, and spreadsheets in and out."""

import base64

from django import forms

from campaigns.web.fields import Name, Pressed
from rulebook.errors import RuleError
from transfer.archives import MOST_ZIP_BYTES, in_words
from transfer.campaign_file.format import MOST_BYTES
from transfer.spreadsheets import files


class ImportCampaignForm(forms.Form):
    file = forms.FileField(
        label="A campaign's file",
        help_text=f"A zip of at most {in_words(MOST_ZIP_BYTES)}, or JSON of at most {in_words(MOST_BYTES)}.",
        widget=forms.FileInput({"accept": ".zip,.json,application/zip,application/json"}),
        error_messages={"required": "Choose a file.", "empty": "The file is empty."},
    )
    world_only = forms.BooleanField(
        label="Only its world, for a new party",
        required=False,
        help_text="World data, house rules, the calendar, NPCs, pictures and your journal. Known places stay known.",
    )
    name = Name(label="A new name", required=False, help_text="Empty keeps the one in the file.")


class AsSent(forms.Field):
    """Text that is only compared with something, so any is valid. It is empty if it was not sent."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: str | None) -> str:
        return value or ""


class DeleteCampaignForm(forms.Form):
    name = AsSent()


class BringBackForm(forms.Form):
    file = AsSent()


class DownloadSpreadsheetForm(forms.Form):
    xlsx = Pressed()


class SpreadsheetForm(forms.Form):
    """What both steps of a spreadsheet's import send."""

    empty = AsSent()

    @property
    def keep_text(self) -> bool:
        """Whether an empty cell leaves a stored text as it is. Until the form is sent, it does."""
        if not self.is_bound:
            return True
        return bool(self["empty"].data == "keep")


class UploadSpreadsheetForm(SpreadsheetForm):
    file = forms.FileField(allow_empty_file=True, error_messages={"required": "Choose a file."})

    def clean_file(self) -> bytes:
        upload = self.cleaned_data["file"]
        try:
            files.require_small(upload.size)
        except RuleError as refusal:
            raise forms.ValidationError(refusal.message) from None
        return bytes(upload.read())


class ConfirmSpreadsheetForm(SpreadsheetForm):
    """It carries the file again, in base 64, so that the server keeps nothing between the two steps."""

    content = AsSent()
    version = AsSent()
    shown = AsSent()

    def clean(self) -> None:
        # Not in `clean_content`, since a hidden field has no place to show its error.
        try:
            self.cleaned_data["content"] = base64.b64decode(self.cleaned_data["content"], validate=True)
        except ValueError:
            raise forms.ValidationError("The file did not arrive whole. Choose it again.") from None


class UploadVaultForm(forms.Form):
    file = forms.FileField(error_messages={"required": "Choose a zip.", "empty": "The file is empty."})


class ConfirmVaultForm(forms.Form):
    shown = AsSent()
