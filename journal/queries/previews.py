"""What a text would look like if it were saved."""

from campaigns.text.prose import GmOnlyText
from campaigns.viewer import Viewer
from journal.queries import notes, prose
from journal.queries.rendering import ReadableText
from journal.text import embeds


def preview_of(viewer: Viewer, typed: str, holder: str, as_players: bool) -> ReadableText:
    """`holder` is "gm_only" for a text that no player reads, and "notes" for a player's notes."""
    audience = viewer
    if as_players:
        audience = prose.any_player(viewer)
    if holder == "notes":
        stored = notes.NotesEditor(prose.reader_for(viewer), "").as_stored(typed)
        return notes.readable(audience, embeds.with_typed_ids_tied(stored))
    stored = embeds.with_typed_ids_tied(prose.as_stored(viewer, typed))
    if holder == "gm_only" and viewer.is_gm:
        stored = GmOnlyText(stored)
    return prose.readable(audience, stored)
