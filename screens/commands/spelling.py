"""Mends slips of the finger. The mended text is only ever offered, never done."""

from difflib import get_close_matches

from campaigns.text.alphabet import fold
from campaigns.viewer import Viewer
from screens.commands import names
from screens.commands.grammar import Words

LEAST_LIKENESS = 0.74  # Two letters swapped in a word of four are 0.75 alike.


def mended(viewer: Viewer, words: Words, strays: list[str]) -> Words:
    """With each of the `strays` replaced by the most similar word of a name, a skill or a rank, if there is one."""
    known = names.of_characters(viewer).words() | names.of_skills(viewer).words()
    known |= {word for rank in viewer.house.ladder for word in fold(rank.label).split()}
    nearest = {}
    for stray in strays:
        if similar := get_close_matches(fold(stray), known, n=1, cutoff=LEAST_LIKENESS):
            nearest[stray] = similar[0]
    return tuple(nearest.get(word, word) for word in words)
