"""Whatever is typed for real dice, a refusal names what those dice can show."""

import pytest

from campaigns.forms import DiceForm
from campaigns.log.action import acting
from rulebook.errors import RuleError


@pytest.mark.parametrize("typed", ["x", "3.5", "4 5", "100000", "-100000", "9" * 5000, "13"], ids=lambda text: text[:9])
def test_a_refusal_names_the_range_of_the_dice(cast, typed):
    assert "2d6 can show 2 to 12" in cast.player.refused("roll_dice", dice="2d6", real_dice=typed)


def test_a_refusal_quotes_what_was_typed(cast):
    test = {"who": [cast.mercedes], "skill": cast.skill("Athlete"), "rank": "Novice", "how": "open"}
    assert cast.gm.refused("test", real_dice="x", **test).endswith("not “x”.")


def test_unreadable_dice_are_refused_even_where_none_are_thrown(cast):
    version = cast.version
    with pytest.raises(RuleError, match="as a whole number"), acting(cast.gm.member) as action:
        DiceForm(action, {"dice": "2d6", "real_dice": "x"}).is_valid()
    assert cast.version == version


def test_real_dice_are_the_dice_that_are_kept(cast):
    assert cast.player.do("roll_dice", dice="4d6kh3+1", real_dice=18) == "Mercedes rolls 4d6kh3+1: 19."
