"""A line of the log keeps its roll, and the components draw it."""

from fractions import Fraction

import pytest
from django.template import engines
from django.utils.html import strip_tags

from campaigns.log.shown_rolls import ShownRoll
from campaigns.models import Line
from rulebook.dice import Pool, Throw
from rulebook.ranks import Rank
from rulebook.skill_tests import circumstances, difficulty

SWORD = "Combatant (Strength)"


def drawn(macro, *arguments):
    return str(getattr(engines["jinja2"].env.get_template("components/rolls.html").module, macro)(*arguments))


def words(macro, *arguments):
    return " ".join(strip_tags(drawn(macro, *arguments)).split())


def latest(cast, kind):
    return cast.all(Line).filter(kind=kind).latest("pk")


def make_test(cast, **values):
    cast.gm.do("test", who=[cast.mercedes], skill=cast.skill(SWORD), rank="Professional", how="open", **values)


def test_a_test_keeps_its_dice(cast):
    make_test(cast)
    line = latest(cast, "roll")
    roll = line.roll
    assert (roll.who, roll.what, roll.sides, roll.against) == ("Mercedes", SWORD, (6, 4, 4), 12)
    assert roll.total == sum(roll.faces) + 4
    assert roll.won is (roll.total >= 12)
    assert drawn("result_card", line).count('<svg class="die"') == 3
    assert f"+4 = {roll.total} against 12" in words("roll_in_a_line", roll)


def test_real_dice_have_no_faces_and_a_critical_can_fail(cast):
    make_test(cast, real_dice=3)
    line = latest(cast, "roll")
    assert words("roll_in_a_line", line.roll) == "Real dice 3 +4 = 7 against 12 Critical failure"
    assert "7 against 12 3 on real dice, and Strength 4" in words("result_card", line)
    assert "is-critical" in drawn("result_card", line)


def test_a_flash_of_insight_keeps_what_it_cost(cast):
    make_test(cast, real_dice=14)
    card = words("insight_card", latest(cast, "insight"))
    assert "2 more to reach Expert. 4 tallies spent 3 notches become 4" in card
    assert latest(cast, "tally").roll is None


@pytest.mark.parametrize(
    ("dice", "total", "faces", "told"),
    [
        ("2d6+1", 8, (3, 4), "3 + 4, and +1"),
        ("4d6kh3", 12, (1, 3, 4, 5), "12 from the dice"),
        ("d20", 7, (), "7 on real dice"),
    ],
)
def test_a_sum_is_only_spelled_out_when_the_faces_add_up(dice, total, faces, told):
    assert ShownRoll.of_throw("Jane", dice, Throw(Pool.parse(dice), total, faces)).sum_in_words == told


def test_fifty_dice_do_not_fill_the_screen():
    roll = ShownRoll.of_throw("Jane", "50d6", Pool.parse("50d6").throw(lambda sides: 2))
    assert words("dice_faces", roll) == "and 42 more"


def test_chips_say_whom_each_term_helps_and_mark_a_ruling():
    chips = words("modifier_chips", difficulty(Rank.SAGE, circumstances(1, -2)))
    assert chips.replace("−", "-") == "22 Sage task +4 harder a major hindrance ⚖ -2 easier 2 minor advantages"


def test_the_odds_bar_is_as_long_as_the_chance():
    assert 'width="25%"' in drawn("odds_bar", Fraction(1, 4), "needs 13")
    assert words("odds_bar", Fraction(1, 4), "needs 13") == "25% needs 13"
