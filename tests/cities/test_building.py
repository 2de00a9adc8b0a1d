"""Adding, changing and deleting a city's places from its page."""

import pytest

from campaigns.log.action import acting
from characters.models import Activity, Faction
from cities.models import Block, BlockKind, City, Home, Neighborhood, Whereabouts
from tests.support.cast import snapshot
from tests.support.crawling import text, visit


@pytest.fixture
def dockside(cast):
    return cast.named(Neighborhood, "Dockside")


@pytest.fixture
def market(cast):
    return cast.named(Block, "The Eel Market")


def opened(cast, place):
    """What a place's panel would send as it stands."""
    kind = type(place).__name__.lower()
    return dict(visit(cast.gm, cast.url(f"{kind}_panel", place)).form(f"change_{kind}").values)


def streets(place):
    return {other.name for other in place.connections.all()}


def test_a_city_built_by_hand_starts_empty_and_hidden(cast):
    assert "Port Ember is founded" in cast.gm.do("generate_city", name="Port Ember", is_town="on", by_hand="")
    port = cast.named(City, "Port Ember")
    assert (port.is_town, port.revealed, port.neighborhoods.count()) == (True, False, 0)
    assert "already a place" in cast.gm.refused("generate_city", name="port ember", by_hand="")
    assert "Ember" not in cast.player.log()


def test_a_new_neighborhood_is_hidden_and_has_its_holder_and_streets(cast, dockside):
    guild = cast.all(Faction).first()
    cast.gm.do("add_neighborhood", dockside.city, name="Tarside", faction=guild, connections=[dockside])
    tarside = cast.named(Neighborhood, "Tarside")
    assert (tarside.faction, tarside.revealed, streets(tarside)) == (guild, False, {"Dockside"})
    assert "called Tarside" in cast.gm.refused("add_neighborhood", dockside.city, name="TARSIDE")
    cast.gm.refused("add_neighborhood", dockside.city, connections=[cast.named(Neighborhood, "The Ford")])


def test_invented_neighborhoods_never_run_out_of_names(cast, dockside):
    for _ in range(14):
        cast.gm.do("add_neighborhood", dockside.city)
    assert len({place.name for place in dockside.city.neighborhoods.all()}) == 18


def test_a_named_block_takes_only_its_purpose_and_uses_from_its_kind(cast, dockside):
    kind = cast.all(BlockKind).filter(stillroom=True).first()
    cast.gm.do("add_block", dockside, name="The Blue Jar", kind=kind, hidden="on")
    block = cast.named(Block, "The Blue Jar")
    assert (block.purpose, block.stillroom, block.revealed) == (kind.description, True, False)
    assert (block.residents, block.hooks.count()) == ("", 0)
    assert "called The Blue Jar" in cast.gm.refused("add_block", dockside, name="the blue jar", kind=kind)
    assert "Tap its kind" in cast.gm.refused("add_block", dockside, name="Nothing")


def test_a_block_with_no_name_is_made_up_from_its_kind(cast, dockside):
    kind = cast.named(BlockKind, "Beach")
    cast.gm.do("add_block", dockside, kind=kind)
    block = dockside.blocks.last()
    assert block.name == "The Long Strand"  # The kind's other name is taken.
    assert block.residents in kind.residents.splitlines()
    assert block.hooks.get().text in kind.hooks.splitlines()


def test_a_new_kind_is_made_with_its_first_block(cast, dockside):
    before = snapshot()
    cast.gm.do("add_block", dockside, new_kind="Temple", uses=["restful", "care"])
    block = cast.named(Block, "Dockside temple")
    assert (block.kind.name, block.kind.restful, block.kind.shops, block.care) == ("Temple", True, False, True)
    cast.gm.undo()
    assert snapshot() == before
    assert "called Beach" in cast.gm.refused("add_block", dockside, new_kind="beach")
    assert "Name the new kind" in cast.gm.refused("add_block", dockside, uses=["beds"])


@pytest.mark.parametrize(("model", "name"), [(City, "Saltmarket"), (Neighborhood, "Dockside"), (Block, "Keel Yard")])
def test_any_place_is_renamed_but_never_to_nothing_or_to_a_neighbours_name(cast, model, name):
    place = cast.named(model, name)
    route, form = f"change_{model.__name__.lower()}", opened(cast, place)
    neighbour = {City: "harrowford", Neighborhood: "collegium", Block: "the wet dog"}[model]
    assert "Nothing was changed" in cast.gm.refused(route, place, **form)
    assert "needs a name" in cast.gm.refused(route, place, **form | {"name": " "})
    assert "already" in cast.gm.refused(route, place, **form | {"name": neighbour})
    assert cast.gm.do(route, place, **form | {"name": name.upper()}) == f"{name} is now called {name.upper()}."
    assert cast.named(model, name.upper()) == place


def test_two_screens_change_different_things_about_a_block(cast, market):
    first, second = opened(cast, market), opened(cast, market)
    inn = cast.named(BlockKind, "Inn")
    cast.gm.do("change_block", market, **first | {"price": "1s", "stillroom": "on", "name": "The Stalls"})
    told = cast.gm.do("change_block", market, **second | {"kind": inn.pk, "benefit": "Gossip", "care": "on"})
    assert told == "The Stalls: its kind is now Inn; its own benefit is now Gossip; it is now fit for care."
    market.refresh_from_db()
    assert (market.name, market.price, market.stillroom, market.kind) == ("The Stalls", 10, True, inn)
    cast.gm.do("change_block", market, **opened(cast, market) | {"price": "", "stillroom": None})
    market.refresh_from_db()
    assert (market.price, market.stillroom, market.care) == (None, False, True)


