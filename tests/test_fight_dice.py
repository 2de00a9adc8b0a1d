"""Real dice and the GM's own figures are used as the screen says."""

import re

import pytest

from combat.models import Fight, Shot
from tests.crawling import text
from tests.fighting import FIGHTING, Battle, foe, griffon


@pytest.fixture
def pairs(table):
    battle = Battle(table, [table.mercedes, table.jane], [foe(table, "Ox"), foe(table, "Rat")])
    battle.engage("Mercedes Ox", "Rat Jane")
    return battle


def box(battle, name, field="real_dice"):
    return f"clash-{battle.clash(name)[2].pk}-{field}"


def test_resolve_all_uses_the_dice_on_each_card(table, pairs):
    told = table.gm.do("resolve_all", pairs, 1, **{box(pairs, "Mercedes"): 11, box(pairs, "Jane"): 5})
    assert "Mercedes clashes with Ox: 15 against 12" in told
    assert "Jane clashes with Rat: 10 against 12" in told


def test_resolve_all_refuses_dice_that_it_cannot_use(table, pairs):
    assert "3 to 14, not 15" in table.gm.refused("resolve_all", pairs, 1, **{box(pairs, "Jane"): 15})
    assert table.gm.refused("resolve_all", pairs, 1, **{box(pairs, "Jane"): "x"})
    typed = {box(pairs, "Mercedes"): 11}
    pairs.roll("Mercedes", 10)
    assert "settled meanwhile" in table.gm.refused("resolve_all", pairs, 1, **typed)


def test_resolve_all_uses_the_dice_of_a_defence_and_of_both_sides(table):
    ally = foe(table, "Ally")
    battle = Battle(table, [table.mercedes, ally], [foe(table, "Ox"), foe(table, "Archer", "Bow")])
    battle.engage("Ally Ox")
    table.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"].pk)
    typed = {f"shot-{Shot.objects.get().pk}-real_dice": 10, box(battle, "Ox"): 5, box(battle, "Ox", "rival_dice"): 5}
    told = table.gm.do("resolve_all", battle, 1, **typed)
    assert "Mercedes defends against Archer's shot: 14 against 12" in told
    total = 5 + ally.strength
    assert f"{total} against {total}" in told


@pytest.mark.parametrize(("spot", "dv"), [("0-0", 20), ("1-0", 10)])
def test_a_called_shot_adds_to_the_gms_own_dv(table, spot, dv):
    battle = Battle(table, [table.mercedes], [griffon(table)])
    battle.engage("Mercedes Griffon")
    table.gm.do("set_closed", battle, battle["Mercedes"], foe=battle["Griffon"], closed="on")
    table.gm.do("roll_clash", *battle.clash("Mercedes"), set_dv=10, keep="on")
    aim = f"{battle['Griffon'].pk}-{spot}"
    assert f"against {dv} " in text(table.player.read("aim_panel", battle, at=aim))
    assert f"against {dv} " in table.player.do("roll_clash", *battle.clash("Mercedes"), aim=aim, real_dice=9)


def test_a_called_shot_from_a_bow_adds_to_the_gms_own_dv(table):
    battle = Battle(table, [table.jane], [griffon(table)])
    told = table.gm.do("shoot", battle, battle["Jane"], aim=f"{battle['Griffon'].pk}-0-0", set_dv=10, real_dice=9)
    assert "14 against 20 " in told


def new_fight(table, **values):
    values = {"party": [table.mercedes], "goon": "Pirate", "count": 2, "rank": "Novice", "kind_count": 1, **values}
    return table.gm.do("create_fight", **values), table.all(Fight).get()


@pytest.mark.parametrize(("style", "engagements"), [("clash", 2), ("mind", 0)])
def test_a_clash_prepared_in_secret_starts_engaged(table, style, engagements):
    _, fight = new_fight(table, style=style, prepare="on", first="foes")
    assert '<option value="foes" selected' in table.gm.read("fight", fight)
    table.gm.do("start_fight", fight, first="foes")
    found = [(engagement.attacker.side, engagement.distance) for engagement in fight.engagements.all()]
    assert found == [("foes", 1)] * engagements


@pytest.mark.parametrize(("party", "foes", "first"), [(5, 2, "party"), (2, 5, "foes"), (6, None, "party")])
def test_initiative_takes_real_dice(table, party, foes, first):
    _, fight = new_fight(table, style="map", party_die=party, foes_die=foes)
    assert fight.first == first
    assert "1d6 (real dice)" in table.player.read("fight", fight)


def test_initiative_refuses_dice_that_settle_nothing(table):
    _, fight = new_fight(table, style="map", prepare="on")
    assert "a tie" in table.gm.refused("start_fight", fight, party_die=3, foes_die=3)
    assert "not both" in table.gm.refused("start_fight", fight, party_die=3, foes_die=4, first="party")
    assert "6" in table.gm.refused("start_fight", fight, party_die=7)
    assert "the foes first" in table.gm.do("start_fight", fight, party_die=3, foes_die=4)


def test_the_box_says_whose_dice_when_an_npc_shoots(table):
    battle = Battle(table, [table.mercedes, table.jane], [foe(table, "Archer", "Bow")])
    assert "The defender&#x27;s real dice" in table.gm.read("shoot_panel", battle, battle["Archer"])
    assert "Jane&#x27;s real dice" in table.other.read("shoot_panel", battle, battle["Jane"])
    told = table.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"].pk, real_dice=10)
    assert "Mercedes defends against Archer's shot: 14 against" in told


def test_the_card_of_a_shot_and_the_panel_of_a_clash_say_whose_dice(table):
    battle = Battle(table, [table.mercedes, foe(table, "Ally")], [foe(table, "Ox"), foe(table, "Archer", "Bow")])
    battle.engage("Ally Ox")
    table.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"])
    assert 'placeholder="Mercedes\'s dice"' in table.gm.read("fight", battle)
    panel = table.gm.read("clash_panel", *battle.clash("Ox"))
    assert re.findall(r"(\w+)&#x27;s real dice", panel) == ["Ally", "Ox"]


def test_a_player_cannot_type_another_players_defence(table):
    rival = table.add("Rival", dict.fromkeys(FIGHTING, 3), "Sword", player=table.player.member)
    battle = Battle(table, [table.jane], [rival])
    assert "Rival rolls to defend" in table.other.refused(
        "shoot", battle, battle["Jane"], aim=battle["Rival"], real_dice=3
    )
