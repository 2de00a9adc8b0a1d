"""From the bytes of a file that a person saved to its text."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import charset_normalizer

WINDOWS_1252 = "cp1252"
_GARBLED_UTF_8 = re.compile("[ÂÃ][\xa0-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|â€")


class Reading(NamedTuple):
    text: str
    encoding: str
    has_byte_order_mark: bool


def readings(content: bytes) -> Iterator[Reading]:
    """The likeliest first. The library ranks them by their likeness to prose, which a table or a short note lacks."""
    encodings = ["utf_8", WINDOWS_1252]
    if b"\0" in content:
        encodings = ["utf_16", "utf_16_le", "utf_16_be"]
    found = charset_normalizer.from_bytes(
        content, cp_isolation=encodings, threshold=math.inf, preemptive_behaviour=False
    )
    for reading in sorted(found, key=lambda reading: encodings.index(reading.encoding)):
        text = str(reading)
        is_mixed = reading.encoding == WINDOWS_1252 and _GARBLED_UTF_8.search(text)
        if not is_mixed and "\0" not in text:
            yield Reading(text.lstrip("\ufeff").removesuffix("\x1a"), reading.encoding, reading.bom)
