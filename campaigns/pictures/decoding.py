"""Turns a file that someone sent into the files that are kept, or refuses it."""

import hashlib
import io
import re
import threading
from dataclasses import dataclass, field

from PIL import Image

from campaigns.pictures import formats
from campaigns.pictures.files import FULL, LONGEST_SIDES
from campaigns.pictures.pixels import kept_pixels
from rulebook.errors import RuleError

MOST_BYTES = 200_000_000
MOST_PIXELS = 300_000_000
LONGEST_SIDE = 50_000
LONGEST_NAME = 200
FULL_QUALITY = 90
SMALLER_QUALITY = 82

Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is below a 200-megapixel photo. `_require_few_pixels` is ours.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class StoredPicture:
    digest: str
    name: str
    width: int
    height: int


@dataclass(frozen=True)
class DecodedPicture(StoredPicture):
    files: dict[str, bytes] = field(repr=False)
    """By size."""


def decode(data: bytes, name: str) -> DecodedPicture:
    """Call before the lock. A full-size file that was made here comes back unchanged, with the same digest."""
    name = _tidy(name)
    require_small(len(data), name)
    with _one_at_a_time:
        image, is_whole = _read(data, name)
        width, height = image.size
        if is_whole and formats.is_bare_webp(data):
            files = {FULL: data}
        else:
            files = {FULL: _as_webp(image, FULL_QUALITY)}
        for size, side in LONGEST_SIDES.items():
            if max(width, height) <= side:
                files[size] = files[FULL]
            else:
                image.thumbnail((side, side), reducing_gap=1.5)
                files[size] = _as_webp(image, SMALLER_QUALITY)
    return DecodedPicture(hashlib.sha256(files[FULL]).hexdigest(), name, width, height, files)


def require_small(byte_count: int, name: str) -> None:
    """Call before reading a file into memory."""
    if byte_count > MOST_BYTES:
        raise RuleError(f"“{_tidy(name)}” is over {MOST_BYTES // 10**6} MB, the most that a picture may have.")


def _tidy(name: str) -> str:
    printable = "".join(filter(str.isprintable, re.sub(r"\s+", " ", name)))
    return printable.strip()[-LONGEST_NAME:] or "picture"


def _read(data: bytes, name: str) -> tuple[Image.Image, bool]:
    """The pixels to keep, and whether they are as many as the file has."""
    try:
        with Image.open(io.BytesIO(data), formats=formats.TAKEN) as source:
            size = source.size
            _require_few_pixels(*size, name)
            image = kept_pixels(source)
    except (OSError, SyntaxError, ValueError, EOFError):
        raise RuleError(f"“{name}” {formats.why_unreadable(data)}") from None
    except MemoryError:
        raise RuleError(f"This computer has too little memory for “{name}”. Save it at a smaller size.") from None
    return image, image.size == size


def _require_few_pixels(width: int, height: int, name: str) -> None:
    if width * height > MOST_PIXELS or max(width, height) > LONGEST_SIDE:
        raise RuleError(
            f"“{name}” is {width:,} × {height:,} pixels. A picture may have {MOST_PIXELS // 10**6} megapixels, "
            f"and {LONGEST_SIDE:,} pixels on a side. Save it at a smaller size."
        )


def _as_webp(image: Image.Image, quality: int) -> bytes:
    written = io.BytesIO()
    image.save(written, "WEBP", quality=quality, method=1)
    return written.getvalue()
