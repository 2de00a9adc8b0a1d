import random
from collections import Counter
from math import comb

import pytest

from rulebook.battle.simulation import Ending
from rulebook.clash import Side
from rulebook.health import State
from rulebook.rehearsal import Estimate, Tally
from rulebook.risks import TRIES_OF_A_COUNT, Risk, Search

UP, DOWN, DEAD = State
ENDINGS = [
    Ending(Side.PARTY, 3, {1: UP, 2: DOWN, 9: DEAD}),
    Ending(Side.PARTY, 5, {1: UP, 2: UP, 9: DOWN}),
    Ending(Side.FOES, 8, {1: DEAD, 2: DEAD, 9: UP}),
    Ending(None, 100, {1: UP, 2: DEAD, 9: UP}),
]


def test_endings_add_up_to_chances():
    tally = Tally.of(ENDINGS, watched={1, 2})
    assert [estimate.chance for estimate in (tally.winning, tally.losing, tally.drawing)] == [0.5, 0.25, 0.25]
    assert [(tally.falling(pk).times, tally.dying(pk).times) for pk in (1, 2, 9)] == [(1, 1), (3, 2), (2, 1)]
    assert tally.a_death.times == 2
    assert (tally.mean_fallen([1, 2]), tally.mean_dead([1, 2])) == (1, 0.75)
    assert Tally.of(ENDINGS[:1], {1, 2}) + Tally.of(ENDINGS[1:], {1, 2}) == tally


def test_the_usual_rounds_leave_out_the_extremes():
    tally = Tally.of(Ending(Side.PARTY, rounds, {}) for rounds in (1, 4, 4, 5, 6, 6, 6, 7, 9, 100))
    assert (tally.median_rounds, tally.usual_rounds) == (6, (4, 9))


@pytest.mark.parametrize("tries", [1, 5, 30, 400])
@pytest.mark.parametrize("truth", [0.001, 0.02, 0.2, 0.5, 0.97])
def test_the_margin_holds_the_true_chance_about_19_times_in_20(tries, truth):
    held = 0
    for times in range(tries + 1):
        estimate = Estimate(times, tries)
        assert estimate.margin > 0
        assert str(estimate) not in ("0%", "100%")
        if abs(estimate.chance - truth) <= estimate.margin / 100:
            held += comb(tries, times) * truth**times * (1 - truth) ** (tries - times)
    assert held >= 0.935


def searched(search, chance_of, seed=0):
    """Each turn is 25 tries, which is few enough to mislead."""
    dice, tallies = random.Random(seed), {}
    while (count := search.next_count(tallies)) is not None:
        assert search.fewest <= count <= search.most
        losses = sum(dice.random() < chance_of(count) for _ in range(25))
        tallies[count] = tallies.get(count, Tally()) + Tally(25, Counter({Side.FOES: losses}))
    assert search.is_narrowed(tallies)
    assert all(tallies[count].tries == TRIES_OF_A_COUNT for count in search.around_the_best(tallies))
    return tallies


@pytest.mark.parametrize("answer", [-3, 0, 1, 7, 40])
def test_the_search_finds_the_count_whatever_its_first_tries_showed(answer):
    search = Search(Risk.DEFEAT, 0.25, fewest=-5, most=50)
    for seed in range(10):
        tallies = searched(search, lambda count: 0.25 + 0.15 * (count - answer), seed)
        assert list(search.around_the_best(tallies)) == [answer - 1, answer, answer + 1]
        assert not search.is_out_of_reach(tallies)
        assert len(tallies) < 20


@pytest.mark.parametrize(("chance", "best"), [(0, 50), (1, 1)])
def test_a_risk_that_no_count_gives_is_out_of_reach(chance, best):
    search = Search(Risk.DEFEAT, 0.25, fewest=1, most=50)
    tallies = searched(search, lambda count: chance)
    assert (search.best(tallies), search.is_out_of_reach(tallies)) == (best, True)


def test_the_likeliest_to_fall_is_one_who_leads_by_more_than_luck():
    tally = Tally(tries=2000, falls=Counter({1: 740, 2: 720, 3: 600}), deaths=Counter({1: 1, 3: 30}))
    assert [tally.likeliest_to_fall(pks) for pks in ([1, 2, 3], [1, 3], [1], [])] == [None, 1, None, None]
    assert [tally.likeliest_to_die(pks) for pks in ([1, 2], [1, 3])] == [None, 3]
