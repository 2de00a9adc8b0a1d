"""Fighting styles and their weapon sets: in the builder, on the sheet and in the GM's hands."""

from html import unescape

import pytest

from campaigns.log.action import acting
from characters.models import Style, Weapon, WeaponSet
from tests.support.building import edited, fill_builder

SWORD = "Combatant (Strength)"
SOLDIER = ["Pirates of Korg", "Sailor"]


def builder_after(cast, *stints):
    return unescape(cast.player.read("builder", **fill_builder(cast.player, "Tam", *stints)))


def styles_offered(cast, *stints):
    last_step = builder_after(cast, *stints).split(f'id="step-{len(stints)}"')[1].split("</section>")[0]
    question = last_step.partition("A fighting style")[2].partition("</fieldset>")[0]
    return [style.name for style in cast.all(Style) if style.name in question]


def test_the_builder_offers_the_styles_of_the_combatant_skills_taken(cast):
    assert len(styles_offered(cast, ("Soldier", []))) == cast.all(Style).count()
    assert styles_offered(cast, ("Hinterlander", [])) == []
    assert styles_offered(cast, ("Hinterlander", [SWORD])) == ["Arein Constabulary"]
    assert styles_offered(cast, ("Hinterlander", ["Combatant (Dexterity)"])) == ["Korg Boarder"]
    assert styles_offered(cast, ("Sohei", [])) == []
    assert styles_offered(cast, ("Researcher", ["Mage", SWORD])) == ["Arein Constabulary"]
    assert "Sohei" not in styles_offered(cast, ("Sohei", []), ("Soldier", []))


def test_a_soldier_takes_a_style_and_one_of_its_sets(cast):
    offered = builder_after(cast, ("Soldier", ["Arein Constabulary style"])).split("A weapon set of their style")[1]
    sets = offered.split("</fieldset>")[0]
    assert "Club + Spear" in sets
    assert "Halberd" not in sets  # It costs too much.

    picks = [*SOLDIER, "Arein Constabulary style", "Club + Sword"]
    cast.player.do("build", **fill_builder(cast.player, "Tam", ("Soldier", picks)))
    tam = cast.character("Tam")
    assert (cast.items("Tam"), tam.weapon.name) == ({"Club": 1, "Sword": 1}, "Sword")
    assert tam.track(cast.skill(SWORD)).labels == "Arein Constabulary"
    sheet = cast.player.read("sheet", tam)
    assert "Arein Constabulary style" in sheet
    assert cast.url("about", "weapon", cast.named(Weapon, "Halberd")) in sheet


def test_a_soldier_with_a_style_may_still_pick_other_weapons(cast):
    cast.gm.do("build", **fill_builder(cast.gm, "Tam", ("Soldier", [*SOLDIER, "Sohei", "Mace"])))
    assert (cast.items("Tam"), cast.character("Tam").styles.get().name) == ({"Mace": 1}, "Sohei")


@pytest.mark.parametrize("question", ["_style", "_set"])
def test_the_builder_refuses_what_it_did_not_offer(cast, question):
    stint = ("Soldier", [*SOLDIER, "Arein Constabulary style", "Club + Sword"])
    wrong = cast.all(WeaponSet).get(weapons__name="Halberd")
    if question == "_style":
        stint = ("Hinterlander", [SWORD, "Sling", "Arein Constabulary"])
        wrong = cast.named(Style, "Sohei")
    data = fill_builder(cast.gm, "Tam", stint)
    [field] = [name for name in data if name.endswith(question)]
    assert "no longer there" in cast.gm.refused("build", **data | {field: wrong.pk})


def test_the_gm_gives_and_takes_a_style_and_its_label_follows(cast):
    style, mercedes = cast.named(Style, "Arein Constabulary"), cast.mercedes
    cast.gm.do("save_character", mercedes, **edited(cast, mercedes, styles=[cast.named(Style, "Sohei").pk]))
    assert cast.url("styles_panel", mercedes) in cast.gm.read("sheet", mercedes)
    assert cast.player.post("give_style", mercedes, style).status_code == 403

    assert cast.gm.do("give_style", mercedes, style) == "Mercedes learns the Arein Constabulary style."
    assert "already has" in cast.gm.refused("give_style", mercedes, style)
    assert cast.url("take_style", mercedes, style) in cast.gm.read("styles_panel", mercedes)
    assert cast.mercedes.track(cast.skill(SWORD)).labels == "Arein Constabulary"
    assert "Halberd" in cast.player.read("sheet", mercedes)
    assert "Arein" not in cast.other.log()

    cast.gm.do("take_style", mercedes, style)
    assert "does not have" in cast.gm.refused("take_style", mercedes, style)
    assert cast.mercedes.track(cast.skill(SWORD)).labels == ""
    cast.gm.undo()
    assert [style.name for style in cast.mercedes.styles.all()] == ["Arein Constabulary", "Sohei"]


@pytest.mark.parametrize("button", ["add_starter_styles", "add_starter_rules"])
def test_an_older_campaign_takes_the_starters_texts_and_sets_and_keeps_its_own(cast, button):
    with acting(cast.gm.member):
        cast.all(WeaponSet).delete()
        cast.named(Style, "Korg Boarder").delete()
        cast.all(Style).update(description="")
        cast.all(Style).filter(name="Sohei").update(description="Ours.")
        cast.all(Weapon).filter(name="Halberd").update(name="Poleaxe")
    offer = cast.url("add_starter_styles")
    assert offer in cast.gm.read("styles_panel", cast.mercedes)
    assert "texts and weapon sets" in cast.gm.do(button)
    arein = cast.named(Style, "Arein Constabulary")
    assert [weapons.weapon_names for weapons in arein.weapon_sets.all()] == ["Club + Spear", "Club + Sword"]
    assert "Made for arrests" in cast.player.read("rules")
    assert (cast.named(Style, "Sohei").description, cast.named(Style, "Korg Boarder").invented) == ("Ours.", True)
    assert offer not in cast.gm.read("styles_panel", cast.mercedes)
    assert "nothing more" in cast.gm.refused("add_starter_styles")
