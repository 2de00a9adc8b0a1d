"""Who may act in a fight: the map, the cards and the actions give one answer."""

import pytest

from characters.models import Weapon
from rulebook.battle import movement
from tests.support.crawling import text
from tests.support.fighting import FIGHTING, Battle, foe
from tests.support.hiring import hire


def armed_hireling(cast, weapon, *skills):
    retainer = hire(cast, *skills)
    thing = cast.named(Weapon, weapon)
    cast.gm.do("acquire", retainer, thing=f"weapon-{thing.pk}", quantity=1, amount="0")
    if cast.character(retainer.name).weapon != thing:
        cast.gm.do("ready", retainer, retainer.items.get(weapon=thing))
    return retainer


def stops(battle, name):
    fight_state = battle.state
    return {
        str(stopper)
        for stopper in movement.options(fight_state, fight_state.fighters[battle[name].pk]).stopped_by.values()
    }


@pytest.mark.parametrize("how", ["disengage", "flee"])
def test_a_spearman_who_got_free_stops_nobody_until_after_his_next_move(cast, how):
    pike = cast.add("Pike", dict.fromkeys(FIGHTING, 3), "Spear", player=cast.player.member, strength=6)
    battle = Battle(cast, [pike], [foe(cast, "Ox"), foe(cast, "Rat")], Pike=(0, 0), Ox=(3, 0), Rat=(-9, 0))
    battle.engage("Pike Ox")
    cast.player.do("leave", battle, battle["Pike"], how=how)
    battle.roll("Pike", 14)
    cast.player.do("move", battle, battle["Pike"], q=-2, r=0)
    battle.advance()
    assert cast.gm.do("move", battle, battle["Ox"], q=-1, r=0) == "Ox moves 4 hexes."
    assert "just got free" in cast.gm.refused("engage", battle, battle["Ox"], foe=battle["Pike"])
    assert 'id="engage"' not in cast.gm.read("fight", battle, fighter=battle["Ox"].pk)
    battle.advance(2)
    assert (battle.state.links(), stops(battle, "Rat")) == ([], set())
    battle.advance()
    assert "Pike stops Rat" in cast.gm.do("move", battle, battle["Rat"], q=-5, r=0)


@pytest.mark.parametrize(("morale_dice", "is_stopped"), [(12, True), (2, False), (None, False)])
def test_only_a_retainer_who_is_willing_stops_a_passer_by(cast, morale_dice, is_stopped):
    retainer = armed_hireling(cast, "Spear", "Sailor")
    battle = Battle(cast, [retainer], [foe(cast, "Ox")], **{retainer.name: (0, 0), "Ox": (5, 0)})
    if morale_dice:
        cast.player.do("check_morale", battle, battle[retainer.name], real_dice=morale_dice)
    battle.advance()
    assert bool(stops(battle, "Ox")) == is_stopped
    assert ("stops Ox" in cast.gm.do("move", battle, battle["Ox"], q=3, r=0)) == is_stopped
    assert bool(battle.state.links()) == is_stopped


def test_a_retainer_who_refuses_and_is_caught_only_defends(cast):
    retainer = armed_hireling(cast, "Sword", "Sailor")
    battle = Battle(cast, [retainer], [foe(cast, "Ox", notches=0)])
    own = battle[retainer.name]
    cast.player.do("check_morale", battle, own, real_dice=2)
    cast.gm.do("engage", battle, battle["Ox"], foe=own)
    assert "(Sword) only defends" in text(cast.player.read("fight", battle))
    assert "wins" in battle.roll("Ox", None, set_dv=0)
    assert battle["Ox"].taken == 0


def test_the_gm_can_send_in_a_retainer_who_refuses(cast):
    retainer = armed_hireling(cast, "Sword", "Sailor")
    battle = Battle(cast, [retainer], [foe(cast, "Ox")], **{retainer.name: (0, 0), "Ox": (2, 0)})
    own = battle[retainer.name]
    cast.player.do("check_morale", battle, own, real_dice=2)
    assert "refuses to fight" in cast.player.refused("engage", battle, own, foe=battle["Ox"])
    assert 'id="engage"' not in cast.player.read("fight", battle, fighter=own.pk)
    assert "fights after all" in cast.gm.do("engage", battle, own, foe=battle["Ox"])
    assert "hits Ox" in battle.roll("Ox", None, set_dv=0)


def test_a_clash_waits_for_a_morale_check(cast):
    retainer = hire(cast, "Sailor")
    battle = Battle(cast, [retainer], [foe(cast, "Ox")])
    cast.gm.do("engage", battle, battle["Ox"], foe=battle[retainer.name])
    roll = cast.url("roll_clash", *battle.clash("Ox"))
    for someone in (cast.gm, cast.player):
        assert "must make a morale check first" in someone.refused("roll_clash", *battle.clash("Ox"))
        page = someone.read("fight", battle)
        assert "must make a morale check first" in page
        assert roll not in page
    cast.player.do("check_morale", battle, battle[retainer.name], real_dice=12)
    assert roll in cast.player.read("fight", battle)
    assert "clashes with Ox" in cast.player.do("roll_clash", *battle.clash("Ox"))


@pytest.mark.parametrize(("route", "values"), [("hurt", {"damage": 4}), ("retire", {})])
def test_the_fallen_and_the_retired_take_no_part(cast, route, values):
    ox = foe(cast, "Ox", "Spear")
    battle = Battle(cast, [cast.mercedes], [ox], Mercedes=(0, 0), Ox=(5, 0))
    assert stops(battle, "Mercedes") == {"Ox"}
    cast.gm.do(route, ox, **values)
    assert stops(battle, "Mercedes") == set()
    assert "Ox" in cast.player.refused("engage", battle, battle["Mercedes"], foe=battle["Ox"])
    assert "Ox" in cast.gm.refused("engage", battle, battle["Ox"], foe=battle["Mercedes"])


def test_whoever_is_felled_from_their_sheet_wakes_free(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")])
    battle.engage("Mercedes Ox")
    cast.gm.do("hurt", cast.mercedes, damage=8)
    cast.gm.do("heal", cast.mercedes, cast.mercedes.injury_list[0])
    assert (cast.mercedes.state, battle.state.links()) == ("up", [])


def test_an_attempt_to_leave_ends_with_the_engagement(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox"), foe(cast, "Rat")])
    battle.engage("Mercedes Ox")
    cast.player.do("leave", battle, battle["Mercedes"], how="flee")
    cast.gm.do("hurt_fighter", battle, battle["Ox"], damage=4)
    battle.engage("Mercedes Rat")
    assert [clash.melee.leaving for clash in battle.state.clashes()] == [None]


@pytest.mark.parametrize(("stops_there", "state"), [("on", "unconscious"), (None, "dead")])
def test_a_felling_blow_in_a_clash_stops_once_and_only_for_a_player_character(cast, stops_there, state):
    if stops_there:
        cast.gm.do("change_setting", "felling_blow_stops", value=stops_there)
    ox, rat = foe(cast, "Ox"), foe(cast, "Rat")
    battle = Battle(cast, [cast.mercedes], [ox, rat])
    assert "dies" in cast.gm.do("hurt_fighter", battle, battle["Rat"], damage=30)
    battle.engage("Mercedes Ox")
    told = battle.roll("Mercedes", 4, set_damage=30)
    assert (cast.mercedes.state, "the felling blow stops there" in told) == (state, bool(stops_there))
    if stops_there:
        cast.gm.do("rouse", cast.mercedes)
        assert "dies" in cast.gm.do("hurt", cast.mercedes, damage=4)
