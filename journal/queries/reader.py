"""What a link means to one reader, at the moment when it is read."""

import re
from functools import cache, cached_property
from typing import NamedTuple

from django.utils.text import slugify

from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries.listing import NamedThing
from journal.queries.name_index import NameIndex, every_name
from journal.queries.name_lookup import NameLookup, last_part, short_name
from journal.text import embeds, links
from journal.text.links import Link

UNKNOWN = "(unknown)"
_HEADING = re.compile(r"^#{1,6}[ \t](.*)", re.MULTILINE)


class Meaning(NamedTuple):
    name: str
    """Empty if the reader may not know it."""
    thing: NamedThing | None = None
    heading: str = ""


def anchor(heading: str) -> str:
    return "section-" + slugify(heading.rpartition("#")[2], allow_unicode=True)


class Reader:
    """A viewer, perhaps at one page. Nothing is loaded until a link needs it."""

    def __init__(self, viewer: Viewer, page: Page | None = None, reader_ids: list[int] | None = None) -> None:
        """`reader_ids` are the players that the page is about to be shared with, if that is changing."""
        self.viewer = viewer
        self.page = page
        self.known = NameIndex(viewer)
        self.meaning = cache(self._meaning)
        self.is_known_to_readers = cache(self._is_known_to_readers)
        self._reader_ids = reader_ids
        self._anchors = cache(self._load_anchors)

    @cached_property
    def _everything(self) -> NameLookup:
        if self.viewer.is_gm:
            return self.known
        return every_name(self.viewer)

    @cached_property
    def is_at_a_page_for_gms_alone(self) -> bool:
        if not self.page or self.page.audience != Page.Audience.PRIVATE:
            return False
        return not self.viewer.campaign.members.players().filter(pk=self.page.author_id).exists()

    def words_for(self, link: Link) -> str:
        if embeds.is_picture(link):
            return ""
        return link.label_text or self.meaning(link).name or UNKNOWN

    def plain(self, text: str) -> str:
        """With its words in the place of each link."""
        return links.replaced(embeds.without_pictures(text), self.words_for)

    def choose(self, namesakes: list[NamedThing]) -> NamedThing | None:
        """Of those that the viewer knows: one that everyone knows, or else one that the page's readers do, or any."""
        known = [thing for namesake in namesakes if (thing := self.known.get(namesake.key))]
        if not known:
            return None
        if len(known) == 1:
            return known[0]
        known.sort(key=self.known.precedence)
        for thing in known:
            if thing.is_public:
                return thing
        for thing in known:
            if self.is_known_to_readers(thing):
                return thing
        return known[0]

    def name_to_type(self, thing: NamedThing) -> str:
        """The shortest way to write a link that means this thing and no namesake."""
        if links.is_plain(thing.name) and not links.TIED.fullmatch(thing.name):
            names = [thing.name, f"{thing.kind}/{thing.name}"]
            if thing.folder and links.is_plain(thing.folder):
                names.insert(1, f"{thing.folder}/{thing.name}")
            for name in names:
                namesakes, _ = self.known.meant_by(links.parse_typed(name))
                public = [namesake for namesake in namesakes if namesake.is_public]
                if (public or namesakes) == [thing]:
                    return name
        return f"{thing.kind} {thing.pk}/{short_name(thing)}"

    def _meaning(self, link: Link) -> Meaning:
        if link.key:
            return self._tied_meaning(link)
        if link.by_a_player:
            namesakes, heading = self.known.meant_by(link)
        else:
            namesakes, heading = self._everything.meant_by(link)
        if thing := self.choose(namesakes):
            return Meaning(thing.name, thing, self._readable_heading(heading, thing))
        if namesakes:
            return Meaning("")
        # [[#Heading]] is within the page.
        if self.page and not link.name.strip() and (this_page := self.known.get(f"page:{self.page.pk}")):
            heading = self._readable_heading(heading, this_page)
            return Meaning(heading.lstrip("#") or this_page.name, this_page, heading)
        if (link.label_text or link.is_to_a_file) and not link.by_a_player and not self.viewer.is_gm:
            return Meaning("")  # A label may stand for someone who is not made yet, and a portrait bears a name.
        return Meaning(last_part(link.name) or link.name)

    def _tied_meaning(self, link: Link) -> Meaning:
        if thing := self.known.get(link.key):
            return Meaning(thing.name, thing, self._readable_heading(link.heading, thing))
        if self.viewer.is_gm or (link.was_public and not self._everything.get(link.key)):
            return Meaning(link.name)
        return Meaning("")

    def _readable_heading(self, heading: str, thing: NamedThing) -> str:
        """A heading may stand in a secret passage, so a player gets only one that they can find."""
        if not heading or self.viewer.is_gm:
            return heading
        if thing.kind == "page" and anchor(heading) in self._anchors(thing.pk):
            return heading
        return ""

    def _load_anchors(self, page_id: int) -> set[str]:
        texts = Page.objects.filter(pk=page_id).values_list("public_text", flat=True)
        return {anchor(heading) for text in texts for heading in _HEADING.findall(text)}

    def _is_known_to_readers(self, thing: NamedThing) -> bool:
        """Only the GM is told what other people know."""
        if thing.is_public or not self.viewer.is_gm or not self._indexes_of_readers:
            return thing.is_public
        return all(index.get(thing.key) for index in self._indexes_of_readers)

    @cached_property
    def _indexes_of_readers(self) -> list[NameIndex]:
        """A page that is for the GM alone counts as for everyone, which it may yet be."""
        players = list(self.viewer.campaign.members.players())
        if self.page and self.page.audience != Page.Audience.ALL:
            ids = {self.page.author_id, *self._chosen_reader_ids(self.page)}
            players = [player for player in players if player.pk in ids] or players
        return [self.known.as_known_to(player) for player in players]

    def _chosen_reader_ids(self, page: Page) -> list[int]:
        if self._reader_ids is not None:
            return self._reader_ids
        if not page.pk:
            return []
        return list(page.readers.values_list("pk", flat=True))
