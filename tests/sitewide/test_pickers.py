"""A picker lists the party and the newest NPCs, searches for the rest, and takes any of them."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.forms.pickers import MOST_FOUND, NPCS_LISTED
from characters.models import Character
from combat.models import Fighter
from tests.support.crawling import text
from tests.support.crowds import add_crowd

PICKERS = [
    ("money_panel", "other"),
    ("new_fight", "npcs"),
    ("card_panel", "first"),
    ("card_panel", "second"),
    ("log", "character"),
]


@pytest.fixture
def crowd(cast):
    """Émile is the oldest NPC, and so is not listed."""
    cast.add("Émile Vane", is_npc=True, hidden=True)
    add_crowd(cast, 30)
    return cast


@pytest.mark.parametrize(("route", "name"), PICKERS)
def test_a_picker_lists_few_and_finds_the_rest(crowd, route, name):
    def picker(**query):
        page = crowd.gm.read(route, **query)
        return page.partition(f'data-field="{name}"')[2].partition("data-field=")[0]

    assert "Émile" not in picker()
    assert "Extra 30" in picker()
    assert f'data-find="{name}"' in picker()
    assert "Émile Vane" in picker(**{f"find-{name}": "VANE emi"})
    assert "Émile Vane" in picker(**{f"chosen-{name}": crowd.character("Émile Vane").pk})
    assert "Émile Vane" in picker(everyone=1)


@pytest.mark.parametrize(("route", "name"), PICKERS)
def test_a_picker_of_few_has_no_search(cast, route, name):
    add_crowd(cast, NPCS_LISTED)
    assert "data-find" not in cast.gm.read(route)


@pytest.mark.parametrize(("route", "name"), PICKERS)
def test_a_pickers_page_does_not_grow_with_the_npcs(crowd, route, name):
    def cost():
        crowd.gm.read(route)
        with CaptureQueriesContext(connection) as queries:
            page = crowd.gm.read(route)
        return len(queries), page.count("Extra ")

    before = cost()
    add_crowd(crowd, 100, first=31)
    assert cost() == before


def test_a_search_says_when_it_finds_too_many_or_nobody(crowd):
    many = crowd.gm.read("money_panel", **{"find-other": "extra"})
    assert (many.count("data-choose"), "Type more" in many) == (MOST_FOUND, True)
    for typed in ("nobody", "%", "_", "\0<b>"):
        assert "Nobody else is called that" in text(crowd.gm.read("money_panel", **{"find-other": typed}))


@pytest.mark.parametrize(("typed", "first"), [("guard r", "Guard R"), ("GUARD  u", "Guard U"), ("r", "Rook")])
def test_the_closest_name_is_found_first(crowd, typed, first):
    for name in [*(f"Guard {letter}" for letter in "ABCDEFGHJRU"), "Guard Rufus", "Rook"]:
        crowd.add(name, is_npc=True)
    page = crowd.gm.read("money_panel", **{"find-other": typed})
    assert re.search(r'data-choose="\d+">([^<]+)', page)[1] == first


def test_someone_who_is_not_listed_can_be_chosen(crowd):
    emile = crowd.character("Émile Vane")
    crowd.gm.do("money", crowd.mercedes, amount="5", way="pay", other=emile)
    crowd.gm.do("create_fight", party=[crowd.jane], npcs=[emile], count=1, rank="Novice", kind_count=1, style="mind")
    assert crowd.character("Émile Vane").purse == 5
    assert crowd.all(Fighter).filter(character=emile).exists()


def test_another_campaigns_npc_cannot_be_chosen_or_shown(crowd):
    theirs = type(crowd)().add("Foreigner", is_npc=True)
    assert "no longer there" in crowd.gm.refused("money", crowd.mercedes, amount="5", way="pay", other=theirs)
    assert "Foreigner" not in crowd.gm.read("money_panel", **{"chosen-other": theirs.pk, "find-other": "for"})


def test_the_dead_are_not_found_for_a_bout(crowd):
    crowd.gm.do("hurt", crowd.character("Émile Vane"), damage=99)
    assert "Émile" not in crowd.gm.read("card_panel", **{"find-first": "emile"})


def test_a_player_finds_no_npc(crowd):
    asked = {"find-character": "e", "everyone": 1, "chosen-character": crowd.all(Character).last().pk}
    page = crowd.player.read("log", **asked)
    assert "Émile" not in page
    assert "Extra" not in page
    assert "data-find" not in crowd.player.read("log")
