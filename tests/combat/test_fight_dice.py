"""Real dice and the GM's own figures are used as the screen says."""

import re

import pytest

from combat.models import Fight, Shot
from tests.support.crawling import text
from tests.support.fighting import FIGHTING, Battle, foe, griffon


@pytest.fixture
def pairs(cast):
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Ox"), foe(cast, "Rat")])
    battle.engage("Mercedes Ox", "Rat Jane")
    return battle


def box(battle, name, field="real_dice"):
    return f"clash-{battle.clash(name)[2].pk}-{field}"


def test_resolve_all_uses_the_dice_on_each_card(cast, pairs):
    told = cast.gm.do("resolve_all", pairs, 1, **{box(pairs, "Mercedes"): 11, box(pairs, "Jane"): 5})
    assert "Mercedes clashes with Ox: 15 against 12" in told
    assert "Jane clashes with Rat: 10 against 12" in told


def test_resolve_all_refuses_dice_that_it_cannot_use(cast, pairs):
    assert "3 to 14, not 15" in cast.gm.refused("resolve_all", pairs, 1, **{box(pairs, "Jane"): 15})
    assert cast.gm.refused("resolve_all", pairs, 1, **{box(pairs, "Jane"): "x"})
    typed = {box(pairs, "Mercedes"): 11}
    pairs.roll("Mercedes", 10)
    assert "settled meanwhile" in cast.gm.refused("resolve_all", pairs, 1, **typed)


def test_resolve_all_uses_the_dice_of_a_defence_and_of_both_sides(cast):
    ally = foe(cast, "Ally")
    battle = Battle(cast, [cast.mercedes, ally], [foe(cast, "Ox"), foe(cast, "Archer", "Bow")])
    battle.engage("Ally Ox")
    cast.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"].pk)
    typed = {f"shot-{Shot.objects.get().pk}-real_dice": 10, box(battle, "Ox"): 5, box(battle, "Ox", "rival_dice"): 5}
    told = cast.gm.do("resolve_all", battle, 1, **typed)
    assert "Mercedes defends against Archer's shot: 14 against 12" in told
    total = 5 + ally.strength
    assert f"{total} against {total}" in told


@pytest.mark.parametrize(("spot", "dv"), [("0-0", 20), ("1-0", 10)])
def test_a_called_shot_adds_to_the_gms_own_dv(cast, spot, dv):
    battle = Battle(cast, [cast.mercedes], [griffon(cast)])
    battle.engage("Mercedes Griffon")
    cast.gm.do("set_closed", battle, battle["Mercedes"], foe=battle["Griffon"], closed="on")
    cast.gm.do("roll_clash", *battle.clash("Mercedes"), set_dv=10, keep="on")
    aim = f"{battle['Griffon'].pk}-{spot}"
    assert f"needs {dv} " in text(cast.player.read("aim_panel", battle, at=aim))
    assert f"against {dv} " in cast.player.do("roll_clash", *battle.clash("Mercedes"), aim=aim, real_dice=9)


def test_a_called_shot_from_a_bow_adds_to_the_gms_own_dv(cast):
    battle = Battle(cast, [cast.jane], [griffon(cast)])
    told = cast.gm.do("shoot", battle, battle["Jane"], aim=f"{battle['Griffon'].pk}-0-0", set_dv=10, real_dice=9)
    assert "14 against 20 " in told


def new_fight(cast, **values):
    values = {"party": [cast.mercedes], "goon": "Pirate", "count": 2, "rank": "Novice", "kind_count": 1, **values}
    return cast.gm.do("create_fight", **values), cast.all(Fight).get()


@pytest.mark.parametrize(("style", "engagements"), [("clash", 2), ("mind", 0)])
def test_a_clash_prepared_in_secret_starts_engaged(cast, style, engagements):
    _, fight = new_fight(cast, style=style, prepare="on", first="foes")
    assert '<option value="foes" selected' in cast.gm.read("fight", fight)
    cast.gm.do("start_fight", fight, first="foes")
    found = [(engagement.attacker.side, engagement.distance) for engagement in fight.engagements.all()]
    assert found == [("foes", 1)] * engagements


@pytest.mark.parametrize(("party", "foes", "first"), [(5, 2, "party"), (2, 5, "foes"), (6, None, "party")])
def test_initiative_takes_real_dice(cast, party, foes, first):
    _, fight = new_fight(cast, style="map", party_die=party, foes_die=foes)
    assert fight.first == first
    assert "1d6 (real dice)" in cast.player.read("fight", fight)


def test_initiative_refuses_dice_that_settle_nothing(cast):
    _, fight = new_fight(cast, style="map", prepare="on")
    assert "a tie" in cast.gm.refused("start_fight", fight, party_die=3, foes_die=3)
    assert "not both" in cast.gm.refused("start_fight", fight, party_die=3, foes_die=4, first="party")
    assert "6" in cast.gm.refused("start_fight", fight, party_die=7)
    assert "the foes first" in cast.gm.do("start_fight", fight, party_die=3, foes_die=4)


def test_the_box_says_whose_dice_when_an_npc_shoots(cast):
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Archer", "Bow")])
    assert "The defender&#39;s real dice" in cast.gm.read("shoot_panel", battle, battle["Archer"])
    assert "Jane&#39;s real dice" in cast.other.read("shoot_panel", battle, battle["Jane"])
    told = cast.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"].pk, real_dice=10)
    assert "Mercedes defends against Archer's shot: 14 against" in told


def test_the_card_of_a_shot_and_the_panel_of_a_clash_say_whose_dice(cast):
    battle = Battle(cast, [cast.mercedes, foe(cast, "Ally")], [foe(cast, "Ox"), foe(cast, "Archer", "Bow")])
    battle.engage("Ally Ox")
    cast.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"])
    assert 'placeholder="Mercedes&#39;s dice"' in cast.gm.read("fight", battle)
    panel = cast.gm.read("clash_panel", *battle.clash("Ox"))
    assert re.findall(r"(\w+)&#39;s real dice", panel) == ["Ally", "Ox"]


def test_a_player_cannot_type_another_players_defence(cast):
    rival = cast.add("Rival", dict.fromkeys(FIGHTING, 3), "Sword", player=cast.player.member)
    battle = Battle(cast, [cast.jane], [rival])
    assert "Rival rolls to defend" in cast.other.refused(
        "shoot", battle, battle["Jane"], aim=battle["Rival"], real_dice=3
    )
