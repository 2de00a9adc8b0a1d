"""What to offer while a name is typed after `[[`."""

from dataclasses import dataclass
from itertools import islice

from campaigns.text.alphabet import fold, name_order
from campaigns.viewer import Viewer
from journal.queries.listing import NamedThing
from journal.queries.name_index import LINKED
from journal.queries.reader import Reader
from journal.text.links import folded_name

MOST_SUGGESTIONS = 8


@dataclass(frozen=True)
class Suggestion:
    name: str
    kind: str
    link: str
    """What to type for that very thing, where others have its name."""


def suggestions(viewer: Viewer, typed: str) -> list[Suggestion]:
    """Names that start with what is typed, then those that hold it elsewhere, and then pages by an alias."""
    reader = Reader(viewer)
    begun = fold(typed)

    def best_first(thing: NamedThing) -> tuple[bool, str]:
        return not fold(thing.name).startswith(begun), name_order(thing.name)

    candidates: list[NamedThing] = []
    for kind in LINKED:
        listing = reader.known.listing(kind)
        candidates += islice(listing.with_name_starting(begun), MOST_SUGGESTIONS)
        candidates += islice(listing.with_words_in_name([begun]), MOST_SUGGESTIONS)
    best = sorted(dict.fromkeys(candidates), key=best_first)[:MOST_SUGGESTIONS]
    by_name = [Suggestion(thing.name, thing.kind, reader.name_to_type(thing)) for thing in best]
    by_alias = [
        Suggestion(f"{_alias_with(page, begun)} ({page.name})", page.kind, reader.name_to_type(page))
        for page in reader.known.listing("page").with_words_in_an_alias([folded_name(typed)], MOST_SUGGESTIONS)
        if page not in best
    ]
    return [*by_name, *by_alias][:MOST_SUGGESTIONS]


def _alias_with(page: NamedThing, begun: str) -> str:
    return next((alias for alias in page.aliases if begun in fold(alias)), page.aliases[0])
