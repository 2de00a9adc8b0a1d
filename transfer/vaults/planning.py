"""Works out every row that an import writes, and the summary of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any

from campaigns.models import Picture
from campaigns.viewer import Viewer
from journal.models import LONGEST_PAGE, LONGEST_TITLE, Page
from journal.queries.listing import NamedThing
from journal.queries.reader import Reader
from journal.text.keeping_secrets import merge_keeping_passages_whole
from rulebook.errors import RuleError
from transfer.vaults import manifest
from transfer.vaults.files import Remark
from transfer.vaults.linking import Linker
from transfer.vaults.matching import Match, Matching
from transfer.vaults.reading import Note, Vault
from transfer.vaults.summary import Summary

NewIds = Callable[[Any, int], list[int]]
"""Gives so many ids for new rows of a model. Links hold ids, so those are needed before anything is written."""

BEFORE_THE_IMPORT = " (before the import)"
SOURCES_NAMED = 3


@dataclass
class Plan:
    version: int
    """The campaign's, before anything was read."""
    summary: Summary
    new_pages: list[Page] = field(default_factory=list)
    updates: dict[int, dict[str, str]] = field(default_factory=dict)
    """The new values of each page's columns, by its id."""
    new_pictures: list[Picture] = field(default_factory=list)


def pretended_ids(model: Any, how_many: int) -> list[int]:
    """For a plan that is only shown."""
    return list(islice(count(10**15), how_many))


def plan(viewer: Viewer, vault: Vault, new_ids: NewIds = pretended_ids) -> Plan:
    """Its pages lack the columns that follow from their text."""
    return _Planner(viewer, vault, new_ids).finished()


