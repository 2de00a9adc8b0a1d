"""Who may act in a fight: the map, the cards and the actions give one answer."""

import pytest

from characters.models import Weapon
from combat import movement
from tests.crawling import text
from tests.fighting import FIGHTING, Battle, foe
from tests.test_retainers import hire


def armed_hireling(table, weapon, *skills):
    retainer = hire(table, *skills)
    thing = table.named(Weapon, weapon)
    table.gm.do("acquire", retainer, thing=f"weapon-{thing.pk}", quantity=1, amount="0")
    if table.character(retainer.name).weapon != thing:
        table.gm.do("ready", retainer, retainer.items.get(weapon=thing))
    return retainer


def stops(battle, name):
    field = battle.field
    return {str(stopper) for stopper in movement.options(field, field.fighters[battle[name].pk]).stopped_by.values()}


@pytest.mark.parametrize("how", ["disengage", "flee"])
def test_a_spearman_who_got_free_stops_nobody_until_after_his_next_move(table, how):
    pike = table.add("Pike", dict.fromkeys(FIGHTING, 3), "Spear", player=table.player.member, strength=6)
    battle = Battle(table, [pike], [foe(table, "Ox"), foe(table, "Rat")], Pike=(0, 0), Ox=(3, 0), Rat=(-9, 0))
    battle.engage("Pike Ox")
    table.player.do("leave", battle, battle["Pike"], how=how)
    battle.roll("Pike", 14)
    table.player.do("move", battle, battle["Pike"], q=-2, r=0)
    battle.advance()
    assert table.gm.do("move", battle, battle["Ox"], q=-1, r=0) == "Ox moves 4 hexes."
    assert "just got free" in table.gm.refused("engage", battle, battle["Ox"], foe=battle["Pike"])
    assert 'id="engage"' not in table.gm.read("fight", battle, fighter=battle["Ox"].pk)
    battle.advance(2)
    assert (battle.field.links(), stops(battle, "Rat")) == ([], set())
    battle.advance()
    assert "Pike stops Rat" in table.gm.do("move", battle, battle["Rat"], q=-5, r=0)


@pytest.mark.parametrize(("morale_dice", "is_stopped"), [(12, True), (2, False), (None, False)])
def test_only_a_retainer_who_is_willing_stops_a_passer_by(table, morale_dice, is_stopped):
    retainer = armed_hireling(table, "Spear", "Sailor")
    battle = Battle(table, [retainer], [foe(table, "Ox")], **{retainer.name: (0, 0), "Ox": (5, 0)})
    if morale_dice:
        table.player.do("check_morale", battle, battle[retainer.name], real_dice=morale_dice)
    battle.advance()
    assert bool(stops(battle, "Ox")) == is_stopped
    assert ("stops Ox" in table.gm.do("move", battle, battle["Ox"], q=3, r=0)) == is_stopped
    assert bool(battle.field.links()) == is_stopped


def test_a_retainer_who_refuses_and_is_caught_only_defends(table):
    retainer = armed_hireling(table, "Sword", "Sailor")
    battle = Battle(table, [retainer], [foe(table, "Ox", notches=0)])
    own = battle[retainer.name]
    table.player.do("check_morale", battle, own, real_dice=2)
    table.gm.do("engage", battle, battle["Ox"], foe=own)
    assert "(Sword) only defends" in text(table.player.read("fight", battle))
    assert "wins" in battle.roll("Ox", None, set_dv=0)
    assert battle["Ox"].taken == 0


def test_the_gm_can_send_in_a_retainer_who_refuses(table):
    retainer = armed_hireling(table, "Sword", "Sailor")
    battle = Battle(table, [retainer], [foe(table, "Ox")], **{retainer.name: (0, 0), "Ox": (2, 0)})
    own = battle[retainer.name]
    table.player.do("check_morale", battle, own, real_dice=2)
    assert "refuses to fight" in table.player.refused("engage", battle, own, foe=battle["Ox"])
    assert 'id="engage"' not in table.player.read("fight", battle, fighter=own.pk)
    assert "fights after all" in table.gm.do("engage", battle, own, foe=battle["Ox"])
    assert "hits Ox" in battle.roll("Ox", None, set_dv=0)


def test_a_clash_waits_for_a_morale_check(table):
    retainer = hire(table, "Sailor")
    battle = Battle(table, [retainer], [foe(table, "Ox")])
    table.gm.do("engage", battle, battle["Ox"], foe=battle[retainer.name])
    roll = table.url("roll_clash", *battle.clash("Ox"))
    for someone in (table.gm, table.player):
        assert "must make a morale check first" in someone.refused("roll_clash", *battle.clash("Ox"))
        page = someone.read("fight", battle)
        assert "must make a morale check first" in page
        assert roll not in page
    table.player.do("check_morale", battle, battle[retainer.name], real_dice=12)
    assert roll in table.player.read("fight", battle)
    assert "clashes with Ox" in table.player.do("roll_clash", *battle.clash("Ox"))


@pytest.mark.parametrize(("route", "values"), [("hurt", {"damage": 4}), ("retire", {})])
def test_the_fallen_and_the_retired_take_no_part(table, route, values):
    ox = foe(table, "Ox", "Spear")
    battle = Battle(table, [table.mercedes], [ox], Mercedes=(0, 0), Ox=(5, 0))
    assert stops(battle, "Mercedes") == {"Ox"}
    table.gm.do(route, ox, **values)
    assert stops(battle, "Mercedes") == set()
    assert "Ox" in table.player.refused("engage", battle, battle["Mercedes"], foe=battle["Ox"])
    assert "Ox" in table.gm.refused("engage", battle, battle["Ox"], foe=battle["Mercedes"])


def test_whoever_is_felled_from_their_sheet_wakes_free(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox")])
    battle.engage("Mercedes Ox")
    table.gm.do("hurt", table.mercedes, damage=8)
    table.gm.do("heal", table.mercedes, table.mercedes.injury_list[0])
    assert (table.mercedes.state, battle.field.links()) == ("up", [])


def test_an_attempt_to_leave_ends_with_the_engagement(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox"), foe(table, "Rat")])
    battle.engage("Mercedes Ox")
    table.player.do("leave", battle, battle["Mercedes"], how="flee")
    table.gm.do("hurt_fighter", battle, battle["Ox"], damage=4)
    battle.engage("Mercedes Rat")
    assert [clash.melee.leaving for clash in battle.field.clashes()] == [None]


@pytest.mark.parametrize(("stops_there", "state"), [("on", "unconscious"), (None, "dead")])
def test_a_felling_blow_in_a_clash_stops_once_and_only_for_a_player_character(table, stops_there, state):
    if stops_there:
        table.gm.do("change_setting", "felling_blow_stops", value=stops_there)
    ox, rat = foe(table, "Ox"), foe(table, "Rat")
    battle = Battle(table, [table.mercedes], [ox, rat])
    assert "dies" in table.gm.do("hurt_fighter", battle, battle["Rat"], damage=30)
    battle.engage("Mercedes Ox")
    told = battle.roll("Mercedes", 4, set_damage=30)
    assert (table.mercedes.state, "the felling blow stops there" in told) == (state, bool(stops_there))
    if stops_there:
        table.gm.do("rouse", table.mercedes)
        assert "dies" in table.gm.do("hurt", table.mercedes, damage=4)
