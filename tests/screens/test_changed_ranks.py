"""What is stored or under way when the workshop changes the ranks, or lowers health."""

import pytest
from django.core.exceptions import ValidationError

from campaigns.log.invariants import breaches
from campaigns.models import HouseRules
from characters.models import Activity, Call
from herblore.models import Part
from tests.support.cast import snapshot
from tests.support.fighting import Battle
from tests.support.passing import pass_days
from tests.support.workshop import ranks, settings

SWORD = "Combatant (Strength)"


def set_sword(cast, notches, tallies=0):
    cast.gm.do("set_track", cast.mercedes, cast.skill(SWORD), notches=notches, tallies=tallies)


def call_a_duel(cast):
    skills = {"skill": cast.skill("Footpad"), "opposing_skill": cast.skill(SWORD)}
    cast.gm.do("opposed_test", how="call", who=cast.jane, opponent=cast.mercedes, **skills)


def answer(cast, character, **values):
    return cast.gm.do("answer", character, cast.all(Call).get(character=character), **values)


def test_a_top_that_would_take_notches_is_refused_with_their_names(cast):
    set_sword(cast, 13)
    cast.add("Old Tom", {"Sailor": 14}, is_npc=True, status="retired")
    proposed = ranks(cast, notches_5=12)
    words = f"would take notches from Old Tom (14 in Sailor), Mercedes (13 in {SWORD}). Keep it at 14 or more"
    assert words in proposed.error_beside("notches_5")
    assert words in proposed.refused()


def test_at_a_new_top_tallies_are_lost_and_training_ends(cast):
    set_sword(cast, 12, tallies=5)
    cast.gm.do("train", who=[cast.mercedes], skill=cast.skill(SWORD), fee="1")
    before = snapshot()
    proposed = ranks(cast, notches_5=12)
    assert "loses 5 tallies" in proposed.shows("changes")
    assert "training will be given up" in proposed.shows("changes")
    proposed.confirm()
    assert not breaches(cast.campaign.pk)
    assert "loses 5 tallies" in cast.player.log()
    assert "loses 5 tallies" not in cast.other.log()
    cast.gm.undo()
    assert snapshot() == before
    cast.gm.undo()
    pass_days(cast, 1)
    assert (cast.progress("Mercedes", SWORD), cast.all(Activity).count()) == ((12, 0), 0)


def test_tallies_behind_rank_lock_are_spent_when_the_rank_moves(cast):
    settings(cast, rank_lock="on").confirm()
    set_sword(cast, 5, tallies=6)
    proposed = ranks(cast, notches_3=8)
    assert f"{SWORD} notches 5 becomes 6" in proposed.shows("people")
    proposed.confirm()
    assert cast.progress("Mercedes", SWORD) == (6, 0)


def test_no_undo_leaves_someone_past_the_top(cast):
    ranks(cast, notches_5=20).confirm()
    raised = cast.last_event
    set_sword(cast, 17)
    assert "more notches than the last rank" in cast.gm.refused("undo", raised.number)
    set_sword(cast, 11)
    lowered = cast.last_event
    ranks(cast, notches_5=12).confirm()
    assert "least notches” is now 12" in cast.gm.refused("undo", lowered.number)


def test_no_undo_or_file_leaves_more_criticals_than_the_dice_have_totals(cast):
    ranks(cast, dice_0="d10").confirm()
    larger = cast.last_event
    ranks(cast, criticals_novice=5).confirm()
    assert "“Novice criticals” is now 5" in cast.gm.refused("undo", larger.number)
    with pytest.raises(ValidationError, match="at most 3"):
        HouseRules(criticals_novice=4).clean()


def test_falling_health_injures_nobody(cast):
    cast.add("Ogre", {"Athlete": 3}, is_npc=True, max_injuries=4)
    for name in ("Mercedes", "Ogre"):
        cast.gm.do("hurt", cast.character(name), damage=3)
    proposed = settings(cast, health_per_rank=0)
    assert "Mercedes Health 1 of 4 becomes 1 of 2" in proposed.shows("people")
    proposed.confirm()
    for name in ("Mercedes", "Ogre"):
        assert (cast.body(name).health, cast.body(name).injuries) == (1, 0)
        cast.gm.do("hurt", cast.character(name), damage=1)
        assert (cast.body(name).health, cast.body(name).injuries) == (2, 1)


def test_a_called_test_takes_its_rivals_new_rank(cast):
    call_a_duel(cast)
    ranks(cast, notches_2=4).confirm()
    assert [call.rank for call in cast.all(Call)] == [1, 1]


def test_the_dice_of_a_half_rolled_test_cannot_change(cast):
    ranks(cast, dice_2="3d8").confirm()
    larger = cast.last_event
    call_a_duel(cast)
    answer(cast, cast.jane, real_dice=20)
    assert "Jane has rolled 3d8 against Mercedes" in ranks(cast, dice_2="2d6").error_beside("dice_2")
    assert "a roll that 1d6+2d4 cannot show" in cast.gm.refused("undo", larger.number)
    answer(cast, cast.mercedes, real_dice=10)
    ranks(cast, dice_2="2d6").confirm()


def test_nor_can_those_of_a_half_rolled_clash_and_an_undo_has_them_rolled_again(cast):
    ranks(cast, dice_2="5d2").confirm()
    more_dice = cast.last_event
    battle = Battle(cast, [cast.mercedes], [cast.jane])
    battle.engage("Mercedes Jane")
    cast.other.do("roll_clash", *battle.clash("Jane"))
    assert "Finish that clash first" in ranks(cast, dice_2="2d6").refused()
    assert "Finish that clash first" in ranks(cast, notches_2=4).page.html
    cast.gm.undo(more_dice)
    assert "against" in cast.gm.do("roll_clash", *battle.clash("Jane"), real_dice=5, rival_dice=6)


def test_bets_keep_their_odds(demo):
    assert "keep the odds at which they were placed" in ranks(demo, dv_2=13).shows("changes")
    assert "keep the odds" not in ranks(demo, name_2="Adept").shows("changes")


def test_a_brew_past_its_chemists_new_rank_is_told_of_and_finished(cast):
    ansel = cast.add("Ansel", {"Chemist": 1}, player=cast.other.member)
    nectar = cast.all(Part).get(name="nectar")
    cast.gm.do("grant_herbs", ansel, part=nectar, ounces="1")
    cast.gm.do("brew", ansel, parts=[nectar], doses=1)
    assert "brew" not in ranks(cast, notches_2=4).shows("changes")
    proposed = ranks(cast, notches_1=2)
    assert "Ansel's brew will still be finished, though at Novice" in proposed.shows("changes")
    proposed.confirm()
    assert "still be finished" not in cast.player.log()
    assert "1 dose brewed" in pass_days(cast, 1)
