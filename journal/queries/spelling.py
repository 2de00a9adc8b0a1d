"""Things' texts as the GM types them, for the admin site and spreadsheets."""

from functools import cached_property

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from journal.queries import prose


class GmSpeller:
    """Nothing is loaded for a text with no link."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def as_typed(self, stored: str) -> str:
        if "[[" not in stored:
            return stored
        return prose.as_typed(self._gm, stored)

    def as_stored(self, typed: str, stored: str = "") -> str:
        """`stored` is the text that it replaces, which comes back as it is if nothing was changed."""
        if "[" in typed:
            return prose.as_stored(self._gm, typed, stored)
        if _plain_lines(typed) == _plain_lines(stored):
            return stored
        return _plain_lines(typed)

    @cached_property
    def _gm(self) -> Viewer:
        return Viewer(self.campaign, self.campaign.members.first_gm())


def _plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").strip()
