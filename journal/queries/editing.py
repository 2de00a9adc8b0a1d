"""From a stored text to what stands in its editor, and back."""

import hashlib
import re
from collections import defaultdict, deque
from functools import cache, cached_property

from django.utils.crypto import salted_hmac

from campaigns.models import Change
from campaigns.text import passages
from campaigns.text.alphabet import fold
from campaigns.text.merging import merge, require_fits
from journal.models import LONGEST_PAGE
from journal.queries.embeds import picture_meant_by
from journal.queries.name_lookup import spelling
from journal.queries.reader import Reader
from journal.text import embeds, keeping_secrets, links
from journal.text.links import LINK, Link
from rulebook.errors import RuleError

_STAND_IN = re.compile(r"unknown [0-9a-f]{6}")

RECENT_SAVES = 5
"""How far back the wording that a player began from is looked for."""


class Editor:
    """One person's editor, on the text that a page or a thing holds."""

    def __init__(self, reader: Reader, stored: str) -> None:
        self.reader = reader
        self.stored = stored
        self.is_gm = reader.viewer.is_gm
        self._readable = self._readable_part().replace("\r\n", "\n")  # The admin site used to store both.
        self._name_to_type = cache(reader.name_to_type)
        self._as_typed = cache(self._spell)

    def on(self, stored: str) -> "Editor":
        """The same person's editor, on another wording."""
        return type(self)(self.reader, stored)

    @cached_property
    def text(self) -> str:
        """With today's names in its links."""
        return links.replaced(self._readable, self._as_typed).strip()

    def save(self, typed: str, was: str) -> tuple[str, bool]:
        """The text to store, and whether someone else's changes were merged in. `was` is what the typing began from."""
        self._require_allowed(typed, was)
        typed = links.in_double_brackets(typed)
        was = links.in_double_brackets(was.strip())
        current = links.in_double_brackets(self.text)
        if was != current:
            typed = self._respelled(typed, was)
            was = self._respelled(was, was)
        return self._merged(was, current, typed), was != current

    def _readable_part(self) -> str:
        if self.is_gm:
            return self.stored
        public, _ = passages.split(self.stored)
        return public

    def _require_allowed(self, typed: str, was: str) -> None:
        require_fits(typed, was, self.text, most=LONGEST_PAGE)
        if not self.is_gm and passages.find(f"\n{links.in_double_brackets(typed)}"):
            raise RuleError(
                "Only the GM writes secret passages and comments: :::secret, [!secret], %% and <!--. "
                "Take those marks out. A private page is for you and the GM alone.",
                "text",
            )

    def _merged(self, was: str, current: str, typed: str) -> str:
        """As it is stored."""
        if not self.is_gm:
            if hidden := self._hidden_since(was, current):
                merged, edits_to_hidden = keeping_secrets.merge_around(hidden, was, current, typed, LONGEST_PAGE)
                text = keeping_secrets.with_secrets_of(self.stored, self._tied(merged, was))
                return keeping_secrets.with_secret_added(text, self._tied(edits_to_hidden, was))
            public_text = self._tied(merge(was, current, typed, LONGEST_PAGE), was)
            return keeping_secrets.with_secrets_of(self.stored, public_text)
        text = self._tied(keeping_secrets.merge_keeping_passages_whole(was, current, typed, LONGEST_PAGE), was)
        if self.stored.startswith("\n"):  # A player's front matter stays theirs to read.
            return keeping_secrets.with_open_front_matter(text)
        return text

    def _hidden_since(self, was: str, current: str) -> str:
        """The secret passages that the page gained since a player's typing began.

        `was` must be a wording that the page really had, or a player could test guesses at its secrets.
        """
        page = self.reader.page
        if was == current or not page or not passages.find(self.stored):
            return ""
        saves = Change.objects.filter(event__campaign=page.campaign_id, table_name=page._meta.db_table, row_id=page.pk)
        for earlier in saves.filter(old__isnull=False).order_by("-pk").values_list("old", flat=True)[:RECENT_SAVES]:
            if links.in_double_brackets(self.on(earlier["text"]).text) == was:
                secrets = [self.stored[start:end] for start, end in passages.find(self.stored)]
                return " ".join(secret for secret in secrets if secret not in earlier["text"])
        return ""

    @cached_property
    def _links(self) -> list[Link]:
        return list(map(cache(links.parse_stored), LINK.findall(self._readable)))

    def _spell(self, link: Link) -> str:
        """A stored link, as it stands in the editor."""
        if embeds.is_picture(link):
            return embeds.as_typed(link, with_name=self.is_gm)
        if not link.key and (self.is_gm or link.by_a_player):
            return f"[[{link.name}{link.heading}{link.label}]]"
        name, thing, heading = self.reader.meaning(link)
        if thing and not (link.key or link.name.strip()) and heading:
            name = ""
        elif thing:
            name = self._name_to_type(thing)
        elif not name:
            name = self._stand_in(link)
        return f"[[{name}{heading}{link.label}]]"

    @cached_property
    def _salt(self) -> bytes:
        page_id = None
        if self.reader.page:
            page_id = self.reader.page.pk
        return salted_hmac("journal link", str(page_id)).digest()

    def _stand_in(self, link: Link) -> str:
        """Stands for a hidden name. It differs by page and label, so it does not tell that two strangers are one."""
        identity = f"{link.key or link.name}|{link.label}".encode()
        return f"unknown {hashlib.blake2s(identity, key=self._salt, digest_size=3).hexdigest()}"

    @cached_property
    def _by_stand_in(self) -> dict[str, Link]:
        return {self._stand_in(link): link for link in set(self._links)}

    def _respelled(self, text: str, was: str) -> str:
        """With the links whose targets were revealed or renamed since the editor opened, as it would write them now."""
        in_use = {self._as_typed(link) for link in self._links}
        by_old_name = {link.name: link for link in self._links if link.key and self.is_gm}
        at_opening = set(LINK.findall(was))

        @cache
        def respelled(inside: str) -> str:
            unchanged = f"[[{inside}]]"
            if unchanged in in_use or inside not in at_opening:
                return unchanged
            typed = links.parse_typed(inside)
            link = by_old_name.get(typed.name)
            if _STAND_IN.fullmatch(typed.name):
                link = self._by_stand_in.get(typed.name)
            if not link:
                return unchanged
            return self._as_typed(link._replace(heading=typed.heading or link.heading, label=typed.label))

        return LINK.sub(lambda found: respelled(found[1]), text)

    def _tied(self, text: str, was: str) -> str:
        """A link that the page has already keeps its target and its secrecy."""
        kept: dict[str, deque[Link]] = defaultdict(deque)
        for link in self._links:
            if link.key or link.by_a_player or not self.is_gm:
                kept[self._as_typed(link)].append(link)
        stale = set(LINK.findall(was)) - set(LINK.findall(self.text))
        spellings = {spelling(inside) for inside in set(LINK.findall(text))}

        @cache
        def new_link(inside: str) -> str:
            return self._new_link(inside, is_stale=inside in stale, spellings=spellings).stored

        def stored(found: re.Match[str]) -> str:
            alike = kept.get(found[0])
            if not alike:
                return new_link(found[1])
            alike.rotate(-1)  # Links that read alike are given their old targets in turn.
            return alike[-1].stored

        return LINK.sub(stored, text)

    def _new_link(self, inside: str, is_stale: bool, spellings: set[str]) -> Link:
        link = links.parse_typed(inside)
        if _STAND_IN.fullmatch(link.name) and link.name in self._by_stand_in:
            return self._by_stand_in[link.name]._replace(label=link.label)
        if picture := picture_meant_by(self.reader.viewer, link, self._links):
            return picture
        if links.is_plain(link.name):
            namesakes, heading = self.reader.known.meant_by(link)
            thing = self.reader.choose(namesakes)
            # Beside [[Rosé]], [[Rose]] is someone else, even before she is made.
            if thing and not _is_near_miss(link.name, thing.name, spellings):
                return thing.link(heading, link.label)
            if is_stale and self.is_gm and not thing:  # Renamed while the editor was open, and perhaps a secret.
                return link._replace(key=links.GONE)
        return link._replace(by_a_player=not self.is_gm or bool(links.TIED.fullmatch(inside)))


def _is_near_miss(typed: str, name: str, spellings: set[str]) -> bool:
    return fold(typed) == fold(name) and spelling(typed) != spelling(name) and spelling(name) in spellings
