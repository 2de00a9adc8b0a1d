"""From a vault's files to its notes and pictures. Nothing here depends on a campaign."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.text import Truncator

from campaigns import pictures
from campaigns.pictures import DecodedPicture, StoredPicture
from campaigns.text.passages import FRONT_MATTER
from journal.models import LONGEST_FOLDER, LONGEST_PAGE, LONGEST_TITLE
from journal.text import links
from journal.text.labels import tidy_folder
from rulebook.errors import RuleError
from transfer import archives, decoding
from transfer.vaults import manifest
from transfer.vaults.files import File, Files, Remark
from transfer.vaults.manifest import Manifest
from transfer.vaults.paths import NOTE, PathIndex, is_note

MOST_NOTES = 5000
MOST_BYTES_OF_NOTES = 20_000_000
MOST_BYTES_OF_A_NOTE = 4 * LONGEST_PAGE + 4
MOST_PICTURES = 2000
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif", ".heic", ".bmp", ".svg", ".tif", ".tiff")
"""Those that cannot be decoded are skipped, with the reason that decoding gives."""

TOO_LONG = f"It has over {LONGEST_PAGE:,} characters, the most that a page holds. Split it, and import again."
IS_A_DRAWING = "It is an Excalidraw drawing. Export it as a PNG, and embed that."
OTHER_FILES = {".canvas": "It is a canvas.", ".pdf": "It is a PDF.", ".excalidraw": IS_A_DRAWING}
_DRAWING = re.compile(r"^excalidraw-plugin:", re.MULTILINE)

Keep = Callable[[DecodedPicture], StoredPicture]


@dataclass
class Note:
    path: str
    text: str
    is_as_exported: bool
    """Whether it and its pictures are just as this vault's manifest lists them."""
    digest: str = ""
    """Of its text and its pictures."""


@dataclass
class Vault:
    notes: list[Note] = field(default_factory=list)
    pictures: dict[str, StoredPicture] = field(default_factory=dict)
    """By path. Only those that a note shows."""
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    manifest: Manifest = field(default_factory=Manifest)

    def index(self) -> PathIndex:
        """With the skipped files, so that a link to one of them is not taken for a link to its namesake."""
        return PathIndex([*(note.path for note in self.notes), *self.pictures, *(file.path for file in self.skipped)])

    def title_at(self, path: str) -> str:
        name = posixpath.basename(path)[: -len(NOTE)]
        if exported := self.manifest.files.get(path):
            name = exported.name
        return Truncator(" ".join(name.split()) or "Untitled").chars(LONGEST_TITLE)[:LONGEST_TITLE]

    def folder_at(self, path: str) -> str:
        folder = posixpath.dirname(path)
        if exported := self.manifest.files.get(path):
            folder = exported.folder
        return tidy_folder(tidy_folder(folder)[:LONGEST_FOLDER])


def without_files(decoded: DecodedPicture) -> StoredPicture:
    """A `keep` for a dry run, which stores nothing."""
    return StoredPicture(decoded.digest, decoded.name, decoded.width, decoded.height)


def read(files: Files, keep: Keep = pictures.store) -> Vault:
    """One picture is in memory at a time: `keep` is given each, and returns what stands for it."""
    vault = Vault(skipped=list(files.skipped))
    by_path = {file.path: file for file in files.found}
    if listing := by_path.pop(manifest.FILE_NAME, None):
        _read_manifest(vault, listing)
    note_files = [file for file in by_path.values() if is_note(file.path)]
    _require_within_limits(note_files)
    for file in note_files:
        _read_note(vault, file)

    index = PathIndex(by_path)
    shown_by_note = [_pictures_shown_by(note, index) for note in vault.notes]
    shown = {path for paths in shown_by_note for path in paths}
    if len(shown) > MOST_PICTURES:
        raise RuleError(f"A vault may show {MOST_PICTURES:,} pictures, and this one shows {len(shown):,}.")
    for file in by_path.values():
        if file.path in shown:
            _read_picture(vault, file, keep)
        elif not is_note(file.path):
            vault.skipped.append(Remark(file.path, _why_not_taken(file.path)))
    for note, paths in zip(vault.notes, shown_by_note, strict=True):
        _take_account_of_pictures(vault, note, [path for path in paths if path in vault.pictures])
    vault.skipped.sort()
    return vault


