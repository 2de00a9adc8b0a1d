"""Ties a note's links to the pages, things and pictures that they mean."""

from collections import defaultdict
from functools import cache

from journal.queries.listing import NamedThing
from journal.queries.name_lookup import last_part
from journal.queries.reader import Reader
from journal.text import links
from journal.text.labels import aliases_of
from journal.text.links import LINK, Link, folded_name
from transfer.vaults.reading import Note, Vault


class Linker:
    def __init__(self, reader: Reader, vault: Vault, targets: dict[str, NamedThing]) -> None:
        """`targets` has what each note and picture is, or is about to be, by its path."""
        self.dead_links: dict[str, list[str]] = defaultdict(list)
        """The paths of the notes that have each link which leads nowhere."""
        self.linked_paths: set[str] = set()
        self._reader = reader
        self._vault = vault
        self._index = vault.index()
        self._targets = targets
        self._by_alias = cache(self._find_aliases)

    def stored_text(self, note: Note) -> str:
        @cache
        def stored(inside: str) -> str:
            return self._tied(inside, note).stored

        return LINK.sub(lambda found: stored(found[1]), note.text)

    def _tied(self, inside: str, note: Note) -> Link:
        link = links.parse_typed(inside)
        if links.TIED.fullmatch(inside):  # It only looks like a stored link, and must not pass for one.
            return link._replace(by_a_player=True)
        if not link.name.strip() or not links.is_plain(link.name):
            return link
        thing, heading = self._meant_by(link, note)
        if thing:
            return thing.link(heading, link.label)
        sources = self.dead_links[link.name.strip()]
        if note.path not in sources[-1:]:
            sources.append(note.path)
        return link

    def _meant_by(self, link: Link, note: Note) -> tuple[NamedThing | None, str]:
        """A file of the vault, or else a thing of the campaign, an alias in the vault, or another page."""
        if path := self._index.find(link.name, note.path):
            self.linked_paths.add(path)
            return self._targets.get(path), link.heading
        namesakes, heading = self._reader.known.meant_by(link)
        thing = self._reader.choose(namesakes)
        if thing and thing.kind != "page":
            return thing, heading
        for name in (link.name, last_part(link.name)):
            if aliased := self._by_alias().get(folded_name(name)):
                return aliased, link.heading
        return thing, heading

    def _find_aliases(self) -> dict[str, NamedThing]:
        found: dict[str, NamedThing] = {}
        for note in self._vault.notes:
            for alias in aliases_of(note.text):
                found.setdefault(folded_name(alias), self._targets[note.path])
        return found
