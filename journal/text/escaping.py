"""Putting plain words into a long text."""

import re

_MARKS = re.compile(
    r"""
    [\\`*_\[\]<>|~\#&]
    | (?<=:): | (?<=%)% | (?<==)= | (?<=[<\[])!  # The second half of a pair.
    | ^[-+]  # It would begin a list, as a number would.
    """,
    re.VERBOSE,
)
_NUMBERING = re.compile(r"^([0-9]+)([.)])")


def escaped(words: str) -> str:
    """On one line, with a backslash before whatever would be read as a mark."""
    return _NUMBERING.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", " ".join(words.split())))
