"""Only what came with the starter world is marked "invented". What a GM makes is simply theirs."""

from django.apps import apps

from characters.models import CreatureKind, Weapon
from cities.models import City
from herblore.models import Herb, Part
from tests.support.admin_site import save, url
from tests.support.crawling import visit
from tests.support.spreadsheets import load


def test_no_kind_of_row_starts_with_the_mark():
    marks = [field for model in apps.get_models() for field in model._meta.fields if field.name == "invented"]
    assert len(marks) > 10
    assert [field.model for field in marks if field.get_default()] == []


def test_the_starter_world_keeps_its_marks(cast):
    assert not cast.all(Weapon).filter(invented=False).exists()
    assert cast.all(Part).get(herb__name="Cayenne").invented


def test_a_creature_from_the_admin_site_is_not_marked(cast):
    marks = cast.gm.read("bestiary").count("invented")
    assert 'name="invented"' not in visit(cast.gm, url(CreatureKind, "add")).html
    save(cast, url(CreatureKind, "add"), name="Bog eel", health=3, damage=1)
    bestiary = cast.gm.read("bestiary")
    assert "Bog eel" in bestiary
    assert bestiary.count("invented") == marks > 0


def test_a_spreadsheet_marks_only_what_it_says(cast):
    load(cast, "weapons", "name,damage,invented\nGaff,2,\nHarpoon,3,yes\nSword,4,\n")
    load(cast, "blocks", "city,neighborhood,name,kind\nPort,Quay,The Anchor,Inn\n")
    load(cast, "herbs", "name,part,dose\nCatnip,root,1\nRue,leaf,1\n")
    assert [cast.named(Weapon, name).invented for name in ("Gaff", "Harpoon", "Sword")] == [False, True, True]
    rows = [cast.named(City, "Port"), cast.named(Herb, "Rue"), cast.all(Part).get(herb__name="Catnip", name="root")]
    assert [row.invented for row in rows] == [False, False, False]


def test_a_herb_of_the_gms_own_is_no_ruling_of_ours(cast):
    rulings = cast.gm.read("herbs").count("⚖")
    load(cast, "herbs", "name,part,dose,hidden effects\nRue,leaf,1,regret\n")
    herbal = cast.gm.read("herbs")
    assert "regret" in herbal
    assert herbal.count("⚖") == rulings > 0


def test_an_edit_keeps_the_mark_until_the_gm_takes_it_off(cast):
    page = url(Weapon, "change", cast.named(Weapon, "Sword"))
    save(cast, page, damage=5)
    assert cast.named(Weapon, "Sword").invented
    save(cast, page, invented="")
    assert not cast.named(Weapon, "Sword").invented
