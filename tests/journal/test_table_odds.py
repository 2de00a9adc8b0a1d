"""The ways in which GMs write a table's odds."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from journal.text import amounts, markdown, table_odds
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
        ("## Encounters (2d2)\n\nCheck once a watch.\n\n2. a\n3. b\n4. c", "2d2", [1, 2, 1], "a"),
        ("Roll 2d2.\n\nAdd nothing at night.\n\n" + items("a", "b", "c"), "2d2", [1, 2, 1], "a"),
        ("**2d2 encounters**\n" + items("2-3 a", "4 b"), "2d2", [3, 1], "a"),
        ("**2d2 Encounters**\n\n2. a\n3. b\n4. c", "2d2", [1, 2, 1], "a"),
        ("2d2 encounters:\n" + items("a", "b", "c"), "2d2", [1, 2, 1], "a"),
        ("## Roll 2d6\n" + items(*"abcdefghijk"), "2d6", [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], "a"),
        ("## d4\n" + items("3x a", "b"), "d4", [3, 1], "a"),
        ("## 2d2\n" + items("3 wolves", "2 bears", "a pig"), "2d2", [1, 2, 1], "3 wolves"),
        ("## d2\n1. 1-3 wolves\n2. 1-2 bears", "d2", [1, 1], "1-3 wolves"),
        ("## Room D4\n\nRoll d2:\n" + items("a", "b"), "d2", [1, 1], "a"),
        ("| 2d2 omens |\n|-|\n| a |\n| b |\n| c |", "2d2", [1, 2, 1], "a"),
        (table("2d2", "", "", ""), "2d2", [1, 2, 1], "r"),
        ("| Encounter | d6 |\n|-|-|\n| a | 1-3 |\n| b | 4-5 |\n| c | 6 |", "d6", [3, 2, 1], "a"),
        ("| Encounter | Chance |\n|-|-|\n| a | 1-3 |\n| b | 4 |", "d4", [3, 1], "a"),
        ("| Roll | Foe | Hit dice |\n|-|-|-|\n| 1-3 | a | 2 |\n| 4 | b | 1 |", "d4", [3, 1], "a"),
        ("| | |\n|-|-|\n| **d6** | **Foe** |\n| 1-5 | a |\n| 6 | b |", "d6", [5, 1], "a"),
        ("| | |\n|-|-|\n| d6 | Foe |\n| 1-5 | a |\n| 6 | b |", "d6", [5, 1], "a"),
        ("| | |\n|-|-|\n| Dagger | d4 |\n| Sword | d8 |", "d2", [1, 1], "Dagger"),
        (items("60% a", "30% b", "10% c"), "d100", [6, 3, 1], "a"),
        (items("a (60%)", "**30%:** b", "c – 10% %%so%%"), "d100", [6, 3, 1], "a"),
        (items("33% a", "33% b", "33% c"), "d99", [1, 1, 1], "a"),
        (table("Chance", "87.5%", "10%", "2,5 %"), "d1000", [35, 4, 1], "r"),
        (table("How often", "75%", "25%"), "d100", [3, 1], "r"),
        (items("a (1-3)", "b (4–5) %%so%%", "c (6)"), "d6", [3, 2, 1], "a"),
        ("1. (1-3) a\n2. (4-5) b\n3. (6) c", "d6", [3, 2, 1], "a"),
        (table("2d6", "6-", "7-9", "10+"), "2d6", [15, 15, 6], "r"),
        (table("2d6", "<7", "7-9", ">9"), "2d6", [15, 15, 6], "r"),
        ("## 2d6\n" + items("6- 2d4 wolves", "7-9 b", "10+ c"), "2d6", [15, 15, 6], "2d4 wolves"),
        (items("1- a", "2- b"), "d2", [1, 1], "a"),
        (table("d6", "1-5", "6") + "^a1b2", "d6", [5, 1], "r"),
        (items("a x3 ^first", "b") + "^list", "d4", [3, 1], "a"),
        ("| d6 | A |\n|—|—|\n| 1—5 | — |\n| 6 | b |", "d6", [5, 1], "—"),
        # Rows that are struck out.
        (items("a", "~~b~~ %%told%%", "~~Two~~ Three ships"), "d3", [1, 0, 1], "a"),
        (items("a", "~~3x b~~", "2x ~~c~~", "2x d"), "d8", [1, 0, 0, 2], "a"),
        ("| d6 | A |\n|-|-|\n| 1-2 | a |\n| ~~3-5~~ | ~~b~~ |\n| 6 | c |", "d6", [2, 0, 1], "a"),
        # Numbers that are no ranges.
        (items("Wolves (3)", "Bears (1-2)"), "d2", [1, 1], "Wolves (3)"),
        (items("Ale: 2", "Wine: 3"), "d2", [1, 1], "Ale: 2"),
        (items("10% of the guards take bribes", "b"), "d2", [1, 1], "10% of the guards take bribes"),
        ("1914. a\n1915. b", "d2", [1, 1], "a"),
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
        ("## Roll 2d6\n" + items("a", "b", "c"), "has 11 totals, but there are 3 rows"),
        ("Use 2d6 for this:\n" + items("a", "b"), "has 11 totals"),
        ("## 2d6\n" + table("Foe", "a", "b"), "has 11 totals"),
        ("## 2d6\n" + items("3x a", "b"), "its weights make a d4"),
        ("2. a\n3. b\n4. c", "run from 2 to 4"),
        (items("2-4 a", "5-8 b"), "run from 2 to 8"),
        (items("1-3: a", "b"), "no range in row 2"),
        (items("a (1-3)", "b (5-6)"), "can show 4"),
        ("| Foe | Day |\n|-|-|\n| a | 1-3 |\n| b | 5-6 |", "can show 4"),
        ("| Foe | Day | Night |\n|-|-|-|\n| a | 1-3 | 1 |\n| b | 4-6 | 2-6 |", "“Day” and “Night” both give odds"),
        (table("Chance", "50%", "10%"), "add up to 60%"),
        (table("Chance", "1 in 6", "5 in 6"), "That of row 1"),
        (table("Chance", "1/6", "5/6"), "row 1"),
        (table("Chance", "99.999%", "0.001%"), "at most 2 decimals"),
        (items("60% Nothing", "Wolves"), "No percentage is clear in row 2"),
        (items("a, 60% of days", "b, 40% of days"), "No percentage is clear in row 1"),
        (items("~~a~~", "~~b~~"), "struck out"),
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


def test_the_dice_are_thrown_again_on_a_row_that_is_struck_out():
    rolled = read("1. a\n2. ~~b~~\n3. c").table
    faces = [3, 2, 2]
    picked = rolled.pick(lambda sides: faces.pop())
    assert (picked.row, picked.total) == (2, 3)
    with pytest.raises(RuleError, match=r"row 2 .* struck out"):
        rolled.pick(max, 2)


def test_a_headings_dice_are_not_those_of_a_list_within_its_list():
    tokens = markdown.parse("## 2d2\n- a\n  - x\n  - y\n- b\n- c\n\nAt night:\n- d\n- e\n- f", markdown.Allowance(0))
    found = TableFinder(Source("page", 1, "text"), str).find(tokens).values()
    assert [str(table_odds.read(one.written).table.dice) for one in found] == ["2d2", "d2", "2d2"]


@pytest.mark.parametrize("times", ["×100", "*100", "\\*100", " * 100"])
def test_an_amount_is_multiplied(times):
    ((_, pool),) = amounts.dice_in(f"3d6{times} silver")
    assert str(pool) == "3d6×100"
    assert amounts.filled_in(f"3d6{times} silver", iter([900]), with_dice=False) == "900 silver"


def test_real_dice_are_read_as_they_lie():
    assert read(table("d%", "01-99", "00")).table.pick(max, 0).row == 1
    assert read(table("d4+1", "2", "3-5")).table.pick(max, 1).total == 2
    with pytest.raises(RuleError, match="11 to 66, with each digit from 1 to 6, not 17"):
        read(table("d66", "11-24", "25-66")).table.pick(max, 17)
