"""The party walks into blocks, and out again."""

import pytest

from campaigns.log.action import acting
from cities.models import Block, City, Neighborhood
from cities.queries import whereabouts
from tests.support.hiring import hire
from tests.support.passing import pass_days, stay


@pytest.fixture
def market(cast):
    return cast.named(Block, "The Eel Market")


def blocks(cast, *names):
    places = [whereabouts.of(cast.character(name)) for name in names]
    return [where.block and where.block.name for where in places]


def test_the_party_enters_with_its_retainers_and_one_undo_takes_it_back(cast, market):
    sailor = hire(cast, "Sailor")
    cast.gm.do("enter_block", market)
    assert blocks(cast, "Jane", "Mercedes", sailor.name) == ["The Eel Market"] * 3
    assert "Jane and Mercedes enter The Eel Market, in Dockside, Saltmarket." in cast.player.log()
    assert "Jane and Mercedes are there already" in cast.gm.refused("enter_block", market)
    cast.gm.undo()
    assert whereabouts.party_block_ids(cast.campaign) == set()


def test_someone_in_another_place_is_not_pulled_along(cast, market):
    cast.gm.do("travel", who=[cast.jane], elsewhere="the salt marsh", days=0)
    cast.gm.do("travel", who=[cast.mercedes], neighborhood=market.neighborhood, days=0)
    cast.gm.do("enter_block", market)
    assert blocks(cast, "Jane", "Mercedes") == [None, "The Eel Market"]


def test_the_streets_and_the_road_lead_out_of_a_block(cast, market):
    cast.gm.do("enter_block", market)
    cast.gm.do("move_party", who=[cast.jane], streets=market.neighborhood)
    cast.gm.do("travel", who=[cast.mercedes], neighborhood=market.neighborhood, days=2)
    assert blocks(cast, "Jane", "Mercedes") == [None, None]


def test_entering_reveals_a_hidden_block_which_then_cannot_be_hidden(cast, market):
    cast.gm.do("reveal_place", "block", market, hide=1)
    hidden = cast.last_event
    cast.gm.do("enter_block", market)
    assert cast.named(Block, market.name).is_known
    assert "is there, and would know it" in cast.gm.refused("reveal_place", "block", market, hide=1)
    cast.gm.undo()
    assert not cast.named(Block, market.name).revealed
    cast.gm.undo(hidden)


def test_revealing_a_block_is_not_undone_while_the_party_is_in_it(cast, market):
    cast.gm.do("travel", who=[cast.jane], neighborhood=market.neighborhood, days=0)
    cast.gm.do("reveal_place", "block", market, hide=1)
    cast.gm.do("reveal_place", "block", market)
    revealed = cast.last_event
    cast.gm.do("enter_block", market)
    assert "enter The Eel Market" in cast.gm.refused("undo", revealed.number)


def test_a_block_is_not_put_back_in_another_neighborhood_with_the_party_in_it(cast, market):
    with acting(cast.gm.member) as action:
        cast.all(Block).filter(pk=market.pk).update(neighborhood=cast.named(Neighborhood, "Lantern Hill"))
        action.tell("city", "The market moves.")
    moved = cast.last_event
    cast.gm.do("enter_block", market)
    assert "enter The Eel Market" in cast.gm.refused("undo", moved.number)


def test_an_npc_does_not_give_a_hidden_block_away(cast, market):
    spy = cast.add("Spy", is_npc=True)
    cast.gm.do("reveal_place", "block", market, hide=1)
    cast.gm.do("move_party", who=[spy], block=market)
    assert not cast.named(Block, market.name).revealed
    assert market.name not in cast.player.log()


def test_a_stay_takes_its_character_to_the_block(cast, market):
    cast.gm.do("enter_block", market)
    stay(cast, cast.jane, "Shingle Beach", 2)
    pass_days(cast, 1)
    assert blocks(cast, "Jane", "Mercedes") == ["Shingle Beach", "The Eel Market"]


def test_a_move_needs_one_place_of_this_campaign(cast, market):
    assert "Tap the place" in cast.gm.refused("move_party", who=[cast.jane])
    assert "no longer there" in cast.gm.refused("move_party", who=[cast.jane], block=market.pk + 100_000)
    assert cast.player.post("enter_block", market).status_code in (403, 404)


def test_the_panel_offers_the_partys_city_first(cast):
    town = cast.all(City).exclude(name="Saltmarket").get()
    cast.gm.do("travel", who=[cast.jane, cast.mercedes], neighborhood=town.neighborhoods.first(), days=0)
    assert f"Move in {town.name}" in cast.gm.read("move_panel")
    assert "The Eel Market" in cast.gm.read("move_panel", city=cast.named(City, "Saltmarket").pk)


def test_a_party_that_is_in_no_city_is_asked_which(cast):
    panel = cast.gm.read("move_panel")
    assert "Saltmarket" in panel
    assert "The Eel Market" not in panel
