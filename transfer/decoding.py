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
        # A stray NUL makes any text look like UTF-16, and read as one line of Chinese.
        is_misread = b"\0" in content and not (reading.bom or text.isascii() or "\n" in text or "\r" in text)
        if not is_mixed and not is_misread and "\0" not in text:
            yield Reading(text.lstrip("\ufeff").removesuffix("\x1a"), reading.encoding)
