"""The notes on a sheet."""

from typing import Any

from campaigns.text import passages
from campaigns.text.merging import merge, require_fits
from campaigns.web.fields import CampaignForm, Text
from rulebook.errors import RuleError


class NotesForm(CampaignForm):
    text = Text(max_length=None)
    was = Text(max_length=None)

    def __init__(self, *args: Any, is_for_the_player: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_for_the_player = is_for_the_player

    def merged_with(self, stored: str) -> str:
        """What was typed, with whatever changed in the stored notes since the typing began."""
        text = self.cleaned_data["text"]
        was = self.cleaned_data["was"]
        require_fits(text, was, stored, "A box of notes")
        if self.is_for_the_player and self.viewer.is_gm and _secrets_in(text) - _secrets_in(was):
            raise RuleError("The player reads all of this, comments too. Put secrets in the GM's notes.", "text")
        return merge(was, stored, text)

    def take_the_place_of(self, before: str, after: str) -> None:
        """Carry on from an earlier send of this form, which changed the stored notes from `before` to `after`."""
        self.cleaned_data.update(text=self.merged_with(before), was=after)


def _secrets_in(text: str) -> set[str]:
    return {text[start:end] for start, end in passages.find(text)}
