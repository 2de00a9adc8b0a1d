"""Dice as people write them."""

from collections import Counter
from itertools import product

import pytest

from rulebook.dice import Pool
from rulebook.errors import RuleError


def showing(*faces):
    left = iter(faces)
    return lambda sides: next(left)


@pytest.mark.parametrize(
    ("text", "read_as", "faces", "total"),
    [
        ("1d20-1d4", "1d20-1d4", (2, 4), -2),
        ("1d20 − 1d4", "1d20-1d4", (15, 4), 11),
        ("2d6 – 1", "2d6-1", (3, 4), 6),
        ("3+1d6", "1d6+3", (5,), 8),
        ("-1 + d6", "1d6-1", (5,), 4),
        ("10-1d4", "-1d4+10", (3,), 7),
        ("2D6 + 3", "2d6+3", (1, 6), 10),
        ("2 d 6", "2d6", (1, 6), 7),
        ("d%", "1d100", (100,), 100),
        ("4d6kh3", "4d6kh3", (2, 6, 1, 5), 13),
        ("4d6k3", "4d6kh3", (2, 6, 1, 5), 13),
        ("4d6dl1", "4d6kh3", (2, 6, 1, 5), 13),
        ("4d6d1", "4d6kh3", (2, 6, 1, 5), 13),
        ("4d6 drop lowest", "4d6kh3", (2, 6, 1, 5), 13),
        ("4d6dh1", "4d6kl3", (2, 6, 1, 5), 8),
        ("2d20kl", "2d20kl1", (17, 4), 4),
        ("2d20KH1 + 5", "2d20kh1+5", (17, 4), 22),
        ("3d6kh3", "3d6", (1, 2, 3), 6),
        ("3d6 x 10", "3d6×10", (1, 2, 3), 60),
    ],
)
def test_dice_are_read_and_thrown(text, read_as, faces, total):
    pool = Pool.parse(text)
    throw = pool.throw(showing(*faces))
    assert (str(pool), throw.faces, throw.total) == (read_as, faces, total)
    assert Pool.parse(read_as).ways() == pool.ways()


@pytest.mark.parametrize("text", ["1d8-1d4+1", "4d6kh3", "3d4kl2-2d3kh1", "1d3+2d4x10", "2-1d6"])
def test_odds_and_range_are_those_of_every_throw(text):
    pool = Pool.parse(text)
    dice = [*pool.sides, *(handful.sides for handful in pool.handfuls for _ in range(handful.count))]
    throws = product(*(range(1, sides + 1) for sides in dice))
    totals = Counter(pool.throw(showing(*faces)).total for faces in throws)
    assert pool.ways() == totals
    assert (pool.lowest, pool.highest) == (min(totals), max(totals))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("4d6kh5", "no more than the 4 rolled"),
        ("4d6kh0", "at least one die"),
        ("4d6dl4", "at least one die"),
        ("30d6-21d6kh1", "at most 50 dice"),
        ("1d6-1d1001", "2 to 1000 sides"),
        ("3+4", "Write dice like"),
        ("1d6--1", "Write dice like"),
        ("1d6x0", "Write dice like"),
        ("1 2d6", "Write dice like"),
    ],
)
def test_impossible_dice_are_refused_with_the_reason(text, reason):
    with pytest.raises(RuleError, match=reason):
        Pool.parse(text)


def test_real_dice_must_be_able_to_show_the_total():
    assert Pool.parse("1d20-1d4+5").dice_only.throw(showing(), -3).total == -3
    with pytest.raises(RuleError, match="4d6kh3 can show 3 to 18, not 19"):
        Pool.parse("4d6kh3").throw(showing(), 19)
    with pytest.raises(RuleError, match="steps of 10"):
        Pool.parse("3d6x10").throw(showing(), 35)
