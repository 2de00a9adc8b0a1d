"""Writing, changing and removing the GM's ruling under a section of the rules."""

from dataclasses import dataclass

from campaigns.log.action import GM, GM_IN_FULL, Action, Audience
from campaigns.text.prose import prose_fields, public_part
from campaigns.viewer import Viewer
from characters.actions.notes import saved_words
from journal.models import Ruling
from journal.queries import prose
from journal.queries.editing import Editor
from rulebook.errors import RuleError

FIELD = prose_fields(Ruling)["text"]


@dataclass(frozen=True)
class SectionsRuling:
    """A `Place` for a text. Its row is made by the first save."""

    section: str
    heading: str
    column = "text"

    def row(self, viewer: Viewer) -> Ruling:
        ruling = Ruling.objects.filter(campaign=viewer.campaign, section=self.section).first()
        return ruling or Ruling(campaign=viewer.campaign, section=self.section)

    def editor(self, viewer: Viewer, stored: str) -> Editor:
        return Editor(prose.reader_for(viewer), stored)

    def require_fits(self, typed: str, current: str) -> None:
        FIELD.require_fits(typed, current)

    def write(self, action: Action, row: Ruling, text: str, is_merged: bool) -> None:
        """Players hear of it only if what they read has changed."""
        before = row.text
        if not text and not before:
            raise RuleError("There is no ruling here. Write one, or cancel.", "text")
        row.text = text
        row.heading = self.heading
        row.save()
        action.event.is_writing = True
        whose = f"This table's ruling on “{self.heading}”"
        if _as_players_read(text) == _as_players_read(before):
            action.tell("rules", f"{whose} {_news(text, is_merged)}.", GM)
        else:
            action.tell("rules", f"{whose} {_news(text, is_merged)}.", GM_IN_FULL)
            action.tell("rules", f"{whose} {_news_for_players(before, text)}.", Audience(gm=False, players=True))


def _as_players_read(stored: str) -> list[str]:
    return public_part(stored).split()


def _news(text: str, is_merged: bool) -> str:
    if not text:
        return "removed"
    return saved_words(is_merged)


def _news_for_players(before: str, after: str) -> str:
    """To them, a ruling that is all secret is none."""
    if not _as_players_read(after):
        return "is withdrawn"
    if not _as_players_read(before):
        return "is new: see the rules"
    return "has changed: see the rules"
