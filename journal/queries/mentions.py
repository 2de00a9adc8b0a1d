"""The pages and things whose texts link to a thing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.text.alphabet import name_order
from campaigns.text.prose import public_part
from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import Hook
from journal.models import Evening, Page, Ruling
from journal.queries import prose
from journal.queries.listing import NamedThing
from journal.queries.name_index import LINKED, has_about_page
from journal.queries.reader import Reader
from journal.queries.sources import KNOWN_ROWS
from journal.text import links
from journal.text.columns import listed_links
from threads.queries import ShownThread, all_threads

# Who reads a text, of those who know the thing that it is about.
_ANYONE = "anyone"
_THE_GM = "gm"
_ITS_PLAYER = "player"


@dataclass(frozen=True)
class Mention:
    kind: str
    name: str
    url: str
    is_secret: bool
    """For the GM: that not every player can read it."""
    thread: ShownThread | None = None
    """If the text is a thread's."""


@cached(prose.READS | rows(Hook, Evening, Ruling))
def mentions(viewer: Viewer, key: str, name: str) -> list[Mention]:
    """Those whose link stands in a passage that the viewer may read: things by name, rulings, and the newest pages."""
    target = _Target(prose.reader_for(viewer), key, links.folded_name(name))
    in_texts: dict[str, bool] = {}
    for holder_key, is_open in _in_texts(viewer, target):
        in_texts[holder_key] = in_texts.get(holder_key, False) or is_open
    in_texts.pop(key, None)
    in_rulings = {key: in_texts.pop(key) for key in list(in_texts) if key.startswith("ruling:")}
    things = sorted(_listed(target.reader, in_texts), key=lambda mention: name_order(mention.name))
    return [*things, *_rulings(viewer, in_rulings), *_listed(target.reader, dict(_in_pages(viewer, target)))]


@dataclass(frozen=True)
class _Target:
    reader: Reader
    key: str
    folded_name: str

    def is_among(self, link_insides: list[str]) -> bool:
        return any(map(self._is_meant_by, set(link_insides)))

    def _is_meant_by(self, inside: str) -> bool:
        link = links.parse_stored(inside)
        if link.key:
            return link.key == self.key
        if self.folded_name not in links.folded_name(inside):
            return False
        thing = self.reader.meaning(link).thing
        return thing is not None and thing.key == self.key


def _listed(reader: Reader, is_open_by_key: dict[str, bool]) -> Iterator[Mention]:
    for key, is_open in is_open_by_key.items():
        kind, _, pk = key.partition(":")
        if thing := reader.known.listing(kind).get(int(pk)):
            is_secret = reader.viewer.is_gm and not (is_open and thing.is_public)
            yield Mention(thing.kind, thing.name, reader.known.url(thing), is_secret, _as_a_thread(reader, thing))


def _rulings(viewer: Viewer, is_open_by_key: dict[str, bool]) -> Iterator[Mention]:
    ids = [key.removeprefix("ruling:") for key in is_open_by_key]
    for ruling in Ruling.objects.filter(pk__in=ids).defer("text"):
        address = f"{viewer.url('rules')}#ruling-on-{ruling.section}"
        is_secret = not is_open_by_key[f"ruling:{ruling.pk}"]
        yield Mention("ruling", f"Ruling: {ruling.heading}", address, is_secret)


def _as_a_thread(reader: Reader, thing: NamedThing) -> ShownThread | None:
    if thing.kind != "thread":
        return None
    return next((thread for thread in all_threads(reader.viewer) if thread.pk == thing.pk), None)


def _in_pages(viewer: Viewer, target: _Target) -> Iterator[tuple[str, bool]]:
    """Each page's key, and whether the link stands outside its secret passages."""
    column = Page.column_for(viewer, "links")
    likely = Q(**{f"{column}__contains": target.key}) | Q(**{f"{column}__contains": target.folded_name})
    pages = Page.objects.seen_by(viewer).filter(likely).annotate(listed=F(column))
    for pk, listed, public in pages.values_list("pk", "listed", "public_links"):
        if target.is_among(listed_links(listed)):
            yield f"page:{pk}", target.is_among(listed_links(public))


def _in_texts(viewer: Viewer, target: _Target) -> Iterator[tuple[str, bool]]:
    """Each thing's key, and whether the link is on its public side. One query looks through every kind."""
    first, *others = _likely_texts(viewer, target.key)
    for kind, pk, audience, text in first.union(*others, all=True):
        if audience == _ITS_PLAYER:
            text = links.as_a_players(text)
        is_open = audience == _ANYONE and target.is_among(links.LINK.findall(public_part(text)))
        is_readable = viewer.is_gm or audience == _ITS_PLAYER
        if is_open or (is_readable and target.is_among(links.LINK.findall(text))):
            yield f"{kind}:{pk}", is_open


def _likely_texts(viewer: Viewer, key: str) -> Iterator[QuerySet[Any]]:
    def select(among: QuerySet[Any], column: str, kind: str, audience: str, id_column: str = "pk") -> QuerySet[Any]:
        found = among.filter(Q(**{f"{column}__contains": f"[[{key}"}) | prose.has_untied_link(column)).order_by()
        return found.values_list(Value(kind), id_column, Value(audience), Cast(column, TextField()))

    for kind in filter(has_about_page, LINKED):
        known = KNOWN_ROWS[kind](viewer)
        for column in prose.readable_columns(viewer, kind):
            yield select(known, column, kind, _THE_GM if prose.is_gm_only(kind, column) else _ANYONE)
    yield select(Character.objects.open_to(viewer), "notes", "character", _ITS_PLAYER)
    if viewer.is_gm:
        yield select(KNOWN_ROWS["evening"](viewer), "plan", "evening", _THE_GM)
    yield select(Ruling.objects.filter(campaign=viewer.campaign), "text", "ruling", _ANYONE)
    hooks = Hook.objects.seen_by(viewer)
    yield select(hooks.filter(revealed=True), "text", "block", _ANYONE, "block")
    yield select(hooks.filter(revealed=False), "text", "block", _THE_GM, "block")
