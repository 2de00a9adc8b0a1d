"""The dice within a result, as in "2d4 pirates"."""

import re
from collections.abc import Iterator
from contextlib import suppress

from campaigns.text import passages
from journal.text import links
from rulebook.dice import Pool
from rulebook.errors import RuleError

MOST_AMOUNTS = 20
# Only a small d, since D4 may be a room. Links, addresses and tags are matched so as to be passed over.
_DICE = re.compile(
    rf"""{links.LINK.pattern} | \]\([^()\s]*+\) | ://\S*+
    | (?<![^\W_]) (?<![\#^])
      (?P<dice> [0-9]{{0,2}}d[0-9]{{1,4}} (?:(?:\ ?[x×]\ ?|\\?\*|\ \\?\*\ )[0-9]{{1,4}})?
        (?:(?:[-+−]|\ \+\ )[0-9]{{1,4}})? ) (?![^\W_])""",
    re.VERBOSE,
)


def dice_in(text: str) -> list[tuple[passages.Span, Pool]]:
    """Those in a secret comment are left as they are."""
    found: list[tuple[passages.Span, Pool]] = []
    for match in _DICE.finditer(passages.blanked(text, passages.find(text))):
        if match["dice"] and len(found) < MOST_AMOUNTS:
            with suppress(RuleError):  # Such as "0d6", which stays as words.
                found.append((passages.Span(*match.span()), Pool.parse(_with_times_sign(match["dice"]))))
    return found


def _with_times_sign(dice: str) -> str:
    """To Markdown, a star is a mark."""
    return dice.replace("\\", "").replace("*", "×")


def filled_in(text: str, amounts: Iterator[int], with_dice: bool) -> str:
    """With the next amount in the place of each of its dice: "5 pirates", or with the dice "5 (2d4) pirates"."""
    filled = ""
    done = 0
    for ((start, end), _), amount in zip(dice_in(text), amounts, strict=False):
        filled += f"{text[done:start]}{amount}"
        if with_dice:
            filled += f" ({_with_times_sign(text[start:end])})"
        done = end
    return filled + text[done:]
