"""Two people's changes to one text, with neither's words lost."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher


def _changes(base: Sequence[str], edited: Sequence[str]) -> tuple[dict[int, int], dict[int, list[int]]]:
    """Where each kept line of `base` now is, and the new lines that stand before each line of `base`."""
    kept: dict[int, int] = {}
    added: dict[int, list[int]] = defaultdict(list)
    for verb, start, end, new_start, new_end in SequenceMatcher(None, base, edited, autojunk=False).get_opcodes():
        if verb == "equal":
            kept |= zip(range(start, end), range(new_start, new_end), strict=True)
        else:
            added[start] += range(new_start, new_end)
    return kept, added


def merge(base: Sequence[str], theirs: Sequence[str], mine: Sequence[str]) -> list[tuple[bool, int]]:
    """The merged lines, each as whether it is from `mine` and its index there or in `theirs`.

    A line goes if either side removed it. Every line that either side wrote stays, theirs first.
    """
    (their_kept, their_added), (my_kept, my_added) = _changes(base, theirs), _changes(base, mine)
    merged = []
    for place in range(len(base) + 1):
        merged += [(False, index) for index in their_added[place]]
        if [theirs[index] for index in their_added[place]] != [mine[index] for index in my_added[place]]:
            merged += [(True, index) for index in my_added[place]]
        if place in their_kept and place in my_kept:
            merged.append((False, their_kept[place]))
    return merged
