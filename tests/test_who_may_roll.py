"""The unconscious and the dead do not roll, unless the GM rolls for them."""

import pytest

from characters.models import Call
from tests.crawling import route_of, visit

FALLEN = pytest.mark.parametrize(("damage", "state"), [(8, "unconscious"), (12, "dead")])


def sailing(table, **values):
    return {"who": [table.mercedes], "skill": table.skill("Sailor"), "rank": "Novice", **values}


@FALLEN
def test_the_fallen_neither_roll_nor_are_asked_to(table, damage, state):
    table.gm.do("hurt", table.mercedes, damage=damage)
    assert f"Mercedes is {state}" in table.player.refused("roll", table.mercedes, table.skill("Sailor"))
    assert '<button class="dice">' in table.gm.read("sheet", table.mercedes)
    assert '<button class="dice">' not in table.player.read("sheet", table.mercedes)
    assert f"Mercedes is {state}" in table.gm.refused("test", **sailing(table, how="call"))
    assert visit(table.gm, table.url("test_panel")).form("test").values["who"] == [str(table.jane.pk)]


@FALLEN
def test_the_gm_rolls_for_the_fallen(table, damage, state):
    table.gm.do("hurt", table.mercedes, damage=damage)
    assert table.mercedes.state == state
    assert "Mercedes tests Sailor: 7" in table.gm.do("test", **sailing(table, how="open", real_dice=3))
    assert "Mercedes rolls Sailor: 7" in table.gm.do("roll", table.mercedes, table.skill("Sailor"), real_dice=3)


def test_a_called_test_waits_until_the_unconscious_are_roused(table):
    table.gm.do("test", **sailing(table, how="call"))
    call = table.all(Call).get()
    table.gm.do("hurt", table.mercedes, damage=8)
    assert "answer" not in [route_of(form.url) for form in visit(table.player, table.url("table")).forms]
    assert "Mercedes is unconscious" in table.player.refused("answer", table.mercedes, call)
    table.gm.do("rouse", table.mercedes)
    assert "Mercedes tests Sailor" in table.player.do("answer", table.mercedes, call)
