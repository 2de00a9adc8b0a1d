"""The short lines on a person's page. Each has a form of its own, so that a save changes nothing else."""

from typing import Any

from campaigns.viewer import Viewer
from campaigns.web.fields import CampaignForm, PlainLine
from characters.models import Character

LABELS = {"name": "Name", "alias": "Players call them", "calling": "Calling", "looks": "Looks", "want": "Want"}


class DetailForm(CampaignForm):
    def __init__(self, viewer: Viewer, data: Any = None, *, character: Character, column: str) -> None:
        self.column = column
        super().__init__(viewer, data, initial={"line": getattr(character, column)})

    def limit(self) -> None:
        stored: Any = Character._meta.get_field(self.column)
        self.fields["line"] = PlainLine(
            stored.max_length,
            label=LABELS[self.column],
            required=not stored.blank,
            error_messages={"required": "Give a name."},
        )
