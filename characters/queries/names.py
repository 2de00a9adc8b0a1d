"""Names for people: invented ones, and keeping two of the same name apart."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from rulebook.dice import Die, pick

_BEGINNINGS = (
    "Al Bar Bel Cal Cor Dar Ed El Fen Gal Hal Is Jor Kes Lor Mar Mir Ned Os Per Ren Sab Tam Ul Ves Wil Yor Zan"
)
_ENDINGS = "a an da en eth ia ic in is ith ko ma o on ra ric ro sa un wen"
_BYNAMES = "Ash Brine Cold Crow Dun Elder Far Flint Gull Hart Long Marsh Oak Reed Salt Thorn"
_BYNAME_ENDINGS = "bank brook combe field ford gate hand mere well wick"
_LETTERS = [letter for letter in ascii_uppercase if letter not in "IO"]
_PLURAL_ENDINGS = (
    (r"(?<!hu)(?<!sha)man$", "men"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=l)f$|(?<=thie)f$|(?<=dwar)f$", "ves"),
    (r"(?<=ss)$|(?<=[cs]h)$|(?<=x)$", "es"),
    (r"(?<!s)$", "s"),
)
"""The first pattern that fits a word is replaced."""


def invent(die: Die) -> str:
    def any_of(words: str) -> str:
        options = words.split()
        return options[pick(die, len(options))]

    return f"{any_of(_BEGINNINGS)}{any_of(_ENDINGS)} {any_of(_BYNAMES)}{any_of(_BYNAME_ENDINGS)}"


def distinct(name: str, taken: set[str], die: Die, marked: bool = False) -> str:
    """The name, with a letter after it if it is taken or `marked`. `taken` is casefolded, and gains the result.

    The letters are random, not counted, so that Pirate K never tells the players of ten hidden pirates.
    """
    if marked or name.casefold() in taken:
        free = _free_marks(name, taken)
        name = f"{name} {free[pick(die, len(free))]}"
    taken.add(name.casefold())
    return name


def _free_marks(name: str, taken: set[str]) -> list[str]:
    """The single letters that are free after this name. If none is, the pairs of letters, and so on."""
    marks = _LETTERS
    while True:
        if free := [mark for mark in marks if f"{name} {mark}".casefold() not in taken]:
            return free
        marks = [mark + letter for mark in marks for letter in _LETTERS]


def ends_in_a_letter(name: str) -> bool:
    """As `distinct` leaves one, like "Pirate K" or "Pirate KB"."""
    stem, _, mark = name.rpartition(" ")
    return bool(stem) and 0 < len(mark) <= 2 and all(letter in _LETTERS for letter in mark)


def plural(name: str) -> str:
    """A guess, like "Watchmen" or "Hounds of the Duke"."""
    head, of, rest = name.partition(" of ")
    for ending, replacement in _PLURAL_ENDINGS:
        changed, found = re.subn(ending, replacement, head, count=1, flags=re.IGNORECASE)
        if found:
            return changed + of + rest
    return name


def listed(names: Iterable[object], last_joint: str = "and") -> str:
    """Like "Ada, Bo and Cy"."""
    words = [str(name) for name in names]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last_joint} {words[-1]}"


def roll_call(people: Iterable[object]) -> str:
    """As `listed`, but those who differ only by a letter are "Pirates H, N and R"."""
    words = []
    for stem, letters in _namesakes(people):
        if len(letters) > 1:
            stem = plural(stem)
        words.append(f"{stem} {listed(letters)}".rstrip())
    return listed(words)


def head_count(people: Iterable[object]) -> list[str]:
    """Their names, but those who differ only by a letter are counted, as "3 Pirates"."""
    words = []
    for stem, letters in _namesakes(people):
        if len(letters) > 1:
            words.append(f"{len(letters)} {plural(stem)}")
        else:
            words.append(" ".join([stem, *letters]))
    return words


def one_of(people: Iterable[object]) -> str:
    """Like "Ada, Bo or Cy", or "Pirate H, N or R"."""
    return listed((f"{stem} {listed(letters, 'or')}".rstrip() for stem, letters in _namesakes(people)), "or")


def _namesakes(people: Iterable[object]) -> list[tuple[str, list[str]]]:
    """Each name that takes letters, with those in order. Any other name stands by itself, with none."""
    letters_after: dict[str, list[str]] = {}
    groups: list[tuple[str, list[str]]] = []
    for name in map(str, people):
        stem, _, letter = name.rpartition(" ")
        if not ends_in_a_letter(name):
            groups.append((name, []))
        elif stem in letters_after:
            letters_after[stem].append(letter)
        else:
            letters_after[stem] = [letter]
            groups.append((stem, letters_after[stem]))
    return [(stem, sorted(letters)) for stem, letters in groups]
