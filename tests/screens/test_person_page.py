"""A person's page, and the lists that lead to it."""

import pytest

from campaigns.log.action import acting
from characters.models import Character, CreatureKind
from cities.models import Block, Home
from tests.screens.test_search import found_names
from tests.support.cast import snapshot


def sides(cast, character):
    """The GM's page, as its public side and its secret one."""
    public, _, secret = cast.gm.read("about", "character", character).partition('id="secrets"')
    return public, secret


def as_player(cast, character):
    return cast.player.read("about", "character", character)


def test_the_demos_fishwife_has_two_sides_and_players_get_one(demo):
    brill = demo.character("Mother Brill")
    public, secret = sides(demo, brill)
    page = as_player(demo, brill)
    for words in ("Fishwife, sharp-tongued", "scales to the elbow", "The Eel Market", "Little Wick", "buys her eels"):
        assert words in public
        assert words in page
    for words in ("To get her son out", "sold augers to", "Captain Vesk"):
        assert words in secret
        assert words not in public
        assert words not in page
    assert demo.url("sheet", brill) in public
    assert demo.url("sheet", brill) not in page
    assert demo.url("about", "character", brill.pk) in demo.gm.read("sheet", brill)
    assert demo.player.get("about", "character", demo.character("Captain Vesk")).status_code == 404


@pytest.mark.parametrize("column", ["looks", "want"])
def test_a_line_changes_sides_in_one_tap(cast, column):
    jane = cast.jane
    with acting(cast.gm.member):
        cast.all(Character).update(looks_are_secret=True)
    cast.gm.do("save_detail", jane, column, line="  A  red hat ")
    assert "A red hat" in sides(cast, jane)[1]
    assert "red hat" not in cast.other.read("about", "character", jane) + cast.other.log()
    cast.gm.do("reveal_detail", jane, column)
    assert "A red hat" in as_player(cast, jane)
    assert "A red hat" in cast.player.log()
    assert "already public" in cast.gm.refused("reveal_detail", jane, column)
    cast.gm.do("reveal_detail", jane, column, hide="")
    assert "red hat" not in as_player(cast, jane)


def test_each_line_is_saved_and_undone_by_itself(cast):
    clerk = cast.add("Clerk", is_npc=True, hidden=True)
    cast.gm.do("save_detail", clerk, "calling", line="Spy <b>")
    first = cast.last_event
    for column, line in {"name": "Vesk", "alias": "Masked officer", "looks": "Tall"}.items():
        cast.gm.do("save_detail", clerk, column, line=line)
    assert "Spy &lt;b&gt;" in sides(cast, clerk)[0]
    cast.gm.undo(first)
    vesk = cast.character("Vesk")
    assert (vesk.calling, vesk.alias, vesk.looks) == ("", "Masked officer", "Tall")
    assert "Vesk" not in cast.player.log()
    assert "Give a name" in cast.gm.refused("save_detail", vesk, "name", line="")
    assert "at most 200" in cast.gm.refused("save_detail", vesk, "want", line="x" * 201)
    assert cast.gm.post("save_detail", vesk, "purse", line="9").status_code == 404
    assert cast.gm.post("reveal_detail", vesk, "name").status_code == 404


def test_a_home_is_named_only_while_it_is_public_and_its_block_is_known(demo):
    wick, inn = demo.character("Little Wick"), demo.named(Block, "The Wet Dog")

    def players_know():
        in_list = f"Runner, never still · {inn.name}" in demo.player.read("people")
        assert (inn.name in as_player(demo, wick)) == in_list == (inn.name in sides(demo, wick)[0])
        return in_list

    assert not players_know()
    demo.gm.do("reveal_home", wick)
    assert players_know()
    demo.gm.do("reveal_place", "block", inn, hide="")
    assert not players_know()
    assert "Public once players know of The Wet Dog" in sides(demo, wick)[1]
    assert "Home: The Wet Dog" in demo.gm.read("people")


def test_a_home_is_given_changed_and_taken_away(cast):
    before, heard = snapshot(), cast.player.log()
    cast.gm.do("set_home", cast.jane, home=cast.named(Block, "Keel Yard"))
    cast.gm.do("set_home", cast.jane, home=cast.named(Block, "Pie Corner"), hide="on")
    assert list(cast.all(Home).values_list("block__name", "secret")) == [("Pie Corner", True)]
    cast.gm.do("set_home", cast.jane, home="")
    assert (snapshot(), cast.player.log()) == (before, heard)
    assert "has no home" in cast.gm.refused("reveal_home", cast.jane)


def test_new_npcs_can_be_given_a_home(cast):
    yard = cast.named(Block, "Keel Yard")
    assert '<optgroup label="Dockside, Saltmarket">' in cast.gm.read("npc_panel")
    cast.gm.do("generate_npcs", method="trade", count=2, home=yard)
    assert yard.homes.count() == 2


def test_a_creatures_page_names_its_kind_only_to_those_who_know_it(cast):
    griffon = cast.named(CreatureKind, "Griffon")
    cast.gm.do("spawn", griffon, count=1, name="Old Ironbeak")
    beast = cast.character("Old Ironbeak")
    cast.gm.do("reveal", beast)
    link = cast.url("about", "creature", griffon)
    assert link in sides(cast, beast)[0]
    assert link not in as_player(cast, beast)
    cast.gm.do("make_kind_known", griffon)
    assert link in as_player(cast, beast)


def test_the_page_says_who_is_dead_and_leads_a_player_to_their_own_sheet(cast):
    assert f'class="button" href="{cast.url("sheet", cast.mercedes)}"' in as_player(cast, cast.mercedes)
    assert cast.url("about", "character", cast.mercedes) in cast.player.read("story", cast.mercedes)
    assert "<b>Dead</b>" not in as_player(cast, cast.jane)
    cast.gm.do("hurt", cast.jane, damage=99)
    assert "<b>Dead</b>" in as_player(cast, cast.jane)


def test_search_finds_a_calling_and_only_the_public_lines(demo):
    for words in ("sharp-tongued", "scales to the elbow"):
        assert found_names(demo.player, words) == ["Mother Brill"]
    assert found_names(demo.gm, "get her son out") == ["Mother Brill"]
    assert found_names(demo.player, "get her son out") == found_names(demo.player, "lacquered") == []


def test_a_player_may_give_a_portrait_only_to_their_own_character(cast):
    assert "Add a portrait" in as_player(cast, cast.mercedes)
    janes = as_player(cast, cast.jane)
    assert "Add a portrait" not in janes
    assert "You know the name, and no more." in janes
