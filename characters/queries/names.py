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


def invent(die: Die) -> str:
    parts = [words.split() for words in (_BEGINNINGS, _ENDINGS, _BYNAMES, _BYNAME_ENDINGS)]
    return "{}{} {}{}".format(*(options[pick(die, len(options))] for options in parts))


def distinct(name: str, taken: set[str], die: Die, marked: bool = False) -> str:
    """The name, with a letter after it if it is taken or `marked`. `taken` is casefolded, and gains the result.

    The letters are random, not counted, so that Pirate K never tells the players of ten hidden pirates.
    """
    result, marks = name, [""]
    while marked or result.casefold() in taken:
        marks = [mark + letter for mark in marks for letter in ascii_uppercase if letter not in "IO"]
        if free := [mark for mark in marks if f"{name} {mark}".casefold() not in taken]:
            result, marked = f"{name} {free[pick(die, len(free))]}", False
    taken.add(result.casefold())
    return result


def listed(names: Iterable[object]) -> str:
    """Like "Ada, Bo and Cy"."""
    words = [str(name) for name in names]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
