"""What a text would look like if it were saved."""

from campaigns.text.prose import GmOnlyText
from campaigns.viewer import Viewer
from journal.queries import prose
from journal.queries.rendering import ReadableText


def preview_of(viewer: Viewer, typed: str, holder: str, as_players: bool) -> ReadableText:
    """`holder` is "gm_only" for a text that no player reads."""
    stored = prose.as_stored(viewer, typed)
    if holder == "gm_only" and viewer.is_gm:
        stored = GmOnlyText(stored)
    if as_players:
        viewer = prose.any_player(viewer)
    return prose.readable(viewer, stored)
