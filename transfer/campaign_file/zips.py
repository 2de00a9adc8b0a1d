"""A campaign's file or a pack as a zip: the JSON, and a folder with each picture at its full size."""

import shutil
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from django.utils import timezone

from campaigns import pictures
from rulebook.errors import RuleError
from transfer import archives
from transfer.archives import MOST_ZIP_BYTES, Entry

FOLDER = "pictures"
MOST_FILES = 20_000


@dataclass(frozen=True)
class Package:
    """What was sent: a zip, or the JSON alone."""

    content: bytes
    picture_files: dict[str, Entry] = field(default_factory=dict)
    """By the digest that each claims to have. They can be read for as long as the package is open."""


def write(file: IO[bytes], json_name: str, content: bytes, digests: Iterable[str]) -> int:
    """Returns how many of the pictures could not be found."""
    lost = 0
    now = timezone.now().timetuple()[:6]
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(json_name, now), content, zipfile.ZIP_DEFLATED)
        for digest in sorted(set(digests)):
            if not pictures.storage().exists(pictures.file_name(digest)):
                lost += 1
                continue
            entry = zipfile.ZipInfo(f"{FOLDER}/{digest}.webp", now)
            with pictures.storage().open(pictures.file_name(digest)) as picture, archive.open(entry, "w") as packed:
                shutil.copyfileobj(picture, packed)
    return lost


@contextmanager
def opened(file: IO[bytes], most_json_bytes: int | None) -> Iterator[Package]:
    """With no limit on the JSON, there is none on the zip. Plain JSON is read to one byte past its limit."""
    if not archives.is_zip(file):
        yield Package(file.read(-1 if most_json_bytes is None else most_json_bytes + 1))
        return
    limits = (None, None) if most_json_bytes is None else (MOST_FILES, MOST_ZIP_BYTES)
    with archives.opened(file, *limits) as archive:
        document = _the_json(archive.entries)
        folder = document.path.parent / FOLDER
        picture_files = {entry.path.stem: entry for entry in archive.entries if entry.path.parent == folder}
        yield Package(document.read(most_json_bytes), picture_files)


def _the_json(entries: list[Entry]) -> Entry:
    found = [entry for entry in entries if entry.path.suffix.lower() == ".json"]
    if not found:
        raise RuleError("That zip is not from Prodigy's “Export” or “Packs”: it holds no .json file.")
    if len(found) > 1:
        raise RuleError(f"That zip holds {len(found)} .json files, and should hold one. Send each in a zip of its own.")
    return found[0]
