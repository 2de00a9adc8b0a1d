"""The names of a pyramid's injuries."""

import pytest

from characters.models import CreatureKind
from rulebook.errors import RuleError
from tests.support import admin_site
from tests.support.building import edited
from tests.support.cast import snapshot
from tests.support.crawling import crawl, text, visit
from tests.support.fighting import Battle, griffon
from tests.support.spreadsheets import load


def test_names_are_on_the_pyramid_the_card_and_in_the_log(cast):
    battle = Battle(cast, [cast.mercedes, cast.jane], [griffon(cast)])
    battle.engage("Mercedes Griffon")
    card = text(cast.player.read("fight", battle))
    assert "Strike the haunch" in card
    assert "Griffon takes 3 to the haunch" in card
    assert "Griffon, Head" in cast.other.read("shoot_panel", battle, battle["Jane"])
    battle.roll("Mercedes", 9, aim=f"{battle['Griffon'].pk}-1-2", set_dv=0, set_damage=21)
    assert "to the talons and 2 injuries (Talons and Wing)." in cast.other.log()
    assert "Head Needs 15 Wing Taken Haunch Needs 12 Talons Taken" in text(cast.tv.read("tv"))


def test_an_alias_that_hides_its_kind_hides_the_names(cast):
    beast = griffon(cast)
    cast.gm.do("name_injuries", beast, injury_names="Zzhead; Zzwing")
    cast.gm.do("save_character", beast, **edited(cast, beast, alias="Shape"))
    battle = Battle(cast, [cast.mercedes], [cast.character("Griffon")])
    battle.engage("Mercedes Griffon")
    cast.gm.do("hurt_fighter", battle, battle["Griffon"], damage=10)
    pages = [page.html for page in crawl(cast.player, cast.url("dashboard"))] + [cast.tv.read("tv")]
    assert any("Call the shot" in page for page in pages)
    assert not any("zzhead" in page.lower() or "zzwing" in page.lower() for page in pages)
    assert not any(beast.kind.attack in page for page in pages)
    assert "Zzhead" in cast.gm.read("fight", battle)
    assert "Players see no names" in cast.gm.read("health_panel", beast)


def test_one_creature_is_named_by_itself_and_bad_names_change_nothing(cast):
    beast, before = griffon(cast), snapshot()
    assert "too many names for rows of 1, 3" in cast.gm.refused("name_injuries", beast, injury_names="A, B; C")
    assert "at most 20" in cast.gm.refused("name_injuries", beast, injury_names="x" * 21)
    assert "needs 3 or more" in cast.gm.refused("name_injuries", cast.mercedes, injury_names="Arm")
    assert "Nothing was changed" in cast.gm.refused("name_injuries", beast, injury_names="Head,Wing,Haunch,Talons")
    cast.gm.do("name_injuries", beast, injury_names="<b>{0};,Tail")
    assert cast.character("Griffon").named_injuries == {(0, 0): "<b>{0}", (1, 1): "Tail"}
    assert "&lt;b&gt;{0}" in cast.gm.read("health_panel", beast)
    cast.gm.undo()
    assert snapshot() == before


def test_a_name_keeps_its_place_when_the_pyramid_is_rearranged_or_is_dropped(cast):
    beast = griffon(cast)
    assert "no longer has a place for Talons" in cast.gm.do("reshape", beast, shape="1, 2, 3")
    assert cast.character("Griffon").named_injuries == {(0, 0): "Head", (1, 0): "Wing", (1, 1): "Haunch"}
    cast.gm.do("save_character", beast, **edited(cast, beast, max_injuries=2))
    assert cast.character("Griffon").injury_names == ""


def test_a_kinds_size_and_names_come_from_its_page_or_a_spreadsheet_and_pass_to_new_creatures(cast):
    kind = cast.named(CreatureKind, "Griffon")
    form = dict(visit(cast.gm, cast.url("about", "creature", kind)).form("save_figures").values)
    assert "too many names" in cast.gm.refused("save_figures", "creature", kind, **form | {"injury_names": "A, B; C"})
    cast.gm.do("save_figures", "creature", kind, **form | {"injury_names": "Beak; Tail", "size": 2})
    beast = griffon(cast)
    assert (beast.size, beast.named_injuries) == (2, {(0, 0): "Beak", (1, 0): "Tail"})
    load(cast, "creatures", "name,size,injury names\nGriffon,0,Eye; Leg\n")
    kind.refresh_from_db()
    assert (kind.size, kind.injury_names) == (0, "Eye; Leg")


def test_a_spreadsheet_and_the_admin_site_refuse_too_many_names_but_not_a_smaller_pyramid(cast):
    page = admin_site.url(CreatureKind, "change", cast.named(CreatureKind, "Griffon"))
    before = snapshot()
    with pytest.raises(RuleError, match="too many names"):
        load(cast, "creatures", "name,injury names\nGriffon,A; B; C\n")
    assert "too many names" in admin_site.save(cast, page, injury_names="A; B; C")
    assert snapshot() == before
    load(cast, "creatures", "name,max injuries,shape\nGriffon,3,\n")
    assert cast.named(CreatureKind, "Griffon").names_in_use == "Head; Wing, Haunch"
