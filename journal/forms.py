"""A page of the journal."""

from typing import Any

from django import forms

from campaigns.web.fields import CampaignForm, Name, PickMany, Text
from journal.models import Page
from rulebook.errors import RuleError


class PageForm(CampaignForm):
    title = Name(120, label="Title", show_hidden_initial=True)
    text = Text(
        label="Text",
        rows=14,
        max_length=None,
        help_text="Markdown. [[Name]] links to a person, place, faction, herb or page.",
    )
    was = forms.CharField(required=False, strip=False)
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
        if page and not page.is_run_by(self.viewer):
            del self.fields["audience"], self.fields["readers"]

    def clean_was(self) -> str:
        return str(self.cleaned_data["was"]).replace("\r\n", "\n").replace("\r", "\n")

    def clean_text(self) -> str:
        return str(self.cleaned_data["text"]).replace("\r", "\n")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        audience, readers = data.get("audience"), data.get("readers")
        if audience == Page.Audience.CHOSEN and not readers:
            self.add_error("readers", "Pick at least one player.")
        elif readers and "readers" in self.changed_data and (self.page or "initial-audience" in self.data):
            if audience == Page.Audience.ALL:  # Ticks were just set, and of the two answers theirs tells fewer people.
                data["audience"] = Page.Audience.CHOSEN
            elif audience == Page.Audience.PRIVATE and (not self.page or self.page.audience == audience):
                self.add_error("readers", "To share it with them, pick “Chosen players”. Or clear the ticks.")
        return data

    def changes(self, *names: str) -> bool:
        """Only what was changed in this form is saved, so that it does not put back what someone else changed."""
        return any(name in self.fields and (not self.page or name in self.changed_data) for name in names)

    def require_no_new_readers(self, page: Page) -> None:
        """The words were typed for the readers that this form showed."""
        if "audience" not in self.fields or self.cleaned_data["audience"] == Page.Audience.ALL:
            return
        shown = [player.pk for player in self.cleaned_data["readers"]]
        if page.audience == Page.Audience.ALL or page.readers.players().exclude(pk__in=shown).exists():
            raise RuleError(
                f"Not saved: this page was shared after you opened it, and is now {page.read_by()}. "
                "Reload to go on. Your text is kept.",
                "audience",
            )
