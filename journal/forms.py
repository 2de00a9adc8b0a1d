"""The journal's editor."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Name, PickMany, Text
from journal.actions.drafts import Draft
from journal.actions.pages import Sharing
from journal.models import Page
from journal.queries.name_lookup import LONGEST_NAME


class PageForm(CampaignForm):
    title = Name(120, label="Title", show_hidden_initial=True)
    text = Text(
        label="Text",
        rows=14,
        max_length=None,
        help_text="Markdown. [[Name]] links to a person, place, faction, herb or page.",
    )
    was = forms.CharField(required=False, strip=False)
    """The text as it was when the editor opened."""
    audience = forms.ChoiceField(
        label="Who reads it",
        choices=Page.Audience.choices,
        widget=forms.RadioSelect,
        show_hidden_initial=True,
        help_text="The GM can read every page.",
    )
    readers = PickMany(label="The chosen players", required=False, show_hidden_initial=True)

    def __init__(self, *args: Any, page: Page | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.page = page
        self.offer("readers", self.viewer.campaign.members.players())
        if page and not page.is_managed_by(self.viewer):
            del self.fields["audience"], self.fields["readers"]

    def clean_was(self) -> str:
        return str(self.cleaned_data["was"]).replace("\r\n", "\n").replace("\r", "\n")

    def clean_text(self) -> str:
        return str(self.cleaned_data["text"]).replace("\r", "\n")

    def clean(self) -> dict[str, Any]:
        audience = self.cleaned_data.get("audience")
        if audience == Page.Audience.CHOSEN and not self.cleaned_data.get("readers"):
            self.add_error("readers", "Pick at least one player.")
        elif self._has_new_ticks():
            was_private = not self.page or self.page.audience == Page.Audience.PRIVATE
            if audience == Page.Audience.ALL:  # Of the two answers, that of the ticks tells fewer people.
                self.cleaned_data["audience"] = Page.Audience.CHOSEN
            elif audience == Page.Audience.PRIVATE and was_private:
                self.add_error("readers", "To share it with them, pick “Chosen players”. Or clear the ticks.")
        return self.cleaned_data

    def draft(self) -> Draft:
        """What a valid form holds."""
        sharing = None
        if "audience" in self.fields:
            sharing = Sharing(self.cleaned_data["audience"], self.cleaned_data["readers"])
        return Draft(
            title=self.cleaned_data["title"],
            text=self.cleaned_data["text"],
            was=self.cleaned_data["was"],
            sharing=sharing,
            changes_title=self._changes("title"),
            changes_sharing=self._changes("audience") or self._changes("readers"),
        )

    def _has_new_ticks(self) -> bool:
        is_from_the_editor = bool(self.page) or "initial-audience" in self.data
        return is_from_the_editor and bool(self.cleaned_data.get("readers")) and "readers" in self.changed_data

    def _changes(self, name: str) -> bool:
        return name in self.fields and (not self.page or name in self.changed_data)


class SuggestForm(forms.Form):
    q = forms.Field(required=False)

    def clean_q(self) -> str:
        """Whatever is typed is taken, and cut to the length of a name."""
        return str(self.cleaned_data["q"] or "")[:LONGEST_NAME]
