"""Where pictures are kept: a WebP file for each size, named by the hash of the full one."""

from pathlib import Path
from typing import Any

from django.core.files.storage import FileSystemStorage, Storage, storages

from campaigns.atomic_write import replacing

FULL = "full"
LONGEST_SIDES = {"large": 2048, "medium": 1024, "small": 320}
SIZES = (FULL, *LONGEST_SIDES)
"""From the largest down. The others can be made again from the full one."""


class AtomicStorage(FileSystemStorage):
    """A file is there whole or not at all."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: Any) -> str:
        with replacing(Path(self.path(name))) as draft, draft.open("wb") as written:
            written.writelines(content.chunks())
        return name


def storage() -> Storage:
    return storages["pictures"]


def file_name(digest: str, size: str = FULL) -> str:
    return f"{digest}-{size}.webp"


def file_names(digest: str) -> list[str]:
    return [file_name(digest, size) for size in SIZES]
