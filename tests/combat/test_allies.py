"""Players know an NPC on their side by name, and learn nothing else."""

import pytest

from combat.models import Fight
from tests.support.fighting import Battle, foe

NOBODY_NEW = {"count": 1, "kind_count": 1, "rank": "Novice"}


@pytest.fixture
def varro(cast):
    return foe(cast, "Varro", hidden=True, alias="Masked man", calling="Spymaster")


@pytest.fixture
def battle(cast):
    return Battle(cast, [cast.mercedes], [foe(cast, "Ox")])


def all_that_is_heard(cast, fight):
    return cast.player.read("fight", fight) + cast.player.log()


def test_an_ally_joins_by_name_and_stays_hidden_otherwise(cast, battle, varro):
    cast.gm.do("reinforce", battle, npcs=[varro], side="party", arrives=1, **NOBODY_NEW)
    heard = all_that_is_heard(cast, battle)
    assert "Joining the fight: Varro." in heard
    assert "Masked man" not in heard
    assert "Varro" not in cast.player.read("people")

    cast.gm.undo()
    assert "Varro" not in all_that_is_heard(cast, battle)
    assert cast.character("Varro").alias == "Masked man"


def test_a_foe_who_changes_sides_is_named(cast, varro):
    battle = Battle(cast, [cast.mercedes], [varro])
    assert "Varro" not in all_that_is_heard(cast, battle)
    cast.gm.do("rule_fighter", battle, battle["Varro"], side="party")
    assert "Masked man is now known as Varro." in cast.player.log()


@pytest.mark.parametrize("how", [{"hidden": "on", "arrives": 1}, {"arrives": 2}])
def test_an_ally_is_named_only_on_coming_into_sight(cast, battle, varro, how):
    cast.gm.do("reinforce", battle, npcs=[varro], side="party", **how, **NOBODY_NEW)
    assert cast.character("Varro").public_name == "Masked man"
    cast.gm.do("rule_fighter", battle, battle["Varro"], hidden="false", arrives=1)
    assert "Varro appears." in cast.player.log()


def test_a_prepared_fight_names_its_allies_as_it_starts(cast, varro):
    cast.gm.do("create_fight", party=[cast.jane], style="mind", prepare="on", **NOBODY_NEW)
    fight = cast.all(Fight).get()
    cast.gm.do("reinforce", fight, npcs=[varro], side="party", arrives=1, **NOBODY_NEW)
    assert cast.character("Varro").public_name == "Masked man"
    cast.gm.do("start_fight", fight)
    assert "Varro" in cast.player.read("fight", fight)


def test_a_spy_keeps_an_alias_until_the_gm_drops_it(cast, battle, varro):
    cast.gm.do("reinforce", battle, npcs=[varro], side="party", arrives=1, keeps_alias="on", **NOBODY_NEW)
    cast.gm.do("rule_fighter", battle, battle["Varro"], side="foes", keeps_alias="false")
    cast.gm.do("rule_fighter", battle, battle["Varro"], side="party", keeps_alias="on")
    assert "Varro" not in all_that_is_heard(cast, battle)
    assert "alias" not in cast.player.log()

    cast.gm.do("rule_fighter", battle, battle["Varro"], keeps_alias="false")
    assert "Masked man is now known as Varro." in cast.player.log()
