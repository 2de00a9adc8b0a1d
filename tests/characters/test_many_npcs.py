"""A campaign may hold thousands of NPCs. Listing, making and renaming them loads only the few that matter."""

import re
from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from campaigns.log.action import acting
from characters.models import Character
from characters.queries.cast import ROWS_ON_A_PAGE
from screens.views.cast import NAMES_ON_A_PAGE
from tests.support.building import edited
from tests.support.crawling import text, visit


def add_npcs(cast, count, name="Villager", **values):
    with acting(cast.gm.member):
        Character.objects.bulk_create(
            Character(campaign=cast.campaign, name=f"{name} {number}", is_npc=True, **values)
            for number in range(1, count + 1)
        )


def villagers_on(html):
    return [int(number) for number in re.findall(r">Villager (\d+)<", html)]


def next_page(someone, page):
    [link] = [link for link in page.links if "page=2" in link]
    return visit(someone, link)


@contextmanager
def characters_loaded():
    loaded = []

    def note(instance, **kwargs):
        loaded.append(instance)

    post_init.connect(note, sender=Character)
    try:
        yield loaded
    finally:
        post_init.disconnect(note, sender=Character)


def work_of(step):
    """How many queries a step runs, and how many characters it loads."""
    with CaptureQueriesContext(connection) as queries, characters_loaded() as loaded:
        step()
    return len(queries), len(loaded)


def test_the_gm_pages_through_npcs_from_the_newest(cast):
    add_npcs(cast, ROWS_ON_A_PAGE + 2)
    first = visit(cast.gm, cast.url("people"))
    assert villagers_on(first.html) == list(range(ROWS_ON_A_PAGE + 2, 2, -1))
    assert villagers_on(next_page(cast.gm, first).html) == [2, 1]


def test_a_player_pages_through_those_they_know_by_name(cast):
    add_npcs(cast, NAMES_ON_A_PAGE + 2)
    first = visit(cast.player, cast.url("people"))
    assert villagers_on(first.html) == list(range(1, NAMES_ON_A_PAGE + 1))
    assert villagers_on(next_page(cast.player, first).html) == [NAMES_ON_A_PAGE + 1, NAMES_ON_A_PAGE + 2]


def test_a_player_neither_counts_nor_finds_the_hidden(cast):
    add_npcs(cast, NAMES_ON_A_PAGE + 1)
    add_npcs(cast, 5, name="Assassin", hidden=True)
    assert f"1 to {NAMES_ON_A_PAGE} of {NAMES_ON_A_PAGE + 1}" in text(cast.player.read("people"))
    assert "Nobody you know has that in their name." in cast.player.read("people", name="assassin")


def test_the_next_page_keeps_the_name_that_was_sought(cast):
    add_npcs(cast, 3, name="Guard")
    add_npcs(cast, ROWS_ON_A_PAGE + 1)
    second = next_page(cast.gm, visit(cast.gm, cast.url("people") + "?name=VILLAGER"))
    assert villagers_on(second.html) == [1]
    assert "Guard" not in second.html


@pytest.mark.parametrize("query", [{"page": "x"}, {"page": 0}, {"page": 99}, {"name": " vill\0ager "}])
def test_an_odd_page_or_name_still_gives_a_list(cast, query):
    add_npcs(cast, 1)
    assert villagers_on(cast.gm.read("people", **query)) == [1]
    assert villagers_on(cast.player.read("people", **query)) == [1]


@pytest.mark.parametrize("query", [{}, {"name": "villager"}])
@pytest.mark.parametrize("seat", ["gm", "player"])
def test_the_list_takes_no_more_work_with_more_npcs(cast, seat, query):
    someone = getattr(cast, seat)
    add_npcs(cast, NAMES_ON_A_PAGE + 1)
    someone.read("people")
    before = work_of(lambda: someone.read("people", **query))
    add_npcs(cast, 300, name="Villager from afar")
    someone.read("people")
    assert work_of(lambda: someone.read("people", **query)) == before


def test_making_renaming_and_revealing_load_only_namesakes(cast):
    clerk = cast.add("Clerk", is_npc=True)
    renamed = edited(cast, clerk, name="Judge")
    add_npcs(cast, 200)
    with characters_loaded() as loaded:
        cast.gm.do("invent_npcs", name="Guard", rank="Novice", count=2)
        cast.gm.do("save_character", clerk, **renamed)
        cast.gm.do("reveal", cast.all(Character).latest("pk"))
    assert cast.character("Guard") != cast.character("Judge")
    assert len(loaded) < 20


@pytest.mark.parametrize(("first", "second"), [("Émile", "éMILE"), ("Straße", "STRASSE"), ("Жрец", "жрец")])
def test_names_that_differ_only_in_case_are_namesakes(cast, first, second):
    cast.add(first, is_npc=True)
    assert cast.add(second, is_npc=True).plain_name == second


def test_an_accent_tells_two_names_apart(cast):
    cast.add("Émile", is_npc=True)
    assert cast.add("Emile", is_npc=True).name == "Emile"


def test_letters_stay_distinct_once_the_single_ones_run_out(cast):
    for name in ("Guard", "GUARD"):
        cast.gm.do("invent_npcs", name=name, rank="Novice", count=13)
    names = {npc.name.casefold() for npc in cast.all(Character).filter(is_npc=True)}
    assert sorted(len(name.split()[1]) for name in names) == [1] * 24 + [2] * 2
