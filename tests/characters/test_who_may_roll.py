"""The unconscious and the dead do not roll, unless the GM rolls for them."""

import pytest

from characters.models import Call
from tests.support.crawling import route_of, visit

FALLEN = pytest.mark.parametrize(("damage", "state"), [(8, "unconscious"), (12, "dead")])


def sailing(cast, **values):
    return {"who": [cast.mercedes], "skill": cast.skill("Sailor"), "rank": "Novice", **values}


@FALLEN
def test_the_fallen_neither_roll_nor_are_asked_to(cast, damage, state):
    cast.gm.do("hurt", cast.mercedes, damage=damage)
    assert f"Mercedes is {state}" in cast.player.refused("roll", cast.mercedes, cast.skill("Sailor"))
    assert '<button class="soft">' in cast.gm.read("sheet", cast.mercedes)
    assert '<button class="soft">' not in cast.player.read("sheet", cast.mercedes)
    assert f"Mercedes is {state}" in cast.gm.refused("test", **sailing(cast, how="call"))
    assert visit(cast.gm, cast.url("test_panel")).form("test").values["who"] == [str(cast.jane.pk)]


@FALLEN
def test_the_gm_rolls_for_the_fallen(cast, damage, state):
    cast.gm.do("hurt", cast.mercedes, damage=damage)
    assert cast.mercedes.state == state
    assert "Mercedes tests Sailor: 7" in cast.gm.do("test", **sailing(cast, how="open", real_dice=3))
    assert "Mercedes rolls Sailor: 7" in cast.gm.do("roll", cast.mercedes, cast.skill("Sailor"), real_dice=3)


def test_a_called_test_waits_until_the_unconscious_are_roused(cast):
    cast.gm.do("test", **sailing(cast, how="call"))
    call = cast.all(Call).get()
    cast.gm.do("hurt", cast.mercedes, damage=8)
    assert "answer" not in [route_of(form.url) for form in visit(cast.player, cast.url("dashboard")).forms]
    assert "Mercedes is unconscious" in cast.player.refused("answer", cast.mercedes, call)
    cast.gm.do("rouse", cast.mercedes)
    assert "Mercedes tests Sailor" in cast.player.do("answer", cast.mercedes, call)
