"""The journal and the things' pages, as the files of a vault."""

import posixpath
from dataclasses import dataclass

from campaigns import pictures
from campaigns.models import Picture
from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries.reader import Reader
from journal.text import links
from journal.text.links import Link
from transfer.vaults import manifest
from transfer.vaults.manifest import Exported, Manifest
from transfer.vaults.naming import Paths
from transfer.vaults.paths import NOTE
from transfer.vaults.thing_notes import Draft, thing_drafts

ATTACHMENTS = "Attachments"


@dataclass(frozen=True)
class Export:
    manifest: Manifest
    notes: dict[str, bytes]
    """By path. The manifest's other files are pictures, which are read only as they are written."""

    def content(self, path: str) -> bytes:
        if path in self.notes:
            return self.notes[path]
        with pictures.storage().open(pictures.file_name(self.manifest.files[path].file_digest)) as file:
            return bytes(file.read())


def export(viewer: Viewer) -> Export:
    """For the GM. It holds every page and every secret."""
    pages = Page.objects.seen_by(viewer).order_by("pk").values_list("pk", "title", "folder", "text")
    drafts = [Draft(f"page:{pk}", title, folder, text) for pk, title, folder, text in pages]
    drafts += thing_drafts(viewer)

    paths = Paths()
    path_by_key = {draft.key: paths.add(draft.folder, draft.name, NOTE) for draft in drafts}
    listed = {}
    for key, (path, exported) in _attachments(viewer, drafts, paths).items():
        path_by_key[key] = path
        listed[path] = exported
    reader = Reader(viewer)

    def as_in_the_vault(link: Link) -> str:
        key, heading = link.key, link.heading
        if not key and link.name.strip() and (meaning := reader.meaning(link)).thing:
            key, heading = meaning.thing.key, meaning.heading
        if key in path_by_key:
            return f"[[{paths.in_a_link(path_by_key[key])}{heading}{link.label}]]"
        return f"[[{link.name}{link.heading}{link.label}]]"

    notes = {}
    for draft in drafts:
        path = path_by_key[draft.key]
        notes[path] = f"{links.replaced(draft.text, as_in_the_vault)}\n".encode()
        digests = manifest.digest(notes[path]), manifest.digest(draft.text.encode())
        listed[path] = Exported(draft.key, draft.name, draft.folder, *digests)
    return Export(Manifest(manifest.mark_of(viewer.campaign), listed), notes)


def _attachments(viewer: Viewer, drafts: list[Draft], paths: Paths) -> dict[str, tuple[str, Exported]]:
    """The path and the manifest's entry of each picture that a note shows, by its key."""
    shown = {links.parse_stored(inside).key for draft in drafts for inside in set(links.LINK.findall(draft.text))}
    found = {}
    for picture in Picture.objects.filter(campaign=viewer.campaign):
        key = f"picture:{picture.pk}"
        if key in shown and pictures.storage().exists(pictures.file_name(picture.digest)):
            path = paths.add(ATTACHMENTS, posixpath.splitext(picture.name)[0], ".webp")
            found[key] = path, Exported(key, picture.name, folder="", file_digest=picture.digest, text_digest="")
    return found
