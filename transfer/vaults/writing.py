"""Writes an export as a zip or into a folder. Nothing is overwritten but this campaign's own earlier export."""

import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO

from campaigns.atomic_write import replacing
from rulebook.errors import RuleError
from transfer.vaults import files, manifest
from transfer.vaults.exporting import Export
from transfer.vaults.manifest import Exported, Manifest


def to_zip(export: Export, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in export.manifest.files:
            method = zipfile.ZIP_DEFLATED if path in export.notes else zipfile.ZIP_STORED
            archive.writestr(path, export.content(path), method)
        archive.writestr(manifest.FILE_NAME, export.manifest.to_json())


def to_zip_at(export: Export, path: Path) -> None:
    if path.exists() and not _is_an_earlier_zip(export, path):
        raise _in_the_way(path)
    with replacing(path) as draft, draft.open("wb") as file:
        to_zip(export, file)


def to_folder(export: Export, top: Path) -> list[str]:
    """Returns the paths of earlier files that were edited since, and so are left as they are."""
    earlier = _earlier_files(export, top)
    edited = {}
    to_write = set()
    for path, exported in export.manifest.files.items():
        found = _digest_at(top, path)
        if found == exported.file_digest:
            continue
        if not found or (path in earlier and found == earlier[path].file_digest):
            to_write.add(path)
        elif path in earlier:
            edited[path] = earlier[path]
        else:
            raise _in_the_way(top / path)

    top.mkdir(mode=0o700, exist_ok=True)
    # A page that was renamed or deleted would otherwise come back with the next import. These go first, since on most
    # disks a name in another case is the same file.
    for path in earlier.keys() - export.manifest.files.keys():
        with suppress(RuleError):
            if _digest_at(top, path) == earlier[path].file_digest:
                (top / path).unlink()
    for path in export.manifest.files:
        if path in to_write or not (top / path).exists():
            (top / path).parent.mkdir(parents=True, exist_ok=True)
            (top / path).write_bytes(export.content(path))
    with replacing(top / manifest.FILE_NAME) as draft:
        draft.write_bytes(Manifest(export.manifest.campaign, export.manifest.files | edited).to_json())
    return list(edited)


def _is_an_earlier_zip(export: Export, path: Path) -> bool:
    """One that holds nothing but what this campaign exported."""
    if not path.is_file():
        return False
    with suppress(RuleError), files.at(path) as found:
        by_path = {file.path: file for file in found.found}
        if listing := by_path.pop(manifest.FILE_NAME, None):
            earlier = manifest.parse(listing.read())
            if earlier and earlier.campaign == export.manifest.campaign:
                digests = {path: exported.file_digest for path, exported in earlier.files.items()}
                return all(manifest.digest(file.read()) == digests.get(file.path) for file in by_path.values())
    return False


def _earlier_files(export: Export, top: Path) -> dict[str, Exported]:
    if top.exists() and not top.is_dir():
        raise _in_the_way(top)
    if not _digest_at(top, manifest.FILE_NAME):
        return {}
    earlier = manifest.parse((top / manifest.FILE_NAME).read_bytes())
    if not earlier or earlier.campaign != export.manifest.campaign:
        raise _in_the_way(top / manifest.FILE_NAME)
    return earlier.files


def _digest_at(top: Path, path: str) -> str:
    """Empty if no file is there. A path that leads out of the folder, or through a link or a file, is refused."""
    place = top / path
    inside = PurePosixPath(path)
    if not place.resolve().is_relative_to(top.resolve()):
        raise _in_the_way(place)
    if any((top / part).is_symlink() for part in (inside, *inside.parents[:-1])):
        raise _in_the_way(place)
    if place.is_file():
        return manifest.digest(place.read_bytes())
    if place.exists() or any(folder.is_file() for folder in place.parents):
        raise _in_the_way(place)
    return ""


def _in_the_way(path: Path) -> RuleError:
    return RuleError(f"{path} is in the way, and is not this campaign's export. Give another PATH.")