def test_two_screens_change_different_streets(cast, dockside):
    hill, bastion, college = (cast.named(Neighborhood, name) for name in ("Lantern Hill", "The Bastion", "Collegium"))
    first, second = opened(cast, dockside), opened(cast, dockside)
    cast.gm.do("change_neighborhood", dockside, **first | {"connections": [hill, bastion, college]})
    cast.gm.do("change_neighborhood", dockside, **second | {"connections": [hill]})
    assert streets(dockside) == {"Lantern Hill", "Collegium"}


def test_a_bare_list_of_connections_takes_the_place_of_the_stored_ones(cast, dockside):
    cast.gm.do("change_neighborhood", dockside, connections=[cast.named(Neighborhood, "Collegium")])
    assert streets(dockside) == {"Collegium"}


def test_a_city_becomes_a_town(cast, dockside):
    city = dockside.city
    assert cast.gm.do("change_city", city, **opened(cast, city) | {"is_town": "on"}) == "Saltmarket is now a town."


def test_whoever_is_in_a_block_moves_with_it_but_never_to_a_hidden_place(cast, market):
    hill = cast.named(Neighborhood, "Lantern Hill")
    cast.gm.do("enter_block", market)
    moved = opened(cast, market) | {"neighborhood": hill}
    assert "does not know Lantern Hill" in cast.gm.refused("change_block", market, **moved)
    cast.gm.do("reveal_place", "neighborhood", hill)
    revealing = cast.last_event
    cast.gm.do("change_block", market, **moved)
    assert set(cast.all(Whereabouts).values_list("neighborhood", "block")) == {(hill.pk, market.pk)}
    cast.gm.refused("undo", revealing.number)


def test_a_move_is_not_undone_from_under_those_who_came_since(cast, market):
    cast.gm.do("change_block", market, **opened(cast, market) | {"neighborhood": cast.named(Neighborhood, "Collegium")})
    moving = cast.last_event
    cast.gm.do("enter_block", market)
    cast.gm.refused("undo", moving.number)


def test_a_block_stays_in_its_city_and_away_from_its_namesake(cast, market):
    form, hill = opened(cast, market), cast.named(Neighborhood, "Lantern Hill")
    cast.gm.refused("change_block", market, **form | {"neighborhood": cast.named(Neighborhood, "The Ford")})
    cast.gm.do("add_block", hill, name=market.name, kind=market.kind)
    assert "Lantern Hill already has" in cast.gm.refused("change_block", market, **form | {"neighborhood": hill})


def deletions(market):
    neighborhood = market.neighborhood
    return {"delete_block": market, "delete_neighborhood": neighborhood, "delete_city": neighborhood.city}


@pytest.mark.parametrize("route", ["delete_block", "delete_neighborhood", "delete_city"])
def test_deleting_takes_what_lies_inside_and_undo_brings_it_back(cast, market, route):
    brill = cast.add("Brill", is_npc=True)
    with acting(cast.gm.member):
        Home.objects.create(campaign=cast.campaign, character=brill, block=market)
    before = snapshot()
    assert "Brill now has no home" in cast.gm.do(route, deletions(market)[route])
    assert not cast.all(Block).filter(pk=market.pk).exists()
    assert "deleted" not in cast.player.log()
    cast.gm.undo()
    assert snapshot() == before


def test_a_place_is_not_deleted_while_someone_is_there(cast, market):
    cast.gm.do("enter_block", market)
    for route, place in deletions(market).items():
        reason = cast.gm.refused(route, place)
        assert all(words in reason for words in ("Jane", "Mercedes", "Move them first"))
    cast.gm.do("delete_block", cast.named(Block, "Keel Yard"))


def test_a_place_is_not_deleted_while_someone_has_plans_there(cast, market):
    cast.gm.do("stay", who=[cast.mercedes], days=1, at=f"{market.pk}-")
    for route, place in deletions(market).items():
        assert f"{cast.all(Activity).get()} is at The Eel Market" in cast.gm.refused(route, place)


@pytest.mark.parametrize("route", ["delete_block", "delete_city"])
def test_the_dead_do_not_keep_a_place_from_being_deleted(cast, market, route):
    cast.gm.do("enter_block", market)
    cast.gm.do("travel", who=[cast.jane], days=0, elsewhere="The marsh")
    cast.gm.do("hurt", cast.mercedes, damage=50)
    assert not cast.mercedes.in_play
    assert "is deleted" in cast.gm.do(route, deletions(market)[route])


def test_no_page_of_a_city_leads_to_the_admin_site(cast, market):
    city = market.neighborhood.city
    pages = [cast.gm.read("cities"), cast.gm.read("neighborhood_panel", market.neighborhood)]
    pages += [
        cast.gm.read("city", city, **at) for at in ({}, {"block": market.pk}, {"neighborhood": market.neighborhood_id})
    ]
    assert [page for page in pages if "/admin/cities" in page] == []
    assert "New block in Dockside" in text(pages[2])
