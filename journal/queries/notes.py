"""A player's notes on their sheet. They take Markdown and links, but every word of them is for the player."""

from campaigns.text import passages
from campaigns.text.merging import merge, require_fits
from campaigns.viewer import Viewer
from journal.queries.editing import Editor
from journal.queries.prose import reader_for
from journal.queries.rendering import ReadableText
from journal.text import links
from rulebook.errors import RuleError


class NotesEditor(Editor):
    """A link that leads nowhere counts as the player's, whoever typed it, so that it never becomes "(unknown)"."""

    def as_stored(self, typed: str) -> str:
        """For a preview, which cannot tell the GM's new comments from marks that the player typed."""
        require_fits(typed, "", "", "A box of notes")
        return self._merged("", "", links.in_double_brackets(typed))

    def _readable_part(self) -> str:
        return links.as_a_players(self.stored)

    def _require_allowed(self, typed: str, was: str) -> None:
        require_fits(typed, was, self.text, "A box of notes")
        if self.is_gm and _secrets_in(typed) - _secrets_in(was):
            raise RuleError("The player reads all of this, comments too. Put secrets in the GM's notes.", "text")

    def _merged(self, was: str, current: str, typed: str) -> str:
        """The notes come with the player's own row, so they store no hidden name."""
        text = links.as_a_players(self._tied(merge(was, current, typed), was))
        return links.replaced(text, links.without_secret_name)


def _secrets_in(text: str) -> set[str]:
    return {text[start:end] for start, end in passages.find(text)}


def readable(viewer: Viewer, stored: str) -> ReadableText:
    return ReadableText(links.as_a_players(stored), reader_for(viewer), has_passages=False)


def as_typed(viewer: Viewer, stored: str) -> str:
    return NotesEditor(reader_for(viewer), stored).text
