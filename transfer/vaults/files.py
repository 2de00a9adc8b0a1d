"""The files of a vault, whether it is a folder or a zip."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from campaigns.text.alphabet import UNSTORABLE
from rulebook.errors import RuleError
from transfer import archives

MOST_FILES = 20_000
MOST_BYTES = 5_000_000_000
"""Of a zip's files together, unpacked."""
SETTINGS_FOLDER = ".obsidian"
IS_A_LINK = "It is a link or a device, and not a file."


class Remark(NamedTuple):
    """What the GM is told about one file."""

    path: str
    words: str


@dataclass(frozen=True)
class File:
    path: str
    """From the top of the vault, with slashes."""
    size: int
    read: Callable[[], bytes]


@dataclass(frozen=True)
class Files:
    """Without `.obsidian`, `.trash` and whatever else Obsidian hides."""

    found: list[File]
    skipped: list[Remark]


@contextmanager
def at(path: Path) -> Iterator[Files]:
    try:
        if path.is_dir():
            yield _in_folder(path)
        else:
            with path.open("rb") as file, in_zip(file) as files:
                yield files
    except OSError as error:
        raise RuleError(f"{error.filename or path} failed: {error.strerror}.") from None


@contextmanager
def in_zip(file: IO[bytes]) -> Iterator[Files]:
    if not archives.is_zip(file):
        raise RuleError("That is not a zip file. Zip the vault's whole folder, and choose that.")
    with archives.opened(file, MOST_FILES, MOST_BYTES) as archive:
        top = _top_of_the_vault(archive)
        found = []
        for entry in archive.entries:
            path = (archive.top_folder / entry.path).relative_to(top)
            found.append(File(str(path), entry.size, partial(entry.read, None)))
        links = [path for path in archive.left_out if not archives.is_junk(path)]
        yield Files(found, [Remark(str(path).removeprefix(f"{top}/"), IS_A_LINK) for path in links])


def _top_of_the_vault(archive: archives.Archive) -> PurePosixPath:
    """The folder that holds every file, unless Obsidian's settings show that the vault begins further out."""
    for folder in (archive.top_folder, *archive.top_folder.parents):
        if any(path.is_relative_to(folder / SETTINGS_FOLDER) for path in archive.left_out):
            return folder
    return archive.top_folder


def _in_folder(top: Path) -> Files:
    found: dict[str, File] = {}
    skipped = []
    for place in _everything_under(top):
        path = unicodedata.normalize("NFC", UNSTORABLE.sub("\ufffd", place.relative_to(top).as_posix()))
        if place.is_symlink() or not place.is_file():
            skipped.append(Remark(path, IS_A_LINK))
        elif path in found:
            skipped.append(Remark(path, "Another file has the same name, but for how its accents are stored."))
        else:
            found[path] = File(path, place.stat().st_size, place.read_bytes)
        if len(found) + len(skipped) > MOST_FILES:
            raise RuleError(f"A vault may hold at most {MOST_FILES:,} files, and this one has more.")
    return Files(sorted(found.values(), key=lambda file: PurePosixPath(file.path)), skipped)


def _everything_under(folder: Path) -> Iterator[Path]:
    """A link to a folder is not followed."""
    for place in sorted(folder.iterdir()):
        if archives.is_junk(PurePosixPath(place.name)):
            continue
        if place.is_dir() and not place.is_symlink():
            yield from _everything_under(place)
        else:
            yield place
