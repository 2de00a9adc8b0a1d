import pickle
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook import clash, health, herblore
from rulebook.clash import Side
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.house import House
from rulebook.insight import Progress, settle
from rulebook.ladder import MOST_DICE, MOST_SIDES, PRINTED, Ladder, Rung, faults
from rulebook.npcs import RankRoll
from rulebook.ranks import Rank
from rulebook.skill_tests import Ability, circumstances, difficulty

EIGHTS = Ladder.of_rows(
    [
        Rung("Green", ("Raw",), 0, Pool((8,)), 7),
        Rung("Keen", (), 2, Pool((8, 4)), 9),
        Rung("Old Hand", (), 4, Pool((8, 6)), 12),
        Rung("Veteran", (), 7, Pool((8, 8)), 14),
        Rung("Elder", (), 11, Pool((8, 8, 4)), 17),
        Rung("Legend", (), 16, Pool((8, 8, 8)), 22),
    ]
)


@st.composite
def ladders(draw):
    notches = accumulate(draw(st.lists(st.integers(1, 6), min_size=5, max_size=5)), initial=0)
    dvs = accumulate(draw(st.lists(st.integers(1, 16), min_size=6, max_size=6)))
    dice = st.lists(st.integers(2, MOST_SIDES), min_size=1, max_size=MOST_DICE)
    return Ladder.of_rows(
        Rung(name, (), least, Pool(tuple(draw(dice))), dv)
        for name, least, dv in zip("ABCDEF", notches, dvs, strict=True)
    )


def second_opinion(rung):
    return sum(icepool.d(sides) for sides in rung.pool.sides)


@settings(max_examples=30, deadline=None)
@given(ladders(), st.integers(0, 5), st.integers(0, 5), st.integers(1, 6))
def test_odds_under_edited_ranks_agree_with_icepool(ladder, ours, theirs, aptitude):
    own, other = ladder.rungs[ours], ladder.rungs[theirs]
    ability = Ability(own.notches, aptitude, ladder)
    total = second_opinion(own) + aptitude
    for task, rung in zip(ladder, ladder.rungs, strict=True):
        assert ability.odds(difficulty(task).value) == total.probability(">=", rung.dv)
    opposed = clash.opposed_odds(ability, Ability(other.notches, 3, ladder), 0, Side.PARTY, clash.Tie(Side.FOES, ""))
    assert opposed == (total - (second_opinion(other) + 3)).probability(">", 0)


def test_the_printed_table_gives_the_printed_ranks_themselves():
    again = Ladder.of_rows(PRINTED.rungs)
    assert all(again.of(notches) is Rank.of(notches) for notches in range(16))
    assert Ability(3, 3).rank is PRINTED.named("journeyman") is Rank.PROFESSIONAL
    assert again.as_json() == []


def test_a_table_survives_being_stored_and_cached():
    assert Ladder.from_json(EIGHTS.as_json()) == EIGHTS
    assert pickle.loads(pickle.dumps(EIGHTS[2])).label == "Old Hand"


def test_ranks_go_by_their_own_names_only():
    assert (EIGHTS.named(" old  HAND "), EIGHTS.named("raw")) == (2, 0)
    with pytest.raises(RuleError, match="Use Green, Keen, Old Hand"):
        EIGHTS.named("Sage")


def test_off_either_end_the_nearest_gap_repeats():
    assert difficulty(EIGHTS[5], circumstances(2, 0)).value == 32
    assert difficulty(EIGHTS[0], circumstances(-2, 0)).value == 3


def test_every_rule_that_reads_a_rank_follows_the_table():
    house = House(ladder=EIGHTS)
    assert settle(15, 16, house) == Progress(16, 0)
    assert settle(2, 3, replace(house, rank_lock=True)) == Progress(3, 0)
    assert settle(3, 4, replace(house, rank_lock=True)) == Progress(3, 4)
    assert [health.full_health(notches, house).value for notches in (1, 2, 16)] == [2, 3, 7]
    assert [Ability(0, 3, EIGHTS).roll(house, None, total).critical for total in (1, 6, 8)] == [True, False, True]
    roll = RankRoll.of((10, 10, 1, 1, 1), powerful=True, ladder=EIGHTS)
    assert (roll.rank.notches, roll.others.label) == (7, "Old Hand")
    with pytest.raises(RuleError, match="at least 2 notches in Chemist"):
        herblore.batch(1, [Decimal(1)], 1, EIGHTS)
    with pytest.raises(RuleError, match="At Keen, a chemist combines at most 1 herb"):
        herblore.batch(3, [Decimal(1)] * 2, 1, EIGHTS)


@pytest.mark.parametrize(
    ("place", "change", "field", "reason"),
    [
        (0, {"notches": 1}, "notches_0", "starts at 0"),
        (2, {"notches": 2}, "notches_2", "more than Keen's 2"),
        (5, {"notches": 31}, "notches_5", "at most 30"),
        (5, {"dv": 17}, "dv_5", "more than Elder's 17"),
        (0, {"dv": 0}, "dv_0", "1 to 99"),
        (3, {"pool": Pool((6,) * 11)}, "dice_3", "too large for exact odds"),
        (3, {"pool": Pool((100,))}, "dice_3", "too large for exact odds"),
        (3, {"pool": Pool.parse("2d6+1")}, "dice_3", "simply added"),
        (3, {"pool": Pool.parse("4d6kh3")}, "dice_3", "simply added"),
        (1, {"name": "GREEN"}, "name_1", "already names"),
        (1, {"name": "12"}, "name_1", "begins with a letter"),
        (1, {"name": "K" * 17}, "name_1", "at most 16"),
        (1, {"other_names": ("raw",)}, "other_names_1", "already names"),
        (1, {"other_names": ("Legend",)}, "other_names_1", "already names"),
        (1, {"other_names": tuple("abcde")}, "other_names_1", "at most 4"),
    ],
)
def test_a_bad_value_is_refused_by_its_field(place, change, field, reason):
    rungs = list(EIGHTS.rungs)
    rungs[place] = replace(rungs[place], **change)
    [fault] = faults(rungs)
    assert fault.field == field
    assert reason in fault.message
