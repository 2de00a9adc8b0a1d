"""Ties and memberships: who may know of them, and undoing them."""

import pytest

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from characters.models import Character, Faction, Tie
from characters.queries import ties
from cities.models import Block
from tests.support import admin_site
from tests.support.building import edited
from tests.support.cast import snapshot


@pytest.fixture
def brill(cast):
    return cast.add("Brill", is_npc=True)


@pytest.fixture
def tide(cast):
    return cast.named(Faction, "The Low Tide")


def sentences(bonds):
    return [f"{bond.person.name} {bond.words} {bond.target.name}" for bond in bonds]


def known(someone, row):
    viewer = Viewer(someone.cast.campaign, someone.member)
    if isinstance(row, Faction):
        return sentences(ties.people_of(viewer, row).bonds)
    return sentences(ties.bonds_of(viewer, row))


def test_a_tie_shows_at_both_ends_once_it_is_public(cast, brill):
    cast.gm.do("add_tie", brill, words="spies on", other=cast.jane, hide="")
    assert known(cast.gm, brill) == known(cast.gm, cast.jane) == ["Brill spies on Jane"]
    assert known(cast.other, brill) == known(cast.other, cast.jane) == []
    assert "spies" not in cast.other.log()
    tie = cast.all(Tie).get()
    cast.gm.do("reveal_tie", tie)
    assert known(cast.player, brill) == known(cast.player, cast.jane) == ["Brill spies on Jane"]
    assert "Brill spies on Jane." in cast.player.log()
    assert "already public" in cast.gm.refused("reveal_tie", tie)
    cast.gm.do("reword_tie", tie, words="admires")
    assert known(cast.player, brill) == ["Brill admires Jane"]
    cast.gm.do("remove_tie", tie)
    assert known(cast.gm, brill) == []


def test_a_public_tie_waits_until_players_know_both_ends(cast, brill, tide):
    vesk = cast.add("Vesk", is_npc=True, hidden=True)
    with acting(cast.gm.member):
        cabal = Faction.objects.create(campaign=cast.campaign, name="The Cabal", secret=True)
    heard = cast.player.log()
    cast.gm.do("add_tie", brill, words="fears", other=vesk)
    cast.gm.do("add_tie", vesk, words="pays", other=brill)
    cast.gm.do("add_tie", brill, words="serves", faction=cabal)
    cast.gm.do("join_faction", brill, faction=cabal)
    cast.gm.do("add_to_faction", tide, who=vesk, words="")
    cast.gm.do("add_to_faction", tide, who=vesk, words="robs")
    assert (known(cast.player, brill), known(cast.player, tide), cast.player.log()) == ([], [], heard)
    cast.gm.do("reveal", vesk)
    assert known(cast.player, brill) == ["Brill fears Vesk", "Vesk pays Brill"]
    assert known(cast.player, tide) == ["Vesk is a member of The Low Tide", "Vesk robs The Low Tide"]


def test_a_membership_from_the_sheet_is_known_only_to_its_own_player(cast, brill, tide):
    for character in (brill, cast.mercedes):
        cast.gm.do("save_character", character, **edited(cast, character, memberships=[tide]))
    assert known(cast.player, tide) == ["Mercedes is a member of The Low Tide"]
    assert known(cast.other, tide) == known(cast.other, cast.mercedes) == known(cast.tv, tide) == []
    cast.gm.do("reveal_membership", brill, tide)
    assert known(cast.other, tide) == known(cast.other, brill) == ["Brill is a member of The Low Tide"]


@pytest.mark.parametrize("on_the_sheet", [True, False])
def test_leaving_and_joining_again_starts_secret(cast, brill, tide, on_the_sheet):
    cast.gm.do("join_faction", brill, faction=tide)
    if on_the_sheet:
        cast.gm.do("save_character", brill, **edited(cast, brill, memberships=[]))
    else:
        cast.gm.do("leave_faction", brill, tide)
    cast.gm.do("save_character", brill, **edited(cast, brill, memberships=[tide]))
    assert (known(cast.player, tide), len(known(cast.gm, tide))) == ([], 1)


def test_a_faction_lists_so_many_members_and_counts_the_rest_that_the_viewer_knows(cast, tide, monkeypatch):
    monkeypatch.setattr(ties, "MOST_MEMBERS", 1)
    cast.gm.do("join_faction", cast.jane, faction=tide, hide="")
    cast.gm.do("join_faction", cast.add("Wick", is_npc=True), faction=tide)
    for someone, left_out in ((cast.gm, 1), (cast.player, 0)):
        people = ties.people_of(Viewer(cast.campaign, someone.member), tide)
        assert (sentences(people.bonds), people.members_left_out) == (["Wick is a member of The Low Tide"], left_out)


def test_wrong_ties_are_refused(cast, brill, tide):
    assert "Say what the tie is" in cast.gm.refused("add_tie", brill, words=" ", other=cast.jane)
    assert "either a person or a faction" in cast.gm.refused("add_tie", brill, words="owes")
    assert "either a person" in cast.gm.refused("add_tie", brill, words="owes", other=cast.jane, faction=tide)
    assert "no longer there" in cast.gm.refused("add_tie", brill, words="owes", other=brill)
    cast.gm.do("add_tie", brill, words="owes", faction=tide)
    assert "there already" in cast.gm.refused("add_tie", brill, words="Owes", faction=tide)
    assert "no longer a member" in cast.gm.refused("reveal_membership", brill, tide)


def test_an_undo_never_doubles_a_tie(cast, brill):
    cast.gm.do("add_tie", brill, words="owes", other=cast.jane)
    cast.gm.do("remove_tie", cast.all(Tie).get())
    removal = cast.last_event
    cast.gm.do("add_tie", brill, words="owes", other=cast.jane)
    assert "would be there twice" in cast.gm.refused("undo", removal.number)


def test_an_undo_never_leaves_a_public_membership_without_its_member(cast, brill, tide):
    cast.gm.do("join_faction", brill, faction=tide, hide="")
    joining = cast.last_event
    cast.gm.do("reveal_membership", brill, tide)
    assert "without being one" in cast.gm.refused("undo", joining.number)


def test_deleting_someone_takes_their_ties_and_home_and_undo_brings_them_back(demo):
    before = snapshot()
    demo.gm.do("delete_character", demo.character("Mother Brill"))
    assert [tie.sentence for tie in demo.all(Tie)] == ["Captain Vesk once commanded Mercedes."]
    demo.gm.undo()
    assert snapshot() == before
    assert demo.all(Character).get(name="Mother Brill").home.block.name == "The Eel Market"


@pytest.mark.parametrize(("model", "name"), [(Faction, "The Cabal"), (Block, "Pie Corner")])
def test_the_admin_site_deletes_a_faction_or_a_block_and_leaves_its_people(cast, brill, model, name):
    with acting(cast.gm.member):
        cabal = Faction.objects.create(campaign=cast.campaign, name="The Cabal")
    cast.gm.do("add_tie", brill, words="owes", faction=cabal)
    cast.gm.do("set_home", brill, home=cast.named(Block, "Pie Corner"))
    before = snapshot()
    cast.gm.client.post(admin_site.url(model, "delete", cast.named(model, name)), {"post": "yes"}, follow=True)
    assert not cast.all(model).filter(name=name).exists()
    assert name not in cast.gm.read("about", "character", brill)
    cast.gm.undo()
    assert snapshot() == before
