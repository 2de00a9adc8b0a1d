"""Reads how a list or table is meant to be rolled: by dice ranges, by weights, or with equal chances."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from journal.text import links
from journal.text.tables import Cells, WrittenTable
from rulebook import random_tables
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.random_tables import AddedDice, Dice, RandomTable, Row, Span

_NUMBER = "[0-9]{1,9}"
_SPAN = re.compile(
    rf"""(?P<low>{_NUMBER}) \s*(?:[-–—−‐‑‒]{{1,2}}|to|\.\.)\s* (?P<high>{_NUMBER})
    | (?P<least>{_NUMBER}) (?:\s?\+|\s+(?:or|and)\s+(?:more|higher|above|over|up)\b) | (?:≥|>=)\s*(?P<from>{_NUMBER})
    | (?P<most>{_NUMBER}) \s+(?:or|and)\s+(?:less|lower|below|under|fewer)\b | (?:≤|<=)\s*(?P<to>{_NUMBER})
    | (?P<only>{_NUMBER})""",
    re.VERBOSE | re.IGNORECASE,
)
_ANY_SPAN = re.sub(r"\?P<\w+>", "?:", _SPAN.pattern)
_RANGE = rf"(?>{_ANY_SPAN}) (?:\s*(?:,|/|&|or|and)\s*(?>{_ANY_SPAN})){{0,50}}"
_RANGE_CELL = re.compile(rf"{_RANGE} [.:)]?", re.VERBOSE | re.IGNORECASE)
_RANGE_ITEM = re.compile(
    rf"""(?P<opens>[*_`]{{0,3}}) [(\[]? (?P<range>{_RANGE}) (?P<ends>[*_`.:)\]]{{0,6}} (?:\s++[-–—:=|])?)
    \s++ (?P<rest>.*)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_TIMES = rf"(?:{_NUMBER}[x×]|[x×]{_NUMBER})"
