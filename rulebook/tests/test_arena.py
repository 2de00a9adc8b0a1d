import random

import pytest

from rulebook import arena
from rulebook.clash import Side
from rulebook.house import House
from rulebook.melee import Combatant, Melee
from rulebook.reach import Arms
from rulebook.skill_tests import Ability

BOUTS = 6000


def fighter(side, notches, damage, dr, is_players=False):
    return Combatant(side is Side.FOES, side, Ability(notches, 3), Arms("", damage, 1), dr, is_players)


def seeded():
    chance = random.Random(7)
    return lambda sides: chance.randint(1, sides)


@pytest.mark.parametrize("house", [House(), House(add_margin=True), House(least_damage=0)])
@pytest.mark.parametrize(("notches", "endurance"), [((1, 1), (4, 7)), ((3, 1), (3, 8)), ((0, 1), (9, 2))])
def test_the_true_chance_agrees_with_simulated_bouts(house, notches, endurance):
    sides = {Side.PARTY: [fighter(Side.PARTY, notches[0], 3, 2)], Side.FOES: [fighter(Side.FOES, notches[1], 2, 1)]}
    left, die = dict(enumerate(endurance)), seeded()
    wins = sum(arena.simulate(sides, left, house, die) is Side.PARTY for _ in range(BOUTS))
    assert wins / BOUTS == pytest.approx(arena.duel_chance(arena.contest(sides), left, house), abs=0.025)


def test_a_duel_of_one_hit_with_a_player_in_it_has_the_clashs_odds():
    player, foe = fighter(Side.PARTY, 3, 3, 0, is_players=True), fighter(Side.FOES, 3, 3, 0)
    rolls = Melee(player, (foe,), {foe.id: 1}, Side.FOES).contest(House())
    assert arena.duel_chance(rolls, {0: 1, 1: 1}, House(), in_a_clash=True) == pytest.approx(rolls.odds)
