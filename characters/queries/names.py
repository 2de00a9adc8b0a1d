"""Names for people: invented ones, and keeping two of the same name apart."""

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


def listed(names: Iterable[object]) -> str:
    """Like "Ada, Bo and Cy"."""
    words = [str(name) for name in names]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def roll_call(people: Iterable[object]) -> str:
    """As `listed`, but those who differ only by a letter are "Pirate H, N and R"."""
    words = []
    last_stem = None
    for name in map(str, people):
        stem, _, letter = name.rpartition(" ")
        if ends_in_a_letter(name) and stem == last_stem:
            words.append(letter)
        else:
            words.append(name)
        last_stem = stem
    return listed(words)
