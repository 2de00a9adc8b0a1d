"""Which page of the journal each note is, so that importing again updates in place."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass

from campaigns.text.passages import FRONT_MATTER
from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries.listing import NamedThing
from journal.queries.name_index import NameIndex, has_about_page
from journal.text.links import LINK, folded_name
from transfer.vaults import manifest
from transfer.vaults.manifest import Exported
from transfer.vaults.paths import comparable
from transfer.vaults.reading import Note, Vault

THING_PROPERTY = "prodigy"
"""In the front matter of a thing's note, it gives the kind and the name: `prodigy: "city/Saltmarket"`."""
SHARE_OF_WORDS_KEPT = 0.7
"""By a note that was both moved and edited."""

_THING = re.compile(rf"^{THING_PROPERTY}: *(.*)", re.MULTILINE)


@dataclass(frozen=True)
class Match:
    page: Page
    former_path: str
    """Where its note lay when it was last imported or exported."""


class Matching:
    """Each way of matching takes only the notes and the pages that the surer ways before it have left."""

    def __init__(self, viewer: Viewer, vault: Vault, names: NameIndex) -> None:
        self.pages: dict[str, Match] = {}
        self.things: dict[str, NamedThing] = {}
        """Both are by the note's path."""
        self.exported: dict[str, Exported] = {}
        """The manifest's files, if the vault was exported from this very campaign."""
        if vault.manifest.campaign == manifest.mark_of(viewer.campaign):
            self.exported = vault.manifest.files
        self._vault = vault
        self._names = names
        columns = ("title", "folder", "audience", "author", "vault_path", "vault_digest")
        self._free = {page.pk: page for page in Page.objects.seen_by(viewer).only(*columns).order_by("pk")}

        self._by_manifest()
        self._by_path()
        self._things_by_name()
        self._by_title_and_words()
        self._moved()

    def left_behind(self) -> list[Page]:
        """The pages that were imported once, and have no note in this vault."""
        return [page for page in self._free.values() if page.vault_path]

    def _unmatched(self) -> list[Note]:
        return [note for note in self._vault.notes if note.path not in self.pages and note.path not in self.things]

    def _take(self, note: Note, page: Page, former_path: str) -> None:
        self.pages[note.path] = Match(self._free.pop(page.pk), former_path)

    def _by_manifest(self) -> None:
        for note in self._unmatched():
            exported = self.exported.get(note.path)
            thing = exported and self._names.get(exported.key)
            if thing and thing.kind != "page":
                self.things[note.path] = thing
            elif thing and thing.pk in self._free:
                self._take(note, self._free[thing.pk], note.path)

    def _by_path(self) -> None:
        """Just as it is spelled, and then whatever its case."""
        for spelled in (str, comparable):
            by_path = {spelled(page.vault_path): page for page in self.left_behind()}
            for note in self._unmatched():
                if page := by_path.pop(spelled(note.path), None):
                    self._take(note, page, page.vault_path)

    def _things_by_name(self) -> None:
        for note in self._unmatched():
            kind, _, name = _thing_property(note.text).partition("/")
            if has_about_page(kind) and (found := self._names.listing(kind).named(folded_name(name))):
                self.things[note.path] = found[0]

    def _by_title_and_words(self) -> None:
        """A page that was written on the site is never overwritten for its title alone."""
        by_place = defaultdict(list)
        for page in self._free.values():
            by_place[page.folder, page.title].append(page)
        for note in self._unmatched():
            for page in by_place[self._vault.folder_at(note.path), self._vault.title_at(note.path)]:
                if page.pk in self._free and _words(_stored(page, "text")) == _words(note.text):
                    self._take(note, page, note.path)
                    break

    def _moved(self) -> None:
        """A note that is gone from its path may be at another, with the same words, or with the same name and most."""
        present = {note.path for note in self._vault.notes} | {file.path for file in self._vault.skipped}
        former_paths = {page.pk: page.vault_path for page in self.left_behind()}
        for path, exported in self.exported.items():
            thing = self._names.get(exported.key)
            if thing and thing.kind == "page" and thing.pk in self._free:
                former_paths[thing.pk] = path
        if not self._unmatched():
            return
        gone = {}
        for pk, path in former_paths.items():
            if path not in present:
                gone[pk] = Note(path, _last_known_text(self._free[pk]), is_as_exported=False)
        is_the_same_vault = bool(self.pages)

        def name_and_words(note: Note) -> Hashable:
            return _file_name(note), _words(note.text)

        for pk, note in self._pairs(gone, name_and_words):
            self._take(note, self._free[pk], gone[pk].path)
        if not is_the_same_vault:
            return
        for pk, note in self._pairs(gone, lambda note: _words(note.text)):
            if _words(note.text):
                self._take(note, self._free[pk], gone[pk].path)
        for pk, note in self._pairs(gone, _file_name):
            if _are_alike(note.text, gone[pk].text):
                self._take(note, self._free[pk], gone[pk].path)

    def _pairs(self, gone: dict[int, Note], trait: Callable[[Note], Hashable]) -> list[tuple[int, Note]]:
        """Where just one page and one note have the same trait."""
        page_ids = defaultdict(list)
        for pk, former in gone.items():
            if pk in self._free:
                page_ids[trait(former)].append(pk)
        if not page_ids:
            return []
        notes = defaultdict(list)
        for note in self._unmatched():
            notes[trait(note)].append(note)
        return [(pks[0], notes[shared][0]) for shared, pks in page_ids.items() if len(pks) == len(notes[shared]) == 1]


def _thing_property(text: str) -> str:
    front_matter = FRONT_MATTER.match(text)
    found = front_matter and _THING.search(front_matter[0])
    if not found:
        return ""
    if found[1].startswith('"'):
        with suppress(ValueError):
            return str(json.loads(found[1]))
    return found[1].strip()  # Obsidian drops the quotes when it saves the properties.


def _stored(page: Page, column: str) -> str:
    """One at a time, so that the whole journal is never in memory."""
    return str(Page.objects.filter(pk=page.pk).values_list(column, flat=True).first() or "")


def _last_known_text(page: Page) -> str:
    return _stored(page, "vault_text") or _stored(page, "text")


def _file_name(note: Note) -> str:
    return comparable(posixpath.basename(note.path))


def _words(text: str) -> str:
    """Without its links, which a page and a note write differently."""
    return LINK.sub("[[]]", text).strip()


def _are_alike(one: str, other: str) -> bool:
    these, those = set(_words(one).split()), set(_words(other).split())
    return len(these & those) > SHARE_OF_WORDS_KEPT * len(these | those)
