"""The dice that are named for a table, in a header or in the text above it."""

import re

from journal.text.table_odds.rows import plain
from journal.text.tables import WrittenTable
from rulebook import random_tables
from rulebook.errors import RuleError

_DIE = r"[0-9]{0,9}d(?:[0-9]{1,9}|%)(?:k[hl]?[0-9]{0,2}|[x×][0-9]{1,4})?"
_DICE = re.compile(rf"(?<!\w){_DIE}(?:\s?[-+−–]\s?(?:{_DIE}|[0-9]{{1,9}})){{0,10}}(?!\w)", re.IGNORECASE)
ROLL = re.compile(r"\b(roll|rolls|die|dice)\b|^d$", re.IGNORECASE)
_ORDER_TO_ROLL = re.compile(rf"\b(?:roll|throw) (?:an? )?({_DICE.pattern})", re.IGNORECASE)
_COUNTED_THING = re.compile(r" (?!(?:for|on|to|per|each|every|when|if|once|and|or|below)\b)[a-z]")


def dice_in(text: str) -> str:
    if found := _DICE.search(plain(text)):
        return found[0]
    return ""


def dice_above(written: WrittenTable) -> str:
    """The nearest that are named. Those of a heading are not meant for a list within a list."""
    earlier, _, last_line = written.lead_in.rpartition("\n")
    dice = dice_in(last_line)
    if dice and (written.is_led_by_a_heading or not _is_an_amount(dice, last_line, len(written.rows))):
        return dice
    if orders := _ORDER_TO_ROLL.findall(plain(earlier)):
        return str(orders[-1])
    if written.is_nested:
        return ""
    return dice_in(written.heading)


def _is_an_amount(dice: str, line: str, rows: int) -> bool:
    """As in "2d4 pirates attack with:". A line in bold is a title, as is one with a total for each row."""
    words = plain(line)
    is_bold = line.startswith(("**", "__")) and line.rstrip(":").endswith(("**", "__"))
    if is_bold or ROLL.search(words) or not _COUNTED_THING.match(words.partition(dice)[2]):
        return False
    try:
        return len(random_tables.dice_named(dice).totals) != rows
    except RuleError:
        return True
