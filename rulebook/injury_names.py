"""The names of a pyramid's injuries, written by rows from the top: "Head; Wing, Haunch, Talons"."""

from collections.abc import Sequence
from itertools import islice

from rulebook.errors import RuleError
from rulebook.pyramid import Spot

LONGEST_NAME = 20

Names = dict[Spot, str]
"""Only those injuries that have one."""


def parse(text: str) -> list[list[str]]:
    """Each row's names. An injury that is passed over has an empty one.

    >>> parse("Head; , Haunch")
    [['Head'], ['', 'Haunch']]
    """
    rows = [[" ".join(name.split()) for name in row.split(",")] for row in text.split(";")]
    if any(len(name) > LONGEST_NAME for row in rows for name in row):
        raise RuleError(f"An injury's name may have at most {LONGEST_NAME} characters. Put commas between them.")
    return rows


def fitted(text: str, shape: Sequence[int]) -> Names:
    """The names that have a place in a pyramid of that shape. A list with no semicolon fills it from the top.

    >>> fitted("Head; Wing, Haunch, Talons", [1, 2])
    {(0, 0): 'Head', (1, 0): 'Wing', (1, 1): 'Haunch'}
    >>> fitted("Head, Wing", [1, 2])
    {(0, 0): 'Head', (1, 0): 'Wing'}
    """
    rows = parse(text)
    if len(rows) == 1:
        in_order = iter(rows[0])
        rows = [list(islice(in_order, length)) for length in shape]
    names = {}
    for row, (typed, length) in enumerate(zip(rows, shape, strict=False)):
        for place, name in enumerate(typed[:length]):
            if name:
                names[row, place] = name
    return names


def require_fit(text: str, shape: Sequence[int]) -> None:
    """Refuse names that a pyramid of that shape has no place for. Pass no rows for someone without a pyramid."""
    typed = [name for row in parse(text) for name in row if name]
    if typed and not shape:
        raise RuleError("Only the injuries of a pyramid have names, and a pyramid needs 3 or more.")
    if len(typed) > len(fitted(text, shape)):
        rows = ", ".join(map(str, shape))
        raise RuleError(f"There are too many names for rows of {rows}. Put a semicolon between rows.")


def written(names: Names, shape: Sequence[int]) -> str:
    """As `fitted` reads them back.

    >>> written({(0, 0): "Head", (1, 1): "Haunch"}, [1, 3])
    'Head; , Haunch'
    """
    if not names:
        return ""
    rows = []
    for row, length in enumerate(shape):
        rows.append(", ".join(names.get((row, place), "") for place in range(length)).rstrip(", "))
    return "; ".join(rows).strip()


def in_a_sentence(name: str) -> str:
    """
    >>> in_a_sentence("Left head"), in_a_sentence("Eye of Ra")
    ('the left head', 'the Eye of Ra')
    """
    if name == name.capitalize():
        name = name.lower()
    if name.casefold().startswith("the "):
        return name
    return f"the {name}"
