"""What a test is for, in words and in steps of a thread's track."""

import pytest

from campaigns.log.action import acting
from characters.models import Call, HeldTally
from threads.models import Thread

SLIP = "To slip past the watch"
PASSES, FAILS, CRITICAL = 9, 4, 14


def footpad(cast, **values):
    return {"who": [cast.jane], "skill": cast.skill("Footpad"), "rank": "Professional", "how": "open", **values}


def change(cast, thread, **values):
    with acting(cast.gm.member):
        cast.all(Thread).filter(pk=thread.pk).update(**values)


def filled(cast):
    return cast.all(Thread).get().filled


@pytest.fixture
def chase(cast):
    with acting(cast.gm.member):
        return Thread.objects.create(
            campaign=cast.campaign, name="Rooftop chase", secret=False, opened_on=0, steps=6, filled=2
        )


def test_a_purpose_follows_a_called_test_everywhere(cast):
    tv = cast.tv
    assert "against 12 to slip past the watch" in cast.gm.do("test", **footpad(cast, how="call", purpose=SLIP))
    assert SLIP in cast.gm.read("dashboard")
    assert SLIP in cast.other.read("gear")
    told = cast.other.do("answer", cast.jane, cast.all(Call).get(), real_dice=PASSES)
    assert told == "Jane tests Footpad to slip past the watch: 14 against 12, success."
    assert SLIP in cast.other.read("dashboard")
    assert SLIP in tv.read("tv")


def test_a_player_says_what_their_own_roll_is_for(cast):
    told = cast.other.do("roll", cast.jane, cast.skill("Footpad"), purpose="The <b>locked</b> door", real_dice=CRITICAL)
    assert told.startswith("Jane rolls Footpad for “The <b>locked</b> door”: 19")
    assert "<b>locked" not in cast.gm.read("dashboard") + cast.other.read("dashboard")


def test_a_purpose_is_a_short_plain_line(cast):
    assert "at most 80" in cast.gm.refused("test", **footpad(cast, purpose="x" * 81))
    assert "plain text" in cast.gm.refused("test", **footpad(cast, purpose="To find %%the spy%%"))


def test_a_secret_tests_purpose_stays_secret_when_its_tally_is_revealed(cast):
    cast.gm.do("test", **footpad(cast, how="secret", purpose=SLIP, real_dice=CRITICAL))
    assert f"stays secret: “{SLIP}”" in cast.gm.read("dashboard")
    cast.gm.do("grant_tally", cast.jane, cast.all(HeldTally).get())
    assert "Revealed: Jane tests Footpad: 19" in cast.other.log()
    assert "slip" not in cast.other.log() + cast.other.read("dashboard")


@pytest.mark.parametrize(("dice", "after"), [(PASSES, 4), (FAILS, 1)])
def test_a_tied_test_moves_the_track_and_one_undo_takes_back_both(cast, chase, dice, after):
    cast.gm.do("test", **footpad(cast, thread=chase, on_success=2, on_failure=-1, real_dice=dice))
    assert filled(cast) == after
    cast.gm.undo()
    assert filled(cast) == 2


def test_testing_everyone_makes_one_move(cast, chase):
    told = cast.gm.do("test", **footpad(cast, who=[cast.jane, cast.mercedes], thread=chase, set_dv=0))
    assert filled(cast) == 4
    assert told.count("Rooftop chase") == 1


def test_an_answer_moves_a_secret_track_and_tells_no_player(cast, chase):
    change(cast, chase, secret=True)
    cast.gm.do("test", **footpad(cast, how="call", thread=chase))
    assert "It moves “Rooftop chase”" in cast.gm.read("dashboard")
    waiting = cast.other.read("dashboard")
    cast.other.do("answer", cast.jane, cast.all(Call).get(), real_dice=PASSES)
    assert filled(cast) == 3
    assert "Rooftop" not in waiting + cast.other.read("dashboard") + cast.other.log()


def test_a_secret_test_moves_a_public_track_as_a_hand_would(cast, chase):
    before = cast.other.log()
    cast.gm.do("test", **footpad(cast, how="secret", purpose=SLIP, thread=chase, real_dice=PASSES))
    assert cast.other.log().removeprefix(before).strip() == "“Rooftop chase” advances to 3 of 6."


def test_a_thread_that_was_closed_meanwhile_is_left_alone(cast, chase):
    cast.gm.do("test", **footpad(cast, how="call", thread=chase))
    change(cast, chase, status=Thread.Status.RESOLVED)
    told = cast.other.do("answer", cast.jane, cast.all(Call).get(), real_dice=PASSES)
    assert told.endswith("success.")
    assert filled(cast) == 2
    assert "the test does not move it" in cast.gm.log()
    assert "That thread is closed" in cast.gm.refused("test", **footpad(cast, thread=chase))


def test_a_call_outlives_its_thread(cast, chase):
    cast.gm.do("test", **footpad(cast, how="call", thread=chase))
    with acting(cast.gm.member):
        chase.delete()
    assert cast.other.do("answer", cast.jane, cast.all(Call).get(), real_dice=PASSES).endswith("success.")


def test_the_dock_keeps_its_purpose_and_tie_in_the_address(cast, chase):
    dock = cast.gm.read("dashboard", who=cast.jane.pk, skill=cast.skill("Footpad").pk, purpose=SLIP, thread=chase.pk)
    assert f'value="{SLIP}"' in dock
    assert "Rooftop chase: 2 of 6" in dock
