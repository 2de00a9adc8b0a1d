"""Each character keeps one colour and monogram, and what an older version stored is sorted into the cast."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaigns.log import triggers
from campaigns.log.action import acting
from characters.crests import HUES, monogram
from characters.models import Character, CreatureKind
from tests.support.building import edited, fill_builder
from tests.support.cast import Cast
from transfer.actions.campaigns import import_campaign
from transfer.campaign_file import reading

VERSION_1 = Path(__file__).parents[1] / "fixtures/campaign-v1.json"


def party_colours(cast):
    return list(cast.all(Character).filter(is_npc=False).order_by("pk").values_list("colour", flat=True))


def goons(cast):
    return {goon.name for goon in cast.all(Character).filter(is_goon=True)}


def test_a_party_uses_every_colour_before_any_twice(cast):
    for number in range(6):
        cast.add(f"Hero {number}")
    assert party_colours(cast) == [*HUES, "blue"]


def test_the_demo_wears_the_first_colours(demo):
    hues = {"Mercedes": "blue", "Jane": "green", "Ansel": "ochre", "Tamsin": "rose", "Kenji": "teal"}
    assert {character.name: character.crest.hue for character in demo.all(Character).party()} == hues
    assert {retainer.character.crest.hue for retainer in demo.mercedes.retainers.all()} == {"blue"}


def test_a_draft_holds_the_colour_that_the_builder_showed_and_retiring_frees_one(cast):
    assert "hue-ochre" in cast.player.read("builder")
    cast.player.do("build", **fill_builder(cast.player, "Tam", ("Soldier", ["Pirates of Korg", "Sailor", "Sword"])))
    assert [cast.character("Tam").colour, cast.add("Kenji").colour] == ["ochre", "rose"]
    cast.gm.do("retire", cast.jane)
    assert cast.add("Ansel").colour == "green"


@pytest.mark.parametrize("is_npc", [False, True])
def test_a_colour_outlasts_a_rename(cast, is_npc):
    character = cast.add("Orsolya", is_npc=is_npc)
    for name in ("Vesk", "Brill", "Holt"):
        cast.gm.do("save_character", character, **edited(cast, character, name=name))
        assert cast.character(name).crest.hue == character.crest.hue


def test_the_gm_picks_a_colour_which_retainers_follow(demo):
    mercedes = demo.mercedes
    told = demo.gm.do("save_character", mercedes, **edited(demo, mercedes, colour="umber"))
    assert "colour from blue to umber" in told
    assert {retainer.character.colour for retainer in mercedes.retainers.all()} == {"umber"}
    assert "valid choice" in demo.gm.refused("save_character", mercedes, **edited(demo, mercedes, colour="foe"))


def test_a_form_without_the_colour_keeps_it(cast):
    sent = edited(cast, cast.jane, strength=5, **{"colour": None, "initial-colour": None})
    cast.gm.do("save_character", cast.jane, **sent)
    assert cast.jane.colour == "green"


@pytest.mark.parametrize(("name", "letters"), [("Judge Orsolya", "O"), ("Judge", "J"), ("Old Tam K", "K")])
def test_a_monogram_passes_over_a_title(name, letters):
    assert monogram(name) == letters


def test_the_migration_colours_each_party_and_finds_its_goons(cast):
    elsewhere = Cast()
    cast.add("Ansel")
    cast.gm.do("retire", cast.mercedes)
    cast.add("Mother Brill", {"Orator": 1, "Combatant (Strength)": 1}, is_npc=True)
    cast.gm.do("invent_npcs", name="Guard", rank="Expert", count=1)
    cast.gm.do("invent_npcs", name="Rat", rank="Novice", count=2)
    cast.gm.do("generate_npcs", method="trade", count=1, name="Agent K")
    for name in ("", "Ironbeak"):
        cast.gm.do("spawn", cast.named(CreatureKind, "Griffon"), count=1, name=name)
    as_made = goons(cast)
    for table in (cast, elsewhere):
        with acting(table.gm.member):
            table.all(Character).update(colour="", is_goon=False)

    migration = import_module("characters.migrations.0007_sort_the_cast")
    triggers.drop()  # As `migrate` does.
    migration.sort_the_cast(apps, SimpleNamespace(connection=connection))
    triggers.install()

    assert party_colours(cast) == ["ochre", "blue", "green"]
    assert party_colours(elsewhere) == ["blue", "green"]
    assert goons(cast) == as_made
    assert len(as_made) == 4


def test_a_version_1_file_gets_the_same(cast):
    cast.moved_to(import_campaign(cast.user, reading.read(VERSION_1.read_bytes())).campaign)
    assert party_colours(cast) == ["blue", "green", "ochre"]
    assert cast.character("Loreth Flintwell").colour == "blue"
    assert goons(cast) == {"Griffon", "Pirate J", "Pirate F", "Pirate Q"}