class _Planner:
    def __init__(self, viewer: Viewer, vault: Vault, new_ids: NewIds) -> None:
        self.viewer = viewer
        self.vault = vault
        self.summary = Summary(skipped=list(vault.skipped), warnings=list(vault.warnings))
        self.plan = Plan(viewer.campaign.version, self.summary)
        reader = Reader(viewer)
        self.matching = Matching(viewer, vault, reader.known)
        self.unsaved_pictures: dict[str, Picture] = {}
        self.targets = dict(self._notes_as_targets(new_ids)) | dict(self._pictures_as_targets(new_ids))
        self.linker = Linker(reader, vault, self.targets)
        self.player_ids = set(viewer.campaign.members.players().values_list("pk", flat=True))

    def finished(self) -> Plan:
        for note in self.vault.notes:
            if thing := self.matching.things.get(note.path):
                self._pass_over(note, thing)
            elif match := self.matching.pages.get(note.path):
                self._update(note, match)
            else:
                self._add(note)
        needed = {row.pk: row for path, row in self.unsaved_pictures.items() if path in self.linker.linked_paths}
        self.plan.new_pictures = list(needed.values())
        self.summary.pictures = len(needed)
        dead_links = sorted(self.linker.dead_links.items())
        self.summary.dead_links = [Remark(f"[[{name}]]", _where(sources)) for name, sources in dead_links]
        self.summary.left_behind = [Remark(page.vault_path, "") for page in self.matching.left_behind()]
        return self.plan

    def _notes_as_targets(self, new_ids: NewIds) -> Iterator[tuple[str, NamedThing]]:
        yield from self.matching.things.items()
        for path, match in self.matching.pages.items():
            is_public = match.page.audience == Page.Audience.ALL
            yield path, NamedThing("page", match.page.pk, self._filing(path, match)["title"], is_public=is_public)
        matched = {*self.matching.things, *self.matching.pages}
        paths = [note.path for note in self.vault.notes if note.path not in matched]
        for path, pk in zip(paths, new_ids(Page, len(paths)), strict=True):
            yield path, NamedThing("page", pk, self.vault.title_at(path))

    def _pictures_as_targets(self, new_ids: NewIds) -> Iterator[tuple[str, NamedThing]]:
        """A picture that the campaign has under the same name is used again."""
        stored = Picture.objects.filter(campaign=self.viewer.campaign).order_by("-pk")
        ids = {(digest, name): pk for pk, digest, name in stored.values_list("pk", "digest", "name")}
        new = [found for found in dict.fromkeys(self.vault.pictures.values()) if (found.digest, found.name) not in ids]
        rows = {}
        for picture, pk in zip(new, new_ids(Picture, len(new)), strict=True):
            rows[picture] = Picture(pk=pk, campaign=self.viewer.campaign, **vars(picture))
            ids[picture.digest, picture.name] = pk
        for path, picture in self.vault.pictures.items():
            if picture in rows:
                self.unsaved_pictures[path] = rows[picture]
            yield path, NamedThing("picture", ids[picture.digest, picture.name], picture.name)

    def _filing(self, path: str, match: Match) -> dict[str, str]:
        """A page's title and folder follow a note that has moved, unless they were changed on the site."""
        filing = {"title": match.page.title, "folder": match.page.folder}
        if filing["title"] == self.vault.title_at(match.former_path):
            filing["title"] = self.vault.title_at(path)
        if filing["folder"] == self.vault.folder_at(match.former_path):
            filing["folder"] = self.vault.folder_at(path)
        return filing

    def _pass_over(self, note: Note, thing: NamedThing) -> None:
        if note.path in self.vault.manifest.files and not note.is_as_exported:
            words = f"It was edited in the vault, but “{thing.name}” is edited on the site. Copy your changes there."
            self.summary.skipped.append(Remark(note.path, words))
        else:
            self.summary.things.append(Remark(note.path, ""))

    def _add(self, note: Note) -> None:
        text = self.linker.stored_text(note)
        target = self.targets[note.path]
        origin = {"vault_path": note.path, "vault_digest": note.digest, "vault_text": text}
        self._add_page(pk=target.pk, title=target.name, folder=self.vault.folder_at(note.path), text=text, **origin)
        self.summary.new.append(Remark(note.path, ""))

    def _add_page(self, **values: object) -> None:
        self.plan.new_pages.append(Page(campaign=self.viewer.campaign, author=self.viewer.member, **values))

    def _update(self, note: Note, match: Match) -> None:
        page = match.page
        values = {column: new for column, new in self._filing(note.path, match).items() if new != getattr(page, column)}
        is_as_exported = note.is_as_exported and note.path in self.matching.exported
        if note.digest != page.vault_digest and not is_as_exported:
            values |= self._new_text(note, match)
        is_moved = note.path != match.former_path
        if not (values or is_moved):
            self.summary.unchanged += 1
            return
        self.plan.updates[page.pk] = values | {"vault_path": note.path}
        self.summary.updated.append(Remark(note.path, f"It was {match.former_path}." if is_moved else ""))
        is_shared = page.audience != Page.Audience.PRIVATE or page.author_id in self.player_ids
        if is_shared and values.keys() & {"title", "text"}:
            self.summary.shared.append(Remark(note.path, f"“{page}” is {self._readers_of(page)}."))

    def _new_text(self, note: Note, match: Match) -> dict[str, str]:
        """Nothing if the page says what the note does. What was written on the site meanwhile is never lost."""
        page = match.page
        stored = Page.objects.filter(pk=page.pk).values_list("text", "vault_text").first()
        if not stored:
            raise RuleError("A page was deleted while the vault was being read. Try again.")
        current, imported = stored
        text = self.linker.stored_text(note)
        if text == current.strip():
            return {}
        values = {"text": text, "vault_digest": note.digest, "vault_text": text}
        exported = self.matching.exported.get(match.former_path)
        is_untouched = exported is not None and exported.text_digest == manifest.digest(current.encode())
        if is_untouched or (page.vault_digest and current == imported):
            return values
        if page.vault_digest and (merged := _merged(imported, current, text)) is not None:
            self.summary.edited_here.append(Remark(note.path, "The changes are merged, word by word."))
            return values | {"text": merged}
        title = page.title[: LONGEST_TITLE - len(BEFORE_THE_IMPORT)] + BEFORE_THE_IMPORT
        self._add_page(title=title, folder=page.folder, text=current)
        self.summary.edited_here.append(
            Remark(note.path, f"The site's wording is kept, as the private page “{title}”.")
        )
        return values

    def _readers_of(self, page: Page) -> str:
        if page.audience == Page.Audience.PRIVATE:
            return f"a page of {page.author}'s"
        return page.read_by()


def _merged(imported: str, on_the_site: str, in_the_vault: str) -> str | None:
    """None if the two together are too long."""
    try:
        return merge_keeping_passages_whole(imported, on_the_site, in_the_vault, LONGEST_PAGE)
    except RuleError:
        return None


def _where(sources: list[str]) -> str:
    words = "In " + ", ".join(sources[:SOURCES_NAMED])
    if len(sources) > SOURCES_NAMED:
        words += f" and {len(sources) - SOURCES_NAMED:,} more"
    return f"{words}."
