"""The journal's editor."""

from typing import Any

from django import forms

from campaigns.text.alphabet import UNSTORABLE
from campaigns.web.fields import CampaignForm, Name, PickMany, Text
from journal.actions.drafts import Draft
from journal.actions.pages import Sharing
from journal.models import LONGEST_FOLDER, LONGEST_TITLE, Page
from journal.queries.name_lookup import LONGEST_NAME
from journal.text.labels import tag_spelling, tidy_folder


class PageForm(CampaignForm):
    title = Name(LONGEST_TITLE, label="Title", show_hidden_initial=True)
    folder = Name(
        LONGEST_FOLDER,
        label="Folder",
        required=False,
        show_hidden_initial=True,
        widget=forms.TextInput({"list": "folders"}),
        help_text="Such as Places/Harbour. Players never see folders.",
    )
    text = Text(
        label="Text",
        rows=14,
        max_length=None,
        help_text="Markdown, as Obsidian writes it.",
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
        if not self.viewer.is_gm:
            del self.fields["folder"]
        if page and not page.is_managed_by(self.viewer):
            del self.fields["audience"], self.fields["readers"]

    def clean_folder(self) -> str:
        return tidy_folder(self.cleaned_data["folder"])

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
            folder=self.cleaned_data.get("folder"),
            changes_folder=self._changes("folder"),
        )

    def _has_new_ticks(self) -> bool:
        is_from_the_editor = bool(self.page) or "initial-audience" in self.data
        return is_from_the_editor and bool(self.cleaned_data.get("readers")) and "readers" in self.changed_data

    def _changes(self, name: str) -> bool:
        return name in self.fields and (not self.page or name in self.changed_data)


class ContentsForm(forms.Form):
    """Whatever is asked for is taken. A folder or a tag that no page has is empty."""

    folder = forms.Field(required=False)
    tag = forms.Field(required=False)

    def clean_folder(self) -> str:
        return tidy_folder(self._typed("folder"))

    def clean_tag(self) -> str:
        return tag_spelling(self._typed("tag").removeprefix("#"))

    def _typed(self, name: str) -> str:
        return UNSTORABLE.sub("", self.cleaned_data[name] or "")[:LONGEST_FOLDER]


class SuggestForm(forms.Form):
    q = forms.Field(required=False)

    def clean_q(self) -> str:
        """Whatever is typed is taken, and cut to the length of a name."""
        return str(self.cleaned_data["q"] or "")[:LONGEST_NAME]
