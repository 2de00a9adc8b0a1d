"""Ranges such as "1-3" or "11+": how they are written, and the dice that they fit."""

import re
from itertools import pairwise

from rulebook import random_tables
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.random_tables import AddedDice, Dice, RandomTable, Row, Span

DASHES = "-–—−‐‑‒"
_NUMBER = "[0-9]{1,9}"
_SPAN = re.compile(
    rf"""(?P<low>{_NUMBER}) \s*(?:[{DASHES}]{{1,2}}|to|\.\.)\s* (?P<high>{_NUMBER}) (?![0-9d%])
    | (?P<least>{_NUMBER}) (?:\s?\+|\s+(?:or|and)\s+(?:more|higher|above|over|up)\b) | (?:≥|>=)\s*(?P<from>{_NUMBER})
    | (?P<most>{_NUMBER}) (?:[{DASHES}]|\s+(?:or|and)\s+(?:less|lower|below|under|fewer)\b)
    | (?:≤|<=)\s*(?P<to>{_NUMBER}) | <\s*(?P<under>{_NUMBER}) | >\s*(?P<over>{_NUMBER})
    | (?P<only>{_NUMBER})""",
    re.VERBOSE | re.IGNORECASE,
)
_ANY_SPAN = re.sub(r"\?P<\w+>", "?:", _SPAN.pattern)
RANGE = rf"(?>{_ANY_SPAN}) (?:\s*(?:,|/|&|or|and)\s*(?>{_ANY_SPAN})){{0,50}}"
"""Part of a verbose pattern."""
_RANGE_CELL = re.compile(rf"[(\[]? {RANGE} [.:)\]]?", re.VERBOSE | re.IGNORECASE)
_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66"}
HIGHEST_START = 100
"""Numbers that begin above this are years or prices."""


def is_range(text: str) -> bool:
    return bool(_RANGE_CELL.fullmatch(text))


def ranged(dice_name: str, names: list[str], ranges: list[str]) -> RandomTable:
    for name, text in zip(names, ranges, strict=True):
        if not is_range(text):
            raise RuleError(f"There is no range in {name}. Write one like 4, 1-3 or 11+.")
    if dice_name:
        dice = random_tables.dice_named(dice_name)
    else:
        dice = _dice_to_fit(names, ranges)
    rows = [Row(name, _spans_on(dice, text)) for name, text in zip(names, ranges, strict=True)]
    return random_tables.ranged(dice, rows)


def _dice_to_fit(names: list[str], ranges: list[str]) -> Dice:
    """Where none are named: one die from 1 up, or the usual dice for that spread."""
    advice = "Name them, like 2d6, in the first header or in a heading just above."
    ends = []
    for name, text in zip(names, ranges, strict=True):
        for span in _spans(text):
            if len(span.ends) < 2:
                raise RuleError(f"The range of {name} has no end, so the dice are not clear. {advice}")
            if span.high == 0 and span.low:
                ends += [span.low, 10 ** len(str(span.low))]
            else:
                ends += span.ends
        if max(ends) > random_tables.MOST_PIPS:
            raise RuleError(f"A die has at most {random_tables.MOST_PIPS:,} sides, and {name} goes past that.")
    lowest, highest = min(ends), max(ends)
    if (lowest, highest) in _USUAL_DICE:
        return random_tables.dice_named(_USUAL_DICE[lowest, highest])
    if lowest == 0 and highest in (9, 99):
        return AddedDice(Pool((highest + 1,)))
    if lowest != 1:
        raise RuleError(
            f"The ranges run from {lowest} to {highest}, from {names[0]} on, so the dice are not clear. {advice}"
        )
    return AddedDice(Pool((highest,)))


def _spans(text: str) -> list[Span]:
    spans = []
    for found in _SPAN.finditer(text):
        low = found["low"] or found["least"] or found["from"] or found["only"]
        high = found["high"] or found["most"] or found["to"] or found["only"]
        if found["under"]:
            spans.append(Span(None, int(found["under"]) - 1))
        elif found["over"]:
            spans.append(Span(int(found["over"]) + 1, None))
        else:
            spans.append(Span(_number(low), _number(high)))
    return spans


def _number(digits: str | None) -> int | None:
    if digits is None:
        return None
    return int(digits)


def _spans_on(dice: Dice, text: str) -> tuple[Span, ...]:
    """On a d10 or a d100, 0 and 00 are the highest face: "96-00" ends with it, and "00-04" begins with it."""
    if str(dice) not in ("d10", "d100", "d1000"):
        return tuple(_spans(text))
    highest = dice.totals[-1]
    spans = []
    for span in _spans(text):
        if span.low == 0 and span.high:
            spans += [Span(highest, highest), Span(1, span.high)]
        elif span.high == 0 and span.low is not None:
            spans.append(Span(span.low or highest, highest))
        else:
            spans.append(span)
    return tuple(spans)


def is_wide(text: str) -> bool:
    """Whether it is more than a plain number."""
    return bool(text) and not text.strip("([.:)]").isdigit()


def _firsts(ranges: list[str]) -> list[int]:
    return [_spans(text)[0].ends[0] for text in ranges if text]


def rise(ranges: list[str]) -> bool:
    firsts = _firsts(ranges)
    return firsts == sorted(set(firsts))


def are_like_dice(ranges: list[str]) -> bool:
    """From 1, with the spread of the usual dice, or without a gap. Plain numbers must be close, as prices are not."""
    firsts = _firsts(ranges)
    lasts = [_spans(text)[-1].ends[-1] for text in ranges if text]
    if not any(map(is_wide, ranges)) and lasts[-1] - firsts[0] > 1.5 * len(firsts):
        return (firsts[0], lasts[-1]) == (11, 66) and len(firsts) > 30
    if firsts[0] == 1 or (firsts[0], lasts[-1]) in _USUAL_DICE:
        return True
    has_no_gap = all(last + 1 == first for (_, last), (first, _) in pairwise(zip(firsts, lasts, strict=True)))
    return len(firsts) > 1 and has_no_gap and firsts[0] <= HIGHEST_START
