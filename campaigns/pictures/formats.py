"""What a file's first bytes say that it is."""

import re

TAKEN = ("JPEG", "PNG", "WEBP")
"""By Pillow's names. It opens a camera's MPO file as a JPEG."""
DAMAGED = "is damaged or cut short. Save or copy it again."

_SAVE_IT = "Save it as a JPEG, PNG or WebP first."
_CAUSES = {
    rb"\Z": "is empty.",
    rb"\xff\xd8|\x89PNG|RIFF....WEBP": DAMAGED,
    rb"....ftypavi": f"is an AVIF picture. {_SAVE_IT}",
    rb"....ftyp(hei|hev|mif1|msf1)": f"is a HEIC photo. {_SAVE_IT} On an iPhone, choose it from the Photo Library.",
    rb"....ftyp": "is a video or a camera's raw file, and not a JPEG, PNG or WebP picture.",
    rb"%PDF": f"is a PDF. {_SAVE_IT}",
    rb"GIF8": f"is a GIF. {_SAVE_IT}",
    rb"II\*\x00|MM\x00\*": f"is a TIFF or a camera's raw file. {_SAVE_IT}",
    rb"BM....\x00\x00\x00\x00": f"is a BMP picture. {_SAVE_IT}",
    rb"8BPS": f"is a Photoshop file. {_SAVE_IT}",
    rb"(?!.*<html).*<svg": f"is an SVG drawing. {_SAVE_IT}",
}
_PIXEL_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH")


def why_unreadable(data: bytes) -> str:
    """Words to follow the name of a file that Pillow could not open."""
    for pattern, cause in _CAUSES.items():
        if re.match(pattern, data[:2000], re.DOTALL):
            return cause
    return "is not a JPEG, PNG or WebP picture."


def is_bare_webp(data: bytes) -> bool:
    """Whether it is one still WebP picture with no metadata, nor anything else, in it or after it."""
    if data[8:12] != b"WEBP":
        return False
    position = 12
    unseen = set(_PIXEL_CHUNKS)
    while (kind := data[position : position + 4]) in unseen:
        unseen.remove(kind)
        length = int.from_bytes(data[position + 4 : position + 8], "little")
        position += 8 + length + length % 2
    return position == len(data)
