"""Creatures with a pyramid of injuries, and called shots at them."""

from tests.crawling import crawl, steady
from tests.fighting import Battle, griffon
from tests.test_people import edited


def test_nothing_that_a_player_receives_tells_an_injurys_capacity_or_damage(table):
    battle = Battle(table, [table.mercedes, table.jane], [griffon(table)])
    battle.engage("Mercedes Griffon")
    before = [steady(page.html) for page in crawl(table.player, table.url("table"))]
    assert any("against 22" in page for page in before)
    beast = table.character("Griffon")
    table.gm.do("save_character", beast, **edited(table, beast, set_health=37))
    table.gm.do("hurt", table.character("Griffon"), damage=9)
    assert [steady(page.html) for page in crawl(table.player, table.url("table"))] == before


def test_a_maneuver_the_top_injury_and_the_injury_that_kills(table):
    battle = Battle(table, [table.mercedes], [griffon(table)])
    battle.engage("Mercedes Griffon")
    table.gm.do("rule_fighter", battle, battle["Mercedes"], maneuver=9)
    top = f"{battle['Griffon'].pk}-0-0"
    told = battle.roll("Mercedes", 9, aim=top, set_damage=25)
    assert "13 against 12" in told
    assert "and an injury, and falls unconscious" in told
    table.gm.do("hurt", table.character("Griffon"), damage=9)
    assert table.character("Griffon").state == "unconscious"
    assert "dies" in table.gm.do("hurt", table.character("Griffon"), damage=1)


def test_several_heads_must_all_go(table):
    beast = griffon(table)
    assert "longer than the row above" in table.gm.refused("reshape", beast, shape="3, 3")
    table.gm.do("reshape", beast, shape="2, 3")
    battle, states = Battle(table, [table.jane], [beast]), []
    for head in range(2):
        table.gm.do("shoot", battle, battle["Jane"], aim=f"{battle['Griffon'].pk}-0-{head}", set_dv=0, set_damage=10)
        states.append(table.character("Griffon").state)
    assert states == ["up", "unconscious"]


def test_restoring_health_to_a_pyramid_gives_back_just_that_much(table):
    beast = griffon(table)
    table.gm.do("hurt", beast, damage=8)
    table.gm.do("restore_health", beast, amount=1)
    assert table.body("Griffon").health == 3
