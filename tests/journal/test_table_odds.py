"""The ways in which GMs write a table's odds."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from journal.text import markdown, table_odds
from journal.text.tables import Source, TableFinder
from rulebook.errors import RuleError


def read(text):
    tokens = markdown.parse(text, markdown.Allowance(10 * len(text)))
    first, *_ = TableFinder(Source("page", 1, "text"), str).find(tokens).values()
    return table_odds.read(first.written)


def table(header, *firsts):
    return f"| {header} | Result |\n|-|-|\n" + "".join(f"| {first} | r |\n" for first in firsts)


def items(*texts):
    return "".join(f"- {text}\n" for text in texts)


@pytest.mark.parametrize(
    ("text", "dice", "ways", "first"),
    [
        (items("a", "b", "c"), "d3", [1, 1, 1], "a"),
        (items("3x a", "b (x2)", "**2×** c", "d", "0x e", "f x4"), "d12", [3, 2, 2, 1, 0, 4], "a"),
        ("| Rumour | **Weight** |\n|-|-|\n| a | 3 |\n| b | |", "d4", [3, 1], "a"),
        (items("%%3x%% a", "b (x2) %%c%%", "d %%x4%%", "%%5x e%%"), "d10", [3, 2, 4, 1], "a"),
        (table("Weight", 1, 2), "d3", [1, 2], "r"),
        (table("Chance", "75%", "25%"), "d100", [3, 1], "r"),
        (table("d6", "1-3", "4–5", "6"), "d6", [3, 2, 1], "r"),
        (table("**2D6**", "2 or less", "3 to 10", "11+"), "2d6", [1, 32, 3], "r"),
        (table("d100", "01–05", "06—95", "96-00"), "d100", [1, 18, 1], "r"),
        (table("d%", "00-09", "10-99"), "d100", [1, 9], "r"),
        (table("d%", "01-99", "00"), "d100", [99, 1], "r"),
        (table("d66", "11-16", "21-65", "66"), "d66", [6, 29, 1], "r"),
        (table("1d8+1", "2", "3-9"), "d8+1", [1, 7], "r"),
        (table("Roll (d20)", "1, 2", "≥3"), "d20", [1, 9], "r"),
        (table("`dice: 1d4`", "**1\u00a0–\u00a03**", "`4`").replace("\n", "\r\n"), "d4", [3, 1], "r"),
        (table("Roll", "01-50", "51-00"), "d100", [1, 1], "r"),
        (table("", "2-6", "7", "8-12"), "2d6", [5, 2, 5], "r"),
        (table("2d6", "2-12", "13+"), "2d6", [1, 0], "r"),
        ("| d4 | A | d4 | A |\n|-|-|-|-|\n| 1 | a | 3-4 | c |\n| 2 | b | | |", "d4", [1, 1, 2], "a"),
        (items("1-3 a", "4. b", "**5–6:** c"), "d6", [3, 1, 2], "a"),
        (items("**1-3 a**", "4 - b"), "d4", [3, 1], "**a**"),
        ("Roll 2d4:\n" + items("2-4: a", "5+: b"), "2d4", [3, 5], "a"),
        ("1. a\n1. b", "d2", [1, 1], "a"),
        ("## Mood (2d2)\n2. a\n3. b\n4. c", "2d2", [1, 2, 1], "a"),
        # Numbers that are no ranges.
        (table("Year", 1914, "1920-1925"), "d2", [1, 1], "1914"),
        (table("Price", 1, 5, 20), "d3", [1, 1, 1], "1"),
        (table("Price", "1-2", "5-10"), "d2", [1, 1], "1-2"),
        ("| Item | Weight |\n|-|-|\n| a | 3 kg |\n| b | 1 kg |", "d2", [1, 1], "a"),
        (items("1 wolf", "2 bears", "6 pigs"), "d3", [1, 1, 1], "1 wolf"),
        (items("1-3 wolves", "1-2 bears"), "d2", [1, 1], "1-3 wolves"),
        (items("1201: a flood", "1202: a fire"), "d2", [1, 1], "1201: a flood"),
        ("2d4 pirates attack with:\n1. a\n2. b", "d2", [1, 1], "a"),
    ],
)
def test_forms_that_are_understood(text, dice, ways, first):
    reading = read(text)
    assert str(reading.table.dice) == dice
    assert reading.table.chances() == [Fraction(count, sum(ways)) for count in ways]
    assert reading.results[0][0].text == first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table("d6", "1-2", "4-6"), "d6 can show 3, and no row has it. The gap is after row 1"),
        (table("d6", "2", "3-6"), "before row 1"),
        (table("d6", "1-3", "3-6"), "3 is in both row 1 (“1-3 r”) and row 2"),
        (table("d6", "1-3", "4-8"), "never 8, which row 2"),
        (table("d6", "1-3", "6-4"), "row 2 (“6-4 r”) runs backwards"),
        (table("d6", "1-3", "four"), "no range in row 2"),
        (table("Roll", "1-3", "4+"), "row 2 (“4+ r”) has no end"),
        (table("Roll", "1-3", "4-999999999"), "row 2"),
        (table("50d1000", 1, 2), "at most 10 dice"),
        (table("4d6kh3", 1, 2), "added up"),
        (table("Weight", 1, "-2"), "row 2"),
        (items("0x a", "0x b"), "Every weight is 0"),
        (items("a", "99999x b"), "row 2"),
        (items("1-2 a", "4-5 b", "6 c"), "after row 1"),
        (items("1-2 a", "b", "3-6 c"), "no range in row 2"),
        ("## d4\n1. a\n2. b\n3. c", "after row 3"),
        pytest.param(items(*["a"] * 1001), "at most 1,000 rows", id="too many rows"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(RuleError) as refusal:
        read(text)
    assert message in refusal.value.message


@pytest.mark.parametrize("text", [table("2d6+1", "3-5", "6, 8", "7", "9+"), table("d66", "11-24", "25-66")])
def test_every_throw_together_gives_the_odds(text):
    rolled = read(text).table
    picks = Counter()
    for faces in product(range(1, 7), repeat=2):
        left = list(faces)
        picks[rolled.pick(lambda sides, left=left: left.pop()).row] += 1
    assert [Fraction(picks[row], 36) for row in range(len(rolled.rows))] == rolled.chances()


def test_real_dice_are_read_as_they_lie():
    assert read(table("d%", "01-99", "00")).table.pick(max, 0).row == 1
    assert read(table("d4+1", "2", "3-5")).table.pick(max, 1).total == 2
    with pytest.raises(RuleError, match="11 to 66, with each digit from 1 to 6, not 17"):
        read(table("d66", "11-24", "25-66")).table.pick(max, 17)
