"""Search over everything that a viewer may see. Every word must be found, in any order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from django.db.models import BooleanField, ExpressionWrapper, Q

from campaigns.models import Line
from campaigns.text.alphabet import fold, name_order
from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries.name_index import Thing
from journal.queries.reader import Reader
from journal.text import links
from journal.text.columns import listed_links

MOST_THINGS = 50
MOST_LINES = 20
SNIPPET = 70
_MARKS = re.compile(r"^(?:#++|-(?: \[[ xX]\])?|>++|-{3,}+|:::.*)(?: |$)|\[![\w-]++\][+-]?|\*++|%%|<br>", re.MULTILINE)


@dataclass(frozen=True)
class Found:
    name: str
    kind: str
    url: str
    snippet: str


def search(viewer: Viewer, query: str) -> list[Found]:
    reader, words = Reader(viewer), list(dict.fromkeys(fold(query).split()))
    if not words:
        return []

    def best_first(thing: Thing) -> tuple[bool, bool, str, str]:
        name = fold(thing.name)
        return name.split() != fold(query).split(), not all(word in name for word in words), name_order(name), thing.key

    things = sorted([*_pages(reader, words), *_other_things(reader, words)], key=best_first)[:MOST_THINGS]
    pages = Page.objects.filter(pk__in=[thing.pk for thing in things if thing.kind == "page"])
    texts = {f"page:{pk}": reader.plain(text) for pk, text in pages.values_list("pk", Page.column_for(viewer, "text"))}
    found = [
        Found(thing.name, thing.kind, reader.things.url(thing), _snippet(texts.get(thing.key, thing.text), words))
        for thing in things
    ]
    return found + _log_lines(viewer, words)


def _pages(reader: Reader, words: list[str]) -> Iterator[Thing]:
    """The database looks through the text. The names in links depend on the reader, so they are looked up here."""
    viewer = reader.viewer
    contains = f"{Page.column_for(viewer, 'words')}__contains"
    in_text = [ExpressionWrapper(Q(**{contains: word}), BooleanField()) for word in words]
    name_in = cache(lambda inside: fold(reader.words_for(links.parse_stored(inside))))
    for pk, listed, *hits in Page.objects.seen_by(viewer).values_list("pk", Page.column_for(viewer, "links"), *in_text):
        if page := reader.things.by_key.get(f"page:{pk}"):
            missing = [word for word, is_hit in zip(words, hits, strict=True) if not is_hit]
            names = " ".join([fold(page.name), *map(name_in, listed_links(listed))]) if missing else ""
            if all(word in names for word in missing):
                yield page


def _other_things(reader: Reader, words: list[str]) -> Iterator[Thing]:
    for thing in reader.things.by_key.values():
        if thing.kind != "page":
            text = fold(f"{thing.name} {thing.text}")
            if all(word in text for word in words):
                yield thing


def _log_lines(viewer: Viewer, words: list[str]) -> list[Found]:
    lines = Line.objects.seen_by(viewer.member).filter(*(Q(text__folded__contains=word) for word in words))
    latest = lines.filter(event__undone=False).newest_first().values_list("pk", "day", "text")[:MOST_LINES]
    return [
        Found(str(viewer.date(day)), "log", f"{viewer.url('log')}?before={pk + 1}", _snippet(text, words))
        for pk, day, text in latest
    ]


def _snippet(text: str, words: list[str]) -> str:
    folded = fold(text)
    place = min((place for word in words if (place := folded.find(word)) >= 0), default=0)
    if len(folded) != len(text):
        place = _unfolded(text, place)
    start, end = max(0, place - SNIPPET), place + 2 * SNIPPET
    snippet = " ".join(_MARKS.sub("", text[start:end]).split())
    if start:
        snippet = f"…{snippet}"
    if end < len(text):
        snippet += "…"
    return snippet


def _unfolded(text: str, folded_place: int) -> int:
    """The same place in the text itself. Folding turns ß into ss, and a Korean syllable into its letters."""
    start, end = 0, len(text)
    while end - start > 1:
        middle = (start + end) // 2
        length = len(fold(text[start:middle]))
        if length > folded_place:
            end = middle
        else:
            start, folded_place = middle, folded_place - length
    return start
