"""Reads a PNG a band of rows at a time. Pillow reads one whole, which takes 1 GB for a map of 16,000 pixels a side.

Each band is wrapped up as a small PNG of its own, so Pillow still does the decoding.
"""

import io
import struct
import zlib
from collections.abc import Iterator

from PIL import Image

SIGNATURE = b"\x89PNG\r\n\x1a\n"
HEADER = struct.Struct(">IIBBBBB")
"""Width, height, bits in a sample, colour type, compression, filtering and interlacing."""
HEADER_AT = 16
SAMPLES_BY_COLOUR_TYPE = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
UNFILTERED = b"\0"
PIECE_BYTES = 16_384
"""Inflating multiplies it by up to a thousand."""


def can_be_read_in_bands(data: bytes) -> bool:
    """Map tools write a byte for each sample, and the rows in order."""
    if not data.startswith(SIGNATURE) or data[12:HEADER_AT] != b"IHDR":
        return False
    _, _, bits, colour_type, _, _, is_interlaced = HEADER.unpack_from(data, HEADER_AT)
    return bits == 8 and colour_type in SAMPLES_BY_COLOUR_TYPE and not is_interlaced


def bands(data: bytes, rows_in_a_band: int) -> Iterator[Image.Image]:
    width, height, bits, colour_type, *methods = HEADER.unpack_from(data, HEADER_AT)
    row_bytes = width * SAMPLES_BY_COLOUR_TYPE[colour_type]
    colours = b"".join(_chunk(kind, bytes(body)) for kind, body in _chunks(data) if kind in (b"PLTE", b"tRNS"))
    pieces = _inflated(data)
    waiting = bytearray()
    row_above = bytes(row_bytes)  # A row is stored as its difference from the one above, so each band begins with that.
    for top in range(0, height, rows_in_a_band):
        rows = min(rows_in_a_band, height - top)
        wanted = rows * (1 + row_bytes)
        while len(waiting) < wanted:
            piece = next(pieces, None)
            if piece is None:
                raise EOFError
            waiting += piece
        header = _chunk(b"IHDR", HEADER.pack(width, 1 + rows, bits, colour_type, *methods))
        pixels = _chunk(b"IDAT", zlib.compress(UNFILTERED + row_above + waiting[:wanted], level=0))
        del waiting[:wanted]
        band = Image.open(io.BytesIO(SIGNATURE + header + colours + pixels + _chunk(b"IEND", b"")), formats=["PNG"])
        row_above = band.crop((0, rows, width, 1 + rows)).tobytes()
        yield band.crop((0, 1, width, 1 + rows))


def _chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    position = len(SIGNATURE)
    while position + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, position)
        yield kind, memoryview(data)[position + 8 : position + 8 + length]
        position += 12 + length


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(body, zlib.crc32(kind)))


def _inflated(data: bytes) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for kind, body in _chunks(data):
        if kind == b"IDAT":
            for start in range(0, len(body), PIECE_BYTES):
                yield inflater.decompress(body[start : start + PIECE_BYTES])
