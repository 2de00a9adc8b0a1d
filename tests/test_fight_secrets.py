"""Nothing tells the players of a prepared fight, or of a fighter who is out of sight."""

import re

import pytest

from campaigns.action import acting
from characters.models import CreatureKind
from herblore.models import Dose
from tests.fighting import Battle, foe
from tests.passing import pass_days


def sit_a_test(table, character):
    return table.gm.do("test", who=[character], skill=table.skill("Footpad"), rank="Novice", how="open")


def be_poisoned(table, character):
    with acting(table.gm.member):
        table.all(Dose).create(
            campaign=table.campaign, drinker=character, acts_on=1, name="Nightcap", effect="poison", herbs=1
        )
    return pass_days(table, 1)


def retire(table, character):
    return table.gm.do("retire", character)


@pytest.mark.parametrize("event", [sit_a_test, be_poisoned, retire])
@pytest.mark.parametrize(
    ("how", "is_told"), [({"hidden": "on"}, False), ({"arrives": 2}, False), ({"exposed": 1}, True)]
)
def test_what_befalls_a_known_npc_is_told_only_while_it_is_in_sight(table, event, how, is_told):
    ox = foe(table, "Ox")
    battle = Battle(table, [table.mercedes], [ox])
    table.gm.do("rule_fighter", battle, battle["Ox"], **how)
    heard = table.player.log()
    assert "Ox" in event(table, ox)
    assert ("Ox" in table.player.log().removeprefix(heard)) == is_told


def test_retiring_the_foes_does_not_give_away_a_known_npc_who_lurked(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox"), foe(table, "Rat")])
    table.gm.do("rule_fighter", battle, battle["Ox"], hidden="on")
    table.gm.do("end_fight", battle)
    heard = table.player.log()
    assert "Ox stays in play" in table.gm.do("discard_fight", battle, with_foes="on")
    assert table.player.log().removeprefix(heard) == " Rat retires."
    assert [table.character(name).status for name in ("Ox", "Rat")] == ["active", "retired"]


def reinforce(table, battle, **values):
    table.gm.do("reinforce", battle, side="foes", arrives=1, count=1, kind_count=1, rank="Novice", **values)
    return battle.fight.fighters.last()


def test_someone_unseen_leaves_no_gap_in_the_line_and_no_letter_on_a_twin(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox")], Mercedes=(0, 0))
    kind = table.named(CreatureKind, "Griffon")
    lurker = reinforce(table, battle, kind=kind, hidden="on")
    seen = reinforce(table, battle, kind=kind)
    assert (seen.hex, seen.character.public_name) == (lurker.hex, "Griffon")
    table.gm.do("rule_fighter", battle, lurker, hidden="false")
    assert re.search(r"Griffon [A-Z] appears\.$", table.player.log())


@pytest.mark.parametrize("how", [{"hidden": "on"}, {"arrives": 3}])
def test_the_tv_shows_nothing_of_someone_out_of_sight(table, how):
    lurker = foe(table, "Varro", hidden=True, alias="Lurker")
    battle = Battle(table, [table.mercedes], [foe(table, "Ox"), lurker], Mercedes=(0, 0))
    assert "Lurker" in table.tv.read("tv")
    table.gm.do("rule_fighter", battle, battle["Varro"], **how)
    table.gm.do("move", battle, battle["Varro"], q=0, r=3)
    table.gm.do("hurt_fighter", battle, battle["Varro"], damage=1)
    for someone in (table.tv, table.gm):
        assert "Lurker" not in someone.read("tv")