_WEIGHT_MARK = re.compile(
    rf"""^([*_`%]{{0,3}}) \(? {_TIMES} \)? :? \1 :? \s+
    | \s (?: \({_TIMES}\) | [x×]{_NUMBER} | %%{_TIMES}%% ) (?= $ | \s%% | \s<!-- )""",
    re.VERBOSE | re.IGNORECASE,
)
_DIE = r"[0-9]{0,9}d(?:[0-9]{1,9}|%)(?:k[hl]?[0-9]{0,2}|[x×][0-9]{1,4})?"
_DICE = re.compile(rf"(?<!\w){_DIE}(?:\s?[-+−]\s?(?:{_DIE}|{_NUMBER})){{0,10}}(?!\w)", re.IGNORECASE)
_ROLL = re.compile(r"\b(roll|rolls|die|dice)\b|^d$", re.IGNORECASE)
_WEIGHT = re.compile(r"weights?|weighting", re.IGNORECASE)
_CHANCE = re.compile(r"chance|odds|probability|%", re.IGNORECASE)
_WEIGHT_CELL = re.compile(rf"[x×]?({_NUMBER})\s?[x×%]?", re.IGNORECASE)
_MARKS = str.maketrans("", "", "*_`\\\u200b")
_USUAL_DICE = {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66"}
NAME_LENGTH = 40


class Cell(NamedTuple):
    label: str
    """Its column's header, where a result has several columns."""
    text: str


Result = tuple[Cell, ...]


@dataclass(frozen=True)
class Reading:
    table: RandomTable
    results: list[Result]
    """For each row, without its range or its weight."""


def read(written: WrittenTable) -> Reading:
    """Raises a `RuleError` that names the row at fault."""
    if written.header:
        return _ranged_columns(written) or _weighted_columns(written)
    if written.first_number is not None:
        return _numbered_items(written, written.first_number) or _weighted_items(written)
    return _ranged_items(written) or _weighted_items(written)


# ---- Tables


def _ranged_columns(written: WrittenTable) -> Reading | None:
    header, rows = _in_one_run(written)
    ranges = [_plain(row[0]) for row in rows]
    is_range = [bool(_RANGE_CELL.fullmatch(cell)) for cell in ranges]
    if len(header) < 2 or not any(is_range):
        return None
    results = [_result(header, row, without=0) for row in rows]
    names = _names(rows)
    dice = _dice_in(header[0])
    if dice or _ROLL.search(_plain(header[0])):
        return Reading(_ranged(dice or _dice_before(written), names, ranges), results)
    if not all(is_range) or _weight_column(written) is not None:
        return None
    is_unnamed = _plain(header[0]).lower() in ("", "#", "no", "no.", "result", "range")
    dice = _dice_before(written)
    if is_unnamed and (dice or _begins_as_dice_do(ranges)):
        return Reading(_ranged(dice, names, ranges), results)
    if dice or any(map(_is_wide, ranges)):  # They may be years or prices, unless they fit the dice exactly.
        return _if_it_fits(lambda: Reading(_ranged(dice, names, ranges), results))
    return None


def _in_one_run(written: WrittenTable) -> tuple[Cells, list[Cells]]:
    """Books set a long table in two or more runs, side by side, each with the same headers."""
    header = written.header
    if header[0] in header[2:] and _dice_in(header[0]):
        width = header.index(header[0], 2)
        if header == header[:width] * (len(header) // width):
            runs = [row[start : start + width] for start in range(0, len(header), width) for row in written.rows]
            return header[:width], [row for row in runs if any(row)]
    return header, list(written.rows)


def _weighted_columns(written: WrittenTable) -> Reading:
    column = _weight_column(written)
    weights = []
    for name, row in zip(_names(written.rows), written.rows, strict=True):
        weight = 1
        if column is not None and (cell := _plain(row[column])):
            found = _WEIGHT_CELL.fullmatch(cell)
            if not found:
                raise RuleError(f"A weight is a whole number, 0 or more, and that of {name} is not.")
            weight = int(found[1])
        weights.append((name, weight))
    return Reading(random_tables.weighted(weights), [_result(written.header, row, column) for row in written.rows])


def _weight_column(written: WrittenTable) -> int | None:
    """A "Weight" of "3 kg" all the way down is that of some gear."""
    if len(written.header) < 2:
        return None
    for column, label in enumerate(map(_plain, written.header)):
        cells = [_plain(row[column]) for row in written.rows]
        if _WEIGHT.fullmatch(label) and any(map(_WEIGHT_CELL.fullmatch, cells)):
            return column
        if _CHANCE.fullmatch(label) and all(map(_WEIGHT_CELL.fullmatch, cells)):
            return column
    return None


def _result(header: Cells, row: Cells, without: int | None) -> Result:
    cells = [Cell(*cell) for column, cell in enumerate(zip(header, row, strict=True)) if column != without]
    if len(cells) == 1:
        return (Cell("", cells[0].text),)
    return tuple(cells)


# ---- Lists


def _numbered_items(written: WrittenTable, first: int) -> Reading | None:
    numbers = range(first, first + len(written.rows))
    dice = _dice_before(written) or _USUAL_DICE.get((numbers[0], numbers[-1]), "")
    if not dice or any(_WEIGHT_MARK.search(text) for (text,) in written.rows):
        return None
    rolled = random_tables.dice_named(dice)
    if isinstance(rolled, random_tables.TensAndOnes) and len(numbers) == len(rolled.totals):
        ranges = list(map(str, rolled.totals))  # Markdown numbers a list without gaps, whatever was typed.
    else:
        ranges = list(map(str, numbers))
    return Reading(_ranged(dice, _names(written.rows), ranges), [(Cell("", text),) for (text,) in written.rows])


def _ranged_items(written: WrittenTable) -> Reading | None:
    """An item such as "3 wolves" begins with a number too, so it takes more than that to make a range."""
    items = [_RANGE_ITEM.fullmatch(text) for (text,) in written.rows]
    found = [item for item in items if item]
    if 2 * len(found) <= len(items):
        return None
    ranges = [item["range"] if item else "" for item in items]
    names = _names(written.rows)
    results: list[Result] = [(Cell("", _after_range(item)),) for item in found]
    dice = _dice_before(written)
    is_set_apart = all(item["ends"] for item in found)
    if dice or (_begins_as_dice_do(ranges) and is_set_apart):
        return Reading(_ranged(dice, names, ranges), results)
    if _begins_as_dice_do(ranges) and any(map(_is_wide, ranges)) and _rise(ranges):
        return Reading(_ranged(dice, names, ranges), results)
    return None


def _after_range(item: re.Match[str]) -> str:
    if item["opens"] and item["opens"][0] not in item["ends"]:  # The whole item is in bold.
        return item["opens"] + item["rest"]
    return item["rest"]


def _weighted_items(written: WrittenTable) -> Reading:
    weights = []
    results: list[Result] = []
    for name, (text,) in zip(_names(written.rows), written.rows, strict=True):
        weight = 1
        if mark := _WEIGHT_MARK.search(text):
            weight = int(re.sub("[^0-9]", "", mark[0]))
            text = text[: mark.start()] + text[mark.end() :]
        weights.append((name, weight))
        results.append((Cell("", text),))
    return Reading(random_tables.weighted(weights), results)


# ---- Ranges and dice


def _ranged(dice_name: str, names: list[str], ranges: list[str]) -> RandomTable:
    for name, text in zip(names, ranges, strict=True):
        if not _RANGE_CELL.fullmatch(text):
            raise RuleError(f"There is no range in {name}. Write one like 4, 1-3 or 11+.")
    if dice_name:
        dice = random_tables.dice_named(dice_name)
    else:
        dice = _dice_to_fit(names, ranges)
    rows = [Row(name, _spans_on(dice, text)) for name, text in zip(names, ranges, strict=True)]
    return random_tables.ranged(dice, rows)


def _if_it_fits(reading: Callable[[], Reading]) -> Reading | None:
    try:
        return reading()
    except RuleError:
        return None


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


def _is_wide(text: str) -> bool:
    """Whether it is more than a plain number."""
    return bool(text) and not text.rstrip(".:)").isdigit()


def _firsts(ranges: list[str]) -> list[int]:
    return [_spans(text)[0].ends[0] for text in ranges if text]


def _rise(ranges: list[str]) -> bool:
    firsts = _firsts(ranges)
    return firsts == sorted(set(firsts))


def _begins_as_dice_do(ranges: list[str]) -> bool:
    """From 1, or with the spread of the usual dice. Plain numbers must also be close together, as prices are not."""
    firsts = _firsts(ranges)
    last = _spans([text for text in ranges if text][-1])[-1].ends[-1]
    if not any(map(_is_wide, ranges)) and last - firsts[0] > 1.5 * len(firsts):
        return (firsts[0], last) == (11, 66) and len(firsts) > 30
    return firsts[0] == 1 or (firsts[0], last) in _USUAL_DICE


def _dice_in(text: str) -> str:
    if found := _DICE.search(_plain(text)):
        return found[0]
    return ""


def _dice_before(written: WrittenTable) -> str:
    """Those in a heading, or in a line like "Roll 2d6:". A sentence like "2d4 pirates attack with:" names none."""
    line = _plain(written.lead_in)
    dice = _dice_in(line)
    if written.is_led_by_a_heading or _ROLL.search(line) or f"({dice})" in line or line.rstrip(":.") == dice:
        return dice
    return ""


def _plain(text: str) -> str:
    return " ".join(html.unescape(text).translate(_MARKS).split())


def _names(rows: Sequence[Cells]) -> list[str]:
    """For the GM's messages."""
    names = []
    for number, row in enumerate(rows, start=1):
        words = _plain(links.replaced(" ".join(row), lambda link: link.label_text or link.name))
        if len(words) > NAME_LENGTH:
            words = words[:NAME_LENGTH].rstrip() + "…"
        names.append(f"row {number} (“{words}”)")
    return names
