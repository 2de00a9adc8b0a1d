"""The odds of a list, or of a table with one column."""

import re
from typing import NamedTuple

from journal.text.table_odds import ranges, weights
from journal.text.table_odds.named_dice import dice_above, dice_in
from journal.text.table_odds.ranges import DASHES, RANGE
from journal.text.table_odds.rows import Cell, Reading, names_of
from journal.text.tables import WrittenTable
from rulebook import random_tables
from rulebook.random_tables import RandomTable

_FLAGS = re.VERBOSE | re.IGNORECASE | re.DOTALL
_AT_THE_END = r"(?= \.?$ | \s%% | \s<!-- )"
_RANGE_FIRST = re.compile(
    rf"""(?P<opens>[*_`]{{0,3}}) [(\[]? (?P<range>{RANGE}) (?P<ends>[*_`.:)\]]{{0,6}} (?:\s++[{DASHES}:=|])?)
    \s++ (?P<rest>.*)""",
    _FLAGS,
)
_RANGE_LAST = re.compile(
    rf"(?: \s[*_`]{{0,3}}[(\[] | (?::|\s[{DASHES}])\s[*_`]{{0,3}} ) (?P<odds>{RANGE}) [*_`)\]]{{0,4}} {_AT_THE_END}",
    _FLAGS,
)
_TIMES = r"(?:[0-9]{1,9}[x×]|[x×][0-9]{1,9})"
_WEIGHT_MARK = re.compile(
    rf"""^([*_`%]{{0,3}}) \(? {_TIMES} \)? :? \1 :? \s+
    | \s (?: \({_TIMES}\) | [x×][0-9]{{1,9}} | %%{_TIMES}%% ) (?= $ | \s%% | \s<!-- )""",
    _FLAGS,
)
_PERCENT = rf"(?P<odds>{weights.DECIMAL}) \s?%(?!%) (?:\s chance)?"
_PERCENT_IN_BRACKETS = re.compile(rf"\s? ([*_`]{{0,3}}) [(\[] {_PERCENT} [)\]] \1 :?", _FLAGS)
_PERCENT_FIRST = re.compile(rf"^([*_`]{{0,3}}) {_PERCENT} :? \1 :? (?:\s[{DASHES}])? \s+", _FLAGS)
_PERCENT_LAST = re.compile(rf"(?:[:,]|\s[{DASHES}])? \s ([*_`]{{0,3}}) {_PERCENT} \1 {_AT_THE_END}", _FLAGS)
_ANY_PERCENT = re.compile(r"[0-9]\s?%(?!%)")


class Item(NamedTuple):
    odds: str
    """Its range, weight or percentage. Empty if it has none."""
    text: str
    """Without that."""
    is_set_apart: bool = False
    """By brackets or a colon, say, so that it is not part of the sentence."""


def read(written: WrittenTable) -> Reading:
    texts = [text for (text,) in written.rows]
    names = names_of(written.rows)
    dice = dice_in("".join(written.header)) or dice_above(written)
    first = written.first_number
    if items := _with_ranges(texts, expects_them=bool(dice) and first is None):
        table = ranges.ranged(dice, names, _odds(items))
    elif items := _with_weights(texts):
        table = weights.by_weights(dice, names, _odds(items))
    elif items := _with_percentages(texts):
        table = weights.by_percentages(dice, names, _odds(items))
    else:
        items = [Item("", text) for text in texts]
        table = _by_place(dice, names, first)
    return Reading(table, [(Cell("", item.text),) for item in items])


def _odds(items: list[Item]) -> list[str]:
    return [item.odds for item in items]


def _by_place(dice: str, names: list[str], first: int | None) -> RandomTable:
    """A numbered list is rolled by the numbers that it shows, unless they are years."""
    if first is None or (not dice and (first == 1 or first > ranges.HIGHEST_START)):
        return weights.evenly(dice, names)
    if dice:
        rolled = random_tables.dice_named(dice)
        if isinstance(rolled, random_tables.TensAndOnes) and len(names) == len(rolled.totals):
            return weights.evenly(dice, names)  # Markdown numbers a list without gaps, whatever was typed.
    return ranges.ranged(dice, names, [str(first + place) for place in range(len(names))])


def _with_ranges(texts: list[str], expects_them: bool) -> list[Item] | None:
    """An item such as "3 wolves" or "Wolves (3)" has a number too, so it takes more than that to make a range."""
    leading = list(map(_range_first, texts))
    if all(item.odds.endswith(tuple(DASHES)) for item in leading):  # "1- Rain" is numbered, and is not "1 or less".
        leading = [Item(item.odds[:-1], item.text, is_set_apart=True) for item in leading]
    for items in (leading, [_cut(text, _RANGE_LAST) for text in texts]):
        found = [item for item in items if item.odds]
        if 2 * len(found) <= len(items) and not any(item.is_set_apart and ranges.is_wide(item.odds) for item in found):
            continue
        odds = _odds(found)
        is_set_apart = all(item.is_set_apart for item in found)
        is_wide, is_rising = any(map(ranges.is_wide, odds)), ranges.rise(odds)
        if expects_them and (is_set_apart or is_wide or is_rising):
            return items
        if ranges.are_like_dice(odds) and (is_set_apart or (is_wide and is_rising)):
            return items
    return None


def _range_first(text: str) -> Item:
    found = _RANGE_FIRST.fullmatch(text)
    if not found:
        return Item("", text)
    rest = found["rest"]
    if found["opens"] and found["opens"][0] not in found["ends"]:  # The whole item is in bold.
        rest = found["opens"] + rest
    return Item(found["range"], rest, bool(found["ends"]))


def _with_weights(texts: list[str]) -> list[Item] | None:
    items = []
    for text in texts:
        if mark := _WEIGHT_MARK.search(text):
            items.append(Item(re.sub("[^0-9]", "", mark[0]), text[: mark.start()] + text[mark.end() :]))
        else:
            items.append(Item("", text))
    if any(_odds(items)):
        return items
    return None


def _with_percentages(texts: list[str]) -> list[Item] | None:
    """One rumour among several may well be "10% of the guards take bribes"."""
    are_most = 2 * sum(bool(_ANY_PERCENT.search(text)) for text in texts) > len(texts)
    if are_most or any(map(_has_a_percentage_apart, texts)):
        return [_cut(text, _PERCENT_IN_BRACKETS, _PERCENT_FIRST, _PERCENT_LAST) for text in texts]
    return None


def _has_a_percentage_apart(text: str) -> bool:
    first = _cut(text, _PERCENT_FIRST)
    return bool(_PERCENT_IN_BRACKETS.search(text) or (first.odds and not first.text[:1].islower()))


def _cut(text: str, *marks: re.Pattern[str]) -> Item:
    for mark in marks:
        if found := mark.search(text):
            return Item(found["odds"], (text[: found.start()] + text[found.end() :]).strip())
    return Item("", text)