def _require_within_limits(notes: list[File]) -> None:
    if not notes:
        raise RuleError("There is no note in that. A vault is a folder of .md files.")
    if len(notes) > MOST_NOTES:
        raise RuleError(f"A vault may hold {MOST_NOTES:,} notes, and this one has {len(notes):,}.")
    if sum(note.size for note in notes if note.size <= MOST_BYTES_OF_A_NOTE) > MOST_BYTES_OF_NOTES:
        raise RuleError(
            f"A vault's notes may have {archives.in_words(MOST_BYTES_OF_NOTES)} in all, and these have more."
        )


def _read_manifest(vault: Vault, file: File) -> None:
    if file.size <= manifest.MOST_BYTES and (listed := manifest.parse(file.read())):
        vault.manifest = listed
    else:
        vault.skipped.append(Remark(file.path, "It is damaged, so notes are matched with pages by name alone."))


def _read_note(vault: Vault, file: File) -> None:
    if file.size > MOST_BYTES_OF_A_NOTE:
        vault.skipped.append(Remark(file.path, TOO_LONG))
        return
    content = file.read()
    reading = next(decoding.readings(content), None)
    if not reading or (b"\0" in content and not reading.has_byte_order_mark):  # One stray NUL can pass for UTF-16.
        vault.skipped.append(Remark(file.path, "It is not text, or not in a known encoding. Save it as UTF-8."))
        return
    text = reading.text.replace("\r\n", "\n").replace("\r", "\n").strip()
    if _is_a_drawing(file.path, text):
        vault.skipped.append(Remark(file.path, IS_A_DRAWING))
        return
    if len(text) > LONGEST_PAGE:
        vault.skipped.append(Remark(file.path, TOO_LONG))
        return
    if reading.encoding == decoding.WINDOWS_1252:
        vault.warnings.append(Remark(file.path, "It is not UTF-8, and is read as Windows-1252. Check its letters."))
    exported = vault.manifest.files.get(file.path)
    is_as_exported = exported is not None and exported.file_digest == manifest.digest(content)
    vault.notes.append(Note(file.path, links.in_double_brackets(text), is_as_exported))


def _is_a_drawing(path: str, text: str) -> bool:
    front_matter = FRONT_MATTER.match(text)
    return path.lower().endswith(".excalidraw.md") or bool(front_matter and _DRAWING.search(front_matter[0]))


def _pictures_shown_by(note: Note, index: PathIndex) -> list[str]:
    names = {links.parse_typed(inside).name.strip() for inside in set(links.LINK.findall(note.text))}
    found = {index.find(name, note.path) for name in names if name.lower().endswith(PICTURES)}
    return sorted(path for path in found if path and not is_note(path))


def _read_picture(vault: Vault, file: File, keep: Keep) -> None:
    name = posixpath.basename(file.path)
    if exported := vault.manifest.files.get(file.path):
        name = exported.name
    try:
        pictures.require_small(file.size, name)
        vault.pictures[file.path] = keep(pictures.decode(file.read(), name))
    except RuleError as refusal:
        vault.skipped.append(Remark(file.path, refusal.message))


def _why_not_taken(path: str) -> str:
    if path.lower().endswith(PICTURES):
        return "No note shows this picture."
    return OTHER_FILES.get(posixpath.splitext(path)[1].lower(), "It is neither a note nor a picture.")


def _take_account_of_pictures(vault: Vault, note: Note, paths: list[str]) -> None:
    """A note has changed if one of its pictures has."""
    digests = [vault.pictures[path].digest for path in paths]
    note.digest = manifest.digest("\0".join([note.text, *sorted(digests)]).encode())
    for path, digest in zip(paths, digests, strict=True):
        exported = vault.manifest.files.get(path)
        if not exported or exported.file_digest != digest:
            note.is_as_exported = False
