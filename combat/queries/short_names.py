"""Names for where there is little room. Foes of one kind differ only in a last letter, so that is always kept."""

from collections.abc import Iterable

from django.utils.text import Truncator

from characters.queries.names import plural

LONGEST_NAME = 16
LONGEST_LETTER = 2
KEPT_OF_A_KIND = 8


def shortened(name: str) -> str:
    """A name like "Harbour watchman Q" becomes "Harbour… Q"."""
    kind, letter = _kind_and_letter(name)
    if letter and len(name) > LONGEST_NAME:
        return f"{kind[:KEPT_OF_A_KIND].rstrip()}… {letter}"
    return Truncator(name).chars(LONGEST_NAME)


def by_letter(words: str, names: Iterable[str]) -> str:
    """The words, with each of these names that ends in a letter cut down to it: "Ada against Q and C"."""
    for name in sorted(names, key=len, reverse=True):
        kind, letter = _kind_and_letter(name)
        if letter:
            words = words.replace(name, letter).replace(f"{plural(kind)} {letter}", letter)
    return words


def _kind_and_letter(name: str) -> tuple[str, str]:
    kind, _, last_word = name.rpartition(" ")
    if kind and len(last_word) <= LONGEST_LETTER:
        return kind, last_word
    return name, ""
