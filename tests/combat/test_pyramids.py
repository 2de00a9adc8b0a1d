"""Creatures with a pyramid of injuries, and called shots at them."""

from tests.support.building import edited
from tests.support.crawling import crawl, steady
from tests.support.fighting import Battle, griffon


def test_nothing_that_a_player_receives_tells_an_injurys_capacity_or_damage(cast):
    battle = Battle(cast, [cast.mercedes, cast.jane], [griffon(cast)])
    battle.engage("Mercedes Griffon")
    before = [steady(page.html) for page in crawl(cast.player, cast.url("dashboard"))]
    assert any("Needs 22" in page for page in before)
    beast = cast.character("Griffon")
    cast.gm.do("save_character", beast, **edited(cast, beast, set_health=37))
    cast.gm.do("hurt", cast.character("Griffon"), damage=9)
    assert [steady(page.html) for page in crawl(cast.player, cast.url("dashboard"))] == before


def test_a_maneuver_the_top_injury_and_the_injury_that_kills(cast):
    battle = Battle(cast, [cast.mercedes], [griffon(cast)])
    battle.engage("Mercedes Griffon")
    cast.gm.do("rule_fighter", battle, battle["Mercedes"], maneuver=9)
    top = f"{battle['Griffon'].pk}-0-0"
    told = battle.roll("Mercedes", 9, aim=top, set_damage=25)
    assert "13 against 12" in told
    assert "to the head and an injury (Head), and falls unconscious" in told
    cast.gm.do("hurt", cast.character("Griffon"), damage=9)
    assert cast.character("Griffon").state == "unconscious"
    assert "dies" in cast.gm.do("hurt", cast.character("Griffon"), damage=1)


def test_several_heads_must_all_go(cast):
    beast = griffon(cast)
    assert "longer than the row above" in cast.gm.refused("reshape", beast, shape="3, 3")
    cast.gm.do("reshape", beast, shape="2, 3")
    battle, states = Battle(cast, [cast.jane], [beast]), []
    for head in range(2):
        cast.gm.do("shoot", battle, battle["Jane"], aim=f"{battle['Griffon'].pk}-0-{head}", set_dv=0, set_damage=10)
        states.append(cast.character("Griffon").state)
    assert states == ["up", "unconscious"]


def test_restoring_health_to_a_pyramid_gives_back_just_that_much(cast):
    beast = griffon(cast)
    cast.gm.do("hurt", beast, damage=8)
    cast.gm.do("restore_health", beast, amount=1)
    assert cast.body("Griffon").health == 3
