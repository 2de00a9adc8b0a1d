"""What a link means to one reader, at the moment when it is read."""

import re
from functools import cache, cached_property
from typing import NamedTuple

from django.utils.text import slugify

from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries.name_index import NameIndex, Thing, every_name
from journal.queries.names import Names, last_part, short_name
from journal.text import links
from journal.text.links import Link

UNKNOWN = "(unknown)"
_HEADING = re.compile(r"^#{1,6}[ \t](.*)", re.MULTILINE)


class Meaning(NamedTuple):
    name: str
    """Empty if the reader may not know it."""
    thing: Thing | None = None
    heading: str = ""


def anchor(heading: str) -> str:
    return "section-" + slugify(heading.rpartition("#")[2], allow_unicode=True)


class Reader:
    """A viewer, perhaps at one page. Nothing is loaded until a link needs it."""

    def __init__(self, viewer: Viewer, page: Page | None = None, reader_ids: list[int] | None = None) -> None:
        """`reader_ids` are the players that the page is about to be shared with, if that is changing."""
        self.viewer, self.page, self._reader_ids = viewer, page, reader_ids
        self.meaning = cache(self._meaning)
        self.is_known_to_readers = cache(self._is_known_to_readers)
        self._anchors = cache(self._load_anchors)

    @cached_property
    def things(self) -> NameIndex:
        return NameIndex(self.viewer)

    @cached_property
    def known(self) -> Names:
        return Names(self.things.linkable)

    @cached_property
    def _everything(self) -> Names:
        return self.known if self.viewer.is_gm else Names(every_name(self.viewer.campaign))

    def words_for(self, link: Link) -> str:
        return link.label_text or self.meaning(link).name or UNKNOWN

    def plain(self, text: str) -> str:
        return links.replaced(text, self.words_for)

    def choose(self, namesakes: list[Thing]) -> Thing | None:
        """One that the page's readers know of, if there is one; and one that everyone does before that."""
        seen = {thing.key for thing in namesakes} & self.known.by_key.keys()
        if len(seen) < 2:
            return self.known.by_key[seen.pop()] if seen else None
        return self._best_known(frozenset(seen))

    @cached_property
    def _order(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self.known.by_key)}

    def _best_known(self, keys: frozenset[str]) -> Thing:
        things = [self.known.by_key[key] for key in sorted(keys, key=self._order.__getitem__)]
        public = [thing for thing in things if thing.is_public]
        return (public or [thing for thing in things if self.is_known_to_readers(thing)] or things)[0]

    def name_to_type(self, thing: Thing) -> str:
        """The shortest way to write a link that means this thing and no namesake."""
        if links.is_plain(thing.name) and not links.TIED.fullmatch(thing.name):
            for name in (thing.name, f"{thing.kind}/{thing.name}"):
                namesakes, _ = self.known.meant_by(links.parse_typed(name))
                public = [namesake for namesake in namesakes if namesake.is_public]
                if (public or namesakes) == [thing]:
                    return name
        return f"{thing.kind} {thing.pk}/{short_name(thing)}"

    def _meaning(self, link: Link) -> Meaning:
        if link.key:
            return self._tied_meaning(link)
        names = self.known if link.by_a_player else self._everything
        namesakes, heading = names.meant_by(link)
        if thing := self.choose(namesakes):
            return Meaning(thing.name, thing, self._readable(heading, thing))
        if namesakes:
            return Meaning("")
        if self.page and self.page.pk and not link.name.strip():  # [[#Heading]] is within the page.
            thing = self.known.by_key[f"page:{self.page.pk}"]
            heading = self._readable(heading, thing)
            return Meaning(heading.lstrip("#") or thing.name, thing, heading)
        if (link.label_text or link.is_to_a_file) and not link.by_a_player and not self.viewer.is_gm:
            return Meaning("")  # A label may stand for someone who is not made yet, and a portrait bears a name.
        return Meaning(last_part(link.name) or link.name)

    def _tied_meaning(self, link: Link) -> Meaning:
        if thing := self.known.by_key.get(link.key):
            return Meaning(thing.name, thing, self._readable(link.heading, thing))
        if self.viewer.is_gm or (link.was_public and link.key not in self._everything.by_key):
            return Meaning(link.name)
        return Meaning("")

    def _readable(self, heading: str, thing: Thing) -> str:
        """A heading may stand in a secret passage, so a player gets only one that they can find."""
        if not heading or self.viewer.is_gm:
            return heading
        return heading if thing.kind == "page" and anchor(heading) in self._anchors(thing.pk) else ""

    def _load_anchors(self, page_id: int) -> set[str]:
        texts = Page.objects.filter(pk=page_id).values_list("public_text", flat=True)
        return {anchor(heading) for text in texts for heading in _HEADING.findall(text)}

    def _is_known_to_readers(self, thing: Thing) -> bool:
        """Only the GM is told what other people know."""
        if thing.is_public or not self.viewer.is_gm or not self._things_of_readers:
            return thing.is_public
        return all(thing.key in things.linkable_keys for things in self._things_of_readers)

    @cached_property
    def _things_of_readers(self) -> list[NameIndex]:
        """A page that is for the GM alone counts as for everyone, which it may yet be."""
        campaign, page, ids = self.viewer.campaign, self.page, set(self._reader_ids or ())
        players = list(campaign.members.players())
        if page and page.audience != Page.Audience.ALL:
            if page.pk and self._reader_ids is None:
                ids = set(page.readers.values_list("pk", flat=True))
            players = [player for player in players if player.pk in ids or player.pk == page.author_id] or players
        return [NameIndex(Viewer(campaign, player)) for player in players]
