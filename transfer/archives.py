"""Reads a zip as people make them, on any system, and trusts nothing that it says.

Nothing is unpacked to the disk, and no name in it becomes a path there. Entries are read one at a time.
"""

import io
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from campaigns.text.alphabet import UNSTORABLE
from rulebook.errors import RuleError

MOST_ZIP_BYTES = 2_000_000_000
"""The largest that the site receives."""
MOST_BYTES_OF_INDEX = 20_000_000
"""Python loads a zip's whole list of files, at ten times this size, before they can be counted."""
JUNK = {"__macosx", "thumbs.db", "desktop.ini"}
"""Besides whatever begins with a dot, such as `.DS_Store`, `.git` and `.obsidian`."""
IS_ENCRYPTED = 0x1
HAS_UTF_8_NAME = 0x800
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError, OSError)
"""What `zipfile` raises for a file that is not sound."""


@dataclass(frozen=True)
class Entry:
    """A file in the zip."""

    path: PurePosixPath
    """From inside the folders that hold everything, if there are any."""
    _zip: zipfile.ZipFile
    _info: zipfile.ZipInfo

    @property
    def size(self) -> int:
        """Unpacked. No more than this is ever read."""
        return self._info.file_size

    def read(self, most_bytes: int | None) -> bytes:
        if most_bytes is not None and self.size > most_bytes:
            raise RuleError(f"{_quoted(self.path)} in the zip has over {in_words(most_bytes)}, which is the limit.")
        try:
            with self._zip.open(self._info) as file:
                return file.read(self.size + 1)  # Asking for more reaches the end, where the checksum is compared.
        except DAMAGE:
            raise RuleError(f"{_quoted(self.path)} in the zip is damaged. Make or copy the zip again.") from None


@dataclass(frozen=True)
class Archive:
    entries: list[Entry]
    """By their paths. Folders, links and junk are left out."""
    top_folder: PurePosixPath
    """What was taken off the front of every path. Its `name` is empty if nothing was."""
    left_out: list[PurePosixPath]
    """The links and the junk, by their whole paths."""


def in_words(size: int) -> str:
    if size >= 10**9:
        return f"{size / 10**9:g} GB"
    if size >= 10**6:
        return f"{size / 10**6:g} MB"
    return f"{size / 10**3:g} kB"


def is_junk(path: PurePosixPath) -> bool:
    """What a system or a program leaves beside a person's files."""
    return any(part.startswith(".") or part.lower() in JUNK for part in path.parts)


def is_zip(file: IO[bytes]) -> bool:
    """By how it begins, so that one which is cut off is refused as a zip."""
    file.seek(0)
    beginning = file.read(4)
    file.seek(0)
    return beginning in (b"PK\x03\x04", b"PK\x05\x06")


@contextmanager
def opened(file: IO[bytes], most_entries: int | None, most_bytes: int | None) -> Iterator[Archive]:
    """`most_bytes` is for all of the entries together, unpacked. None is no limit."""
    with _zip_file(file) as zip_file:
        found, left_out = _files_in(zip_file)
        if most_entries is not None and len(found) > most_entries:
            raise RuleError(f"The zip may hold at most {most_entries:,} files, and this one has {len(found):,}.")
        if most_bytes is not None and sum(info.file_size for info in found.values()) > most_bytes:
            raise RuleError(f"The zip may unpack to at most {in_words(most_bytes)}, and this one is larger.")
        top = _top_folder(list(found))
        entries = [Entry(path.relative_to(top), zip_file, found[path]) for path in sorted(found)]
        yield Archive(entries, top, left_out)


class _Rationed(io.RawIOBase):
    """A file of which only so much may be read, until the ration is lifted."""

    def __init__(self, file: IO[bytes], ration: int) -> None:
        self._file = file
        self.ration: int | None = ration

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0, /) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int = -1, /) -> bytes:
        if self.ration is not None:
            self.ration -= max(size, 0)
            if self.ration < 0:
                raise RuleError("The zip holds far more files than an import takes.")
        return self._file.read(size)


def _zip_file(file: IO[bytes]) -> zipfile.ZipFile:
    if not is_zip(file):
        raise RuleError("That is not a zip file.")
    rationed = _Rationed(file, MOST_BYTES_OF_INDEX)
    try:
        zip_file = zipfile.ZipFile(rationed)
    except DAMAGE:
        raise RuleError("The zip is cut off or damaged. Make or copy it again.") from None
    rationed.ration = None
    return zip_file


def _files_in(zip_file: zipfile.ZipFile) -> tuple[dict[PurePosixPath, zipfile.ZipInfo], list[PurePosixPath]]:
    found = {}
    left_out = []
    for info in zip_file.infolist():
        name = _name_of(info)
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts:
            raise RuleError(f"{_quoted(path)} in the zip lies outside it. Make the zip again, from one folder.")
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        if is_link or is_junk(path):
            left_out.append(path)
            continue
        if name.endswith("/") or not path.parts:
            continue
        if path in found:
            raise RuleError(f"The zip holds {_quoted(path)} twice. Make it again.")
        _require_readable(info, path)
        found[path] = info
    return found, left_out


def _name_of(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, with accents apart from their letters. PowerShell writes backslashes."""
    name = info.filename
    if not info.flag_bits & HAS_UTF_8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return UNSTORABLE.sub("", unicodedata.normalize("NFC", name)).replace("\\", "/")


def _require_readable(info: zipfile.ZipInfo, path: PurePosixPath) -> None:
    if info.flag_bits & IS_ENCRYPTED:
        raise RuleError("The zip has a password. Make it again without one.")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RuleError(f"{_quoted(path)} is packed in an unusual way. Make the zip again, with the method “Deflate”.")


def _top_folder(paths: list[PurePosixPath]) -> PurePosixPath:
    """The deepest folder that holds them all."""
    if paths:
        for folder in paths[0].parents:
            if all(path.is_relative_to(folder) for path in paths):
                return folder
    return PurePosixPath()


def _quoted(path: PurePosixPath) -> str:
    return f"“{str(path)[-100:]}”"
