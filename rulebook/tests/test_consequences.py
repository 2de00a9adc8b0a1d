"""What the rules lead to, against the published figures and against counting every case."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rulebook import insight
from rulebook.consequences import (
    blows_to_fell_and_kill,
    chance_of_a_critical,
    notches_from_entertainment,
    rolls_to_next_notch,
)
from rulebook.dice import Pool
from rulebook.house import House
from rulebook.ladder import PRINTED, Ladder
from rulebook.presets import AS_PUBLISHED, STURDIER, TRAINING_MATTERS

SOLDIER = [1] * 5 + [0] * 7
SWORD = 3


def test_criticals_and_rolls_as_published():
    assert [1 / chance_of_a_critical(rank, House()) for rank in PRINTED] == [3, 12, 48, 288, 1152, 6912]
    assert [rolls_to_next_notch(rank.notches, House()) for rank in PRINTED] == [None, 24, 192, 2016, 12672, None]


def test_criticals_follow_the_dice_and_the_settings():
    first, second, *rest = PRINTED.rungs
    house = House(ladder=Ladder.of_rows([first, replace(second, pool=Pool((6, 6))), *rest]), criticals_apprentice=2)
    assert chance_of_a_critical(house.ladder[1], house) == Fraction(6, 36)
    assert rolls_to_next_notch(2, house) == 18
    assert rolls_to_next_notch(2, replace(house, equal_tallies=True)) == 12
    assert rolls_to_next_notch(2, replace(house, rank_lock=True)) is None
    assert rolls_to_next_notch(2, replace(house, criticals_apprentice=0)) is None


def test_a_season_at_the_arena_gives_a_soldier_about_19_notches_unless_training_matters():
    assert round(notches_from_entertainment(SOLDIER, 180, House())) == 19
    assert round(notches_from_entertainment(SOLDIER, 180, TRAINING_MATTERS.applied_to(House()))) == 5


@pytest.mark.parametrize("house", [House(), House(equal_tallies=True), House(rank_lock=True)])
def test_the_season_is_the_mean_of_every_way_that_its_days_can_fall(house):
    start, gains = [0, 1, 2], []
    for days in product(range(3), repeat=6):
        tracks = [insight.Progress(notches, 0) for notches in start]
        for skill in days:
            tracks[skill] = insight.settle(tracks[skill].notches, tracks[skill].tallies + 1, house)
        gains.append(sum(track.notches for track in tracks) - sum(start))
    assert notches_from_entertainment(start, 6, house) == Fraction(sum(gains), len(gains))


@pytest.mark.parametrize(
    ("damage", "athlete", "house", "blows"),
    [
        (SWORD, 0, House(), (2, 2)),
        (SWORD, 3, House(), (3, 4)),
        (SWORD, 0, STURDIER.applied_to(House()), (2, 3)),
        (6, 0, House(), (1, 1)),
        (6, 0, House(felling_blow_stops=True), (1, 2)),
        (0, 0, House(), (4, 6)),
        (0, 0, House(least_damage=0), None),
    ],
)
def test_blows_that_fell_and_kill(damage, athlete, house, blows):
    assert blows_to_fell_and_kill(damage, athlete, house) == blows


def test_presets_combine_and_come_off():
    both = STURDIER.applied_to(TRAINING_MATTERS.applied_to(House(upkeep=5)))
    assert both == House(upkeep=5, rank_lock=True, base_health=3, felling_blow_stops=True)
    assert STURDIER.taken_off(both) == House(upkeep=5, rank_lock=True)
    assert AS_PUBLISHED.applied_to(both) == House()
