"""Choosing what goes into a pack, and what to do with one's clashes."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.web.fields import CampaignForm, PickMany
from transfer.archives import MOST_ZIP_BYTES, in_words
from transfer.forms import AsSent
from transfer.packs.choosing import CHOOSABLE, label, offered
from transfer.packs.planning import Choice, Choices
from transfer.packs.rows import Ref

CLASH = "clash-"
"""Begins the name of each clash's field."""
CHOICES = [(choice.value, choice.value) for choice in Choice]


class MakePackForm(CampaignForm):
    secrets = forms.ChoiceField(
        choices=[("with", "With secrets"), ("without", "Without secrets")], initial="with", widget=forms.RadioSelect
    )

    def limit(self) -> None:
        for name, model in CHOOSABLE.items():
            picker = PickMany(required=False)
            picker.offer(offered(self.viewer.campaign, model))
            picker.choices = [(pk, label(row)) for pk, row in picker.rows.items()]
            self.fields[name] = picker

    @property
    def chosen(self) -> list[Ref]:
        return [Ref(model, row.pk) for name, model in CHOOSABLE.items() for row in self.cleaned_data.get(name, [])]

    def clean(self) -> None:
        if not self.errors and not self.chosen:
            raise forms.ValidationError("Choose at least one thing to put in the pack.")


class UploadPackForm(forms.Form):
    file = forms.FileField(
        label=f"A pack's zip, of at most {in_words(MOST_ZIP_BYTES)}",
        widget=forms.FileInput({"accept": ".zip,.json,application/zip,application/json"}),
        error_messages={"required": "Choose a file.", "empty": "The file is empty."},
    )


class PreviewPackForm(forms.Form):
    pack = AsSent()
    otherwise = forms.ChoiceField(choices=CHOICES, required=False)

    def clean_otherwise(self) -> Choice:
        """For each clash that has no choice of its own."""
        return Choice(self.cleaned_data["otherwise"] or Choice.MINE)


class MergePackForm(PreviewPackForm):
    shown = AsSent()
    hide_people = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields |= {name: forms.ChoiceField(choices=CHOICES) for name in data if name.startswith(CLASH)}

    @property
    def choices(self) -> Choices:
        data: dict[str, Any] = self.cleaned_data
        by_clash = {name.removeprefix(CLASH): Choice(data[name]) for name in data if name.startswith(CLASH)}
        return Choices(by_clash, data["otherwise"], data["hide_people"])
