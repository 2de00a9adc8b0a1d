"""A note that the GM jots into the log."""

from django.db.models import Model

from campaigns.log.action import EVERYONE, GM, Action
from campaigns.text.prose import public_part
from journal.queries import prose
from journal.queries.name_index import LINKED
from journal.queries.reader import Reader
from journal.text import links
from rulebook.errors import RuleError


def jot(action: Action, typed: str, is_public: bool) -> None:
    """The log is plain text. A link becomes its name, and puts the note in that thing's history.

    Players get a public note without its secret passages, and with "(unknown)" for a name that is hidden from them.
    """
    stored = prose.as_stored(action, typed)
    words, about = _as_read(Reader(action), stored)
    if not words:
        raise RuleError("A note in the log holds words, and no pictures.", "text")
    action.event.is_writing = True
    if not is_public:
        action.tell("jotting", words, GM, about=about)
        return
    players = Reader(prose.any_player(action))
    _require_no_loose_name(players, public_part(stored))
    public_words, public_about = _as_read(players, public_part(stored))
    if not public_words:
        raise RuleError("All of that is marked as secret, so players would read nothing.", "text")
    action.mark_as_reveal()
    action.tell("jotting", public_words, EVERYONE, about=public_about)
    if (words, about) != (public_words, public_about):
        action.tell("jotting", words, GM, about=about)


def _require_no_loose_name(players: Reader, stored: str) -> None:
    """A link to nothing would be told as it was typed, and may be a slip for a hidden name."""
    for inside in links.LINK.findall(stored):
        meaning = players.meaning(links.parse_stored(inside))
        if meaning.name and not meaning.thing:
            raise RuleError(
                f"Nothing is called “{meaning.name}”. Type its whole name, or take off the [[ ]] to tell it as it is.",
                "text",
            )


def _as_read(reader: Reader, stored: str) -> tuple[str, list[Model]]:
    """The words, and the things that the reader finds linked in them."""
    meant = [reader.meaning(links.parse_stored(inside)).thing for inside in links.LINK.findall(stored)]
    return " ".join(reader.plain(stored).split()), [LINKED[thing.kind](pk=thing.pk) for thing in meant if thing]
