"""Search over everything that a viewer may see. Every word must be found, in any order."""

import re
from dataclasses import dataclass
from itertools import islice

from campaigns.models import Line
from play.journal import markup
from play.journal.things import Things, fold

MOST_THINGS = 50
MOST_LINES = 20
SNIPPET = 70


@dataclass(frozen=True)
class Found:
    name: str
    kind: str
    url: str
    snippet: str


def _snippet(text: str, words: list[str]) -> str:
    text = " ".join(re.sub(r"(?m)^(#+|-|:::.*)( |$)|\*", "", text).split())
    at = min((place for word in words if (place := fold(text).find(word)) >= 0), default=0)
    start, end = max(0, at - SNIPPET), at + 2 * SNIPPET
    return "…" * bool(start) + text[start:end] + "…" * (end < len(text))


def search(things: Things, query: str) -> list[Found]:
    viewer, words = things.viewer, fold(query).split()
    if not words:
        return []
    ranked = []
    for thing in things.by_key.values():
        name, text = (
            fold(thing.name),
            markup.plain(thing.text, things) if thing.kind == "page" else thing.text,
        )
        if all(word in name or word in fold(text) for word in words):
            order = (name != " ".join(words), not all(word in name for word in words), name, thing.key)
            ranked.append((order, Found(thing.name, thing.kind, things.url(thing), _snippet(text, words))))
    lines = (
        Line.objects.seen_by(viewer.member).filter(event__undone=False).newest_first().values_list("pk", "day", "text")
    )
    matching = (line for line in lines.iterator() if all(word in fold(line[2]) for word in words))
    return [found for _, found in sorted(ranked, key=lambda pair: pair[0])[:MOST_THINGS]] + [
        Found(str(viewer.date(day)), "log", f"{viewer.url('log')}?before={pk + 1}", _snippet(text, words))
        for pk, day, text in islice(matching, MOST_LINES)
    ]
