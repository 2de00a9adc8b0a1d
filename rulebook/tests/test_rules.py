from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook import calendar, clash, money
from rulebook.clash import Side
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.health import Body
from rulebook.house import House
from rulebook.insight import settle
from rulebook.ranks import Rank
from rulebook.skill_tests import Ability, circumstances, difficulty


def second_opinion(rank):
    return sum(icepool.d(sides) for sides in rank.pool.sides)


@pytest.mark.parametrize("rank", Rank)
def test_odds_agree_with_icepool(rank):
    for aptitude, dv in product(range(1, 7), range(40)):
        assert Ability(rank.notches, aptitude).odds(dv) == (second_opinion(rank) + aptitude).probability(">=", dv)


@pytest.mark.parametrize(("ties", "comparison"), [(Side.PARTY, ">="), (Side.FOES, ">")])
def test_opposed_odds_agree_with_icepool(ties, comparison):
    for ours, theirs in product(Rank, Rank):
        lead = (second_opinion(ours) + 4 - 1) - (second_opinion(theirs) + 2)
        odds = clash.opposed_odds(
            Ability(ours.notches, 4), Ability(theirs.notches, 2), -1, Side.PARTY, clash.Tie(ties, "")
        )
        assert odds == lead.probability(comparison, 0)


def test_the_roller_wins_ties_only_under_that_ruling_and_only_alone():
    house = House(roller_wins_ties=True)
    assert clash.tie(1, 3, Side.FOES, Side.PARTY, house).winner is Side.PARTY
    assert clash.tie(1, 3, Side.FOES, None, house).winner is Side.FOES
    assert clash.odds(Ability(3, 4), 15, Side.PARTY, clash.tie(1, 3, Side.FOES, Side.PARTY, house)) == Fraction(5, 24)


def test_a_wider_critical_range_applies_to_its_rank_alone():
    house = House(criticals_professional=2)
    assert [n for n in range(3, 15) if Ability(3, 3).roll(house, None, n).critical] == [3, 4, 13, 14]
    assert [n for n in range(2, 11) if Ability(1, 3).roll(house, None, n).critical] == [2, 10]


def test_ranks_off_the_table_are_marked_as_a_ruling():
    assert [term.ruling for term in difficulty(Rank.MASTER, circumstances(2, 1)).terms] == [False, True, False]


@given(st.integers(0, 15), st.integers(0, 60), st.booleans(), st.booleans())
def test_tallies_one_at_a_time_equal_tallies_at_once(notches, tallies, equal, lock):
    house = House(equal_tallies=equal, rank_lock=lock)
    progress = settle(notches, 0, house)
    for _ in range(tallies):
        progress = settle(progress.notches, progress.tallies + 1, house)
    assert progress == settle(notches, tallies, house)


@given(st.integers(1, 9), st.integers(1, 4), st.integers(0, 30), st.integers(0, 30))
def test_two_hits_equal_their_sum(full, most, first, second):
    body = Body(full, most, full)
    assert body.hurt(first).hurt(second) == body.hurt(first + second)


@pytest.mark.parametrize("text", ["", "6", "d", "0d6", "d1", "51d6", "d1001", "2d6+", "2 d6 3", "٢d٦"])
def test_bad_dice_are_refused(text):
    with pytest.raises(RuleError):
        Pool.parse(text)


@pytest.mark.parametrize(
    ("text", "bronze"),
    [("3s4b", 34), ("1 Gold, 2 silver and 3 bronze", 123), ("1,5 g", 150), (".5s", 5), (" 0 ", 0), ("2gp", 200)],
)
def test_money_as_people_type_it(text, bronze):
    assert money.parse(text, House()) == bronze


@pytest.mark.parametrize("text", ["", "-3", "1.5", "3 4", "3s 4", "1,000", "1.000g", "2 copper", "s", "1e3", "9" * 12])
def test_unclear_money_is_refused(text):
    with pytest.raises(RuleError):
        money.parse(text, House())


@given(st.integers(0, money.MOST_BRONZE), st.integers(2, 100), st.integers(2, 100))
def test_money_reads_back_what_it_shows(bronze, per_silver, per_gold):
    house = House(bronze_per_silver=per_silver, silver_per_gold=per_gold)
    assert money.parse(money.show(bronze, house), house) == bronze


@given(st.integers(0, 10**6), st.lists(st.integers(1, 40), min_size=1, max_size=14))
def test_a_date_reads_back_as_its_day(day, lengths):
    months = [(str(n), length) for n, length in enumerate(lengths)]
    date = calendar.date_of(day, months)
    assert calendar.day_of(date.year, date.month, date.day, months) == day
