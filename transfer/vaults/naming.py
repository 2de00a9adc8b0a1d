"""Gives each exported file a path that every system can store, and that a link can name."""

import posixpath
import re
import unicodedata
from collections import Counter

from transfer.archives import JUNK
from transfer.vaults import manifest
from transfer.vaults.paths import NOTE, comparable

MOST_BYTES_IN_A_NAME = 150
_FORBIDDEN = re.compile(r'[\\/:*?"<>|#^\[\]`%]')
"""By Windows, or in a link."""
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    printable = "".join(filter(str.isprintable, unicodedata.normalize("NFC", " ".join(name.split()))))
    name = " ".join(_FORBIDDEN.sub(" ", printable).split())
    name = name.encode()[:MOST_BYTES_IN_A_NAME].decode(errors="ignore").strip(". ")
    if _DEVICE.match(name):
        name = f"_{name}"
    if name.lower() in (*JUNK, manifest.FILE_NAME) or name.lower().endswith((NOTE, ".webp", ".excalidraw")):
        name += "_"  # It would be passed over, or taken for another file.
    return name or "Untitled"


class Paths:
    def __init__(self) -> None:
        self._folders: dict[str, str] = {}
        self._times_wanted: Counter[str] = Counter()
        self._taken: set[str] = set()
        self._namesakes: Counter[str] = Counter()

    def add(self, folder: str, name: str, extension: str) -> str:
        """A second file of one name in one folder gets a number."""
        stem = posixpath.join(self._folder(folder), safe_name(name))
        wanted = path = stem + extension
        while comparable(path) in self._taken:
            self._times_wanted[wanted] += 1
            path = f"{stem} {self._times_wanted[wanted] + 1}{extension}"
        self._taken.add(comparable(path))
        self._namesakes[comparable(posixpath.basename(path))] += 1
        return path

    def in_a_link(self, path: str) -> str:
        """The name alone, unless another file has it. Ask once every file is added."""
        name = posixpath.basename(path)
        if self._namesakes[comparable(name)] > 1:
            return path.removesuffix(NOTE)
        return name.removesuffix(NOTE)

    def _folder(self, folder: str) -> str:
        """Folders that differ only in case are one on most disks, so they are spelled as the first was."""
        path = ""
        for part in filter(None, folder.split("/")):
            path = posixpath.join(path, safe_name(part))
            path = self._folders.setdefault(comparable(path), path)
        return path
