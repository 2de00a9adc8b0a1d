from fractions import Fraction

import pytest

from rulebook.dice import Throw
from rulebook.house import House
from rulebook.opposed import OPPONENT, TRIER, OpposedTest
from rulebook.skill_tests import Ability


@pytest.mark.parametrize(("major", "minor"), [(0, 0), (1, -1), (-1, 0)])
def test_the_odds_and_the_number_needed_agree_with_every_pair_of_throws(major, minor):
    test = OpposedTest(Ability(3, 4), Ability(1, 5), (TRIER, OPPONENT), major, minor)
    own, other = test.trier.rank.pool, test.opponent.rank.pool
    wins = 0
    for dice, ways in own.ways().items():
        for other_dice, other_ways in other.ways().items():
            outcome = test.contest.settle(House(), None, Throw(own, dice), Throw(other, other_dice))
            won = outcome.winner is TRIER
            assert won == (dice + 4 >= test.needed_after(TRIER, other_dice).value)
            assert won != (other_dice + 5 >= test.needed_after(OPPONENT, dice).value)
            wins += won * ways * other_ways
    assert test.odds(TRIER) == 1 - test.odds(OPPONENT) == Fraction(wins, 96 * 24)
