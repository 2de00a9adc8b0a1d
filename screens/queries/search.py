"""Search over everything that a viewer may see. Every word must be found, in any order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from heapq import merge
from itertools import islice

from django.db.models import BooleanField, ExpressionWrapper, Q

from campaigns.log import word_index
from campaigns.text.alphabet import fold, name_order
from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries.descriptions import described
from journal.queries.listing import NamedThing
from journal.queries.name_index import LINKED, ONLY_SEARCHED
from journal.queries.prose import reader_for
from journal.queries.reader import Reader
from journal.text import links
from journal.text.columns import listed_links
from screens.queries import rule_passages, rulings
from screens.queries.snippets import Piece, marked, snippet

MOST_THINGS = 50
MOST_LINES = 20
MOST_RULES = 8
RULE = "rule"
RULING = "ruling"
LOG = "log"
LISTED_IN_THE_RULES = ("skill", "condition", "trade", "weapon", "armour")


@dataclass(frozen=True)
class Result:
    name: str
    kind: str
    url: str
    snippet: str
    is_named_so: bool = False
    """Whether its name has all the words."""
    chapter: str = ""
    marked_words: tuple[str, ...] = ()

    @property
    def pieces(self) -> list[Piece]:
        return marked(self.snippet, self.marked_words)


def search(viewer: Viewer, query: str) -> list[Result]:
    """What has the words in its name, then rulings and rules, what has them in its text, and the log."""
    words = fold(query).split()
    if not words:
        return []
    things = _things(viewer, words)
    return [
        *(thing for thing in things if thing.is_named_so),
        *_rulings(viewer, _without_repeats(words)),
        *_rules(viewer, _without_repeats(words)),
        *(thing for thing in things if not thing.is_named_so),
        *_log_lines(viewer, _without_repeats(words)),
    ]


def best_few(results: list[Result], things: int = 4, rules: int = 2, lines: int = 2) -> list[Result]:
    """Some of each sort, so that fifty pirates do not crowd out a rule."""
    room = Counter({"thing": things, RULING: rules, RULE: rules, LOG: lines})
    few = []
    for result in results:
        sort = result.kind if result.kind in room else "thing"
        if room[sort]:
            room[sort] -= 1
            few.append(result)
    return few


def _rulings(viewer: Viewer, words: list[str]) -> list[Result]:
    stems = [rule_passages.stem(word) for word in words]
    results = []
    for passage in rule_passages.with_words(rulings.passages(viewer), stems)[:MOST_RULES]:
        result = Result(
            passage.title,
            RULING,
            url=f"{viewer.url('rules')}#{passage.anchor}",
            snippet=snippet(passage.text, stems),
            chapter=passage.chapter,
            marked_words=tuple(stems),
        )
        results.append(result)
    return results


def _rules(viewer: Viewer, words: list[str]) -> list[Result]:
    stems = [rule_passages.stem(word) for word in words]
    results = []
    for passage in rule_passages.with_words(rule_passages.passages(viewer), stems)[:MOST_RULES]:
        result = Result(
            passage.title,
            RULE,
            url=f"{viewer.url('rules')}#{passage.anchor}",
            snippet=passage.excerpt(stems),
            chapter=passage.chapter,
            marked_words=tuple(stems),
        )
        results.append(result)
    return results


def _things(viewer: Viewer, typed_words: list[str]) -> list[Result]:
    """First what has that very name, then what has the words in its name, and then the rest."""
    reader = reader_for(viewer)
    words = _without_repeats(typed_words)

    def best_first(thing: NamedThing) -> tuple[bool, bool, str, str]:
        is_exact = any(name.split() == typed_words for name in _folded_names(thing))
        return not is_exact, not _is_named_with(thing, words), name_order(thing.name), thing.key

    candidates = {*_pages(reader, words), *_best_of_other_kinds(reader, typed_words)}
    best = sorted(candidates, key=best_first)[:MOST_THINGS]
    page_texts = _page_texts(reader, [thing.pk for thing in best if thing.kind == "page"])
    results = []
    for thing in best:
        text = page_texts.get(thing.key, thing.text)
        url = reader.known.url(thing)
        if thing.kind in LISTED_IN_THE_RULES:
            url += f"#{thing.kind}-{thing.pk}"
        is_named_so = _is_named_with(thing, words)
        results.append(Result(thing.name, thing.kind, url, snippet(text, words), is_named_so))
    return results


def _folded_names(thing: NamedThing) -> list[str]:
    return [fold(name) for name in (thing.name, *thing.aliases)]


def _is_named_with(thing: NamedThing, words: list[str]) -> bool:
    return any(all(word in name for word in words) for name in _folded_names(thing))


def _best_of_other_kinds(reader: Reader, typed_words: list[str]) -> Iterator[NamedThing]:
    """Enough to fill the page. Listings are in the order of their names, so their first matches are their best."""
    words = _without_repeats(typed_words)
    listings = [described(reader.viewer, kind) for kind in (*LINKED, *ONLY_SEARCHED) if kind != "page"]

    def first_by_name(matches: list[Iterator[NamedThing]]) -> list[NamedThing]:
        return list(islice(merge(*matches, key=lambda thing: name_order(thing.name)), MOST_THINGS))

    in_name = first_by_name([listing.with_words_in_name(words) for listing in listings])
    yield from in_name
    if len(in_name) < MOST_THINGS:
        yield from first_by_name([listing.with_words_anywhere(words) for listing in listings])
    else:
        for listing in listings:  # One with that very name may come after all of those.
            yield from listing.named(" ".join(typed_words))


def _pages(reader: Reader, words: list[str]) -> Iterator[NamedThing]:
    """The database looks through the text. The names in links depend on the reader, so they are looked up here."""
    viewer = reader.viewer
    contains = f"{Page.column_for(viewer, 'words')}__contains"
    text_has_word = [ExpressionWrapper(Q(**{contains: word}), BooleanField()) for word in words]
    rows = Page.objects.seen_by(viewer).values_list("pk", Page.column_for(viewer, "links"), *text_has_word)

    @cache
    def folded_words_of(link_inside: str) -> str:
        return fold(reader.words_for(links.parse_stored(link_inside)))

    for pk, listed, *hits in rows:
        page = reader.known.get(f"page:{pk}")
        if not page:  # It was made while this search ran.
            continue
        missing = [word for word, is_hit in zip(words, hits, strict=True) if not is_hit]
        if missing:
            names = " ".join([fold(page.name), *map(folded_words_of, listed_links(listed))])
            missing = [word for word in missing if word not in names]
        if not missing:
            yield page


def _page_texts(reader: Reader, page_ids: list[int]) -> dict[str, str]:
    """By key, as the reader sees them."""
    if not page_ids:
        return {}
    texts = Page.objects.filter(pk__in=page_ids).values_list("pk", Page.column_for(reader.viewer, "text"))
    return {f"page:{pk}": reader.plain(text) for pk, text in texts}


def _log_lines(viewer: Viewer, words: list[str]) -> list[Result]:
    results = []
    for line in word_index.latest_lines_with(viewer.member, words, MOST_LINES):
        url = f"{viewer.url('log')}?before={line.pk + 1}"
        results.append(Result(str(viewer.date(line.day)), LOG, url=url, snippet=snippet(line.text, words)))
    return results


def _without_repeats(words: list[str]) -> list[str]:
    return list(dict.fromkeys(words))
