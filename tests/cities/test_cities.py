import random

import pytest

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from cities.models import Block, BlockKind, City, Neighborhood
from cities.queries.atlas import Atlas
from rulebook.cities import checklist
from tests.support.admin_site import save, url
from tests.support.crawling import text, visit


def shortfalls(cast, city):
    atlas = Atlas(Viewer(cast.campaign, cast.gm.member), city)
    return [lack for _, lacking in checklist(atlas.quarters(), city.is_town) for lack in lacking]


def change(cast, name, **changes):
    place = cast.named(Neighborhood, name)
    form = visit(cast.gm, cast.url("neighborhood_panel", place)).form()
    return cast.gm.do("change_neighborhood", place, **{**form.values, **changes})


def way(someone, start, goal):
    ends = {"from": start, "to": goal}
    query = {key: someone.cast.named(Neighborhood, name).pk for key, name in ends.items()}
    return " ".join(someone.read("city", someone.cast.named(City, "Saltmarket"), **query).split())


def test_the_starter_city_and_town_follow_the_advice_and_have_every_kind_of_block(cast):
    assert {city.name: (city.neighborhoods.count(), shortfalls(cast, city)) for city in cast.all(City)} == {
        "Saltmarket": (4, []),
        "Harrowford": (1, []),
    }
    assert cast.all(BlockKind).filter(invented=False).count() == 12
    assert set(cast.all(BlockKind).filter(invented=False)) <= {block.kind for block in cast.all(Block)}


@pytest.mark.parametrize(("is_town", "size"), [("on", None), ("", None), ("", 2), ("", 6)])
def test_a_generated_city_passes_the_checklist(cast, is_town, size, monkeypatch):
    for seed in range(10):
        monkeypatch.setattr("campaigns.log.action.chance", random.Random(seed))
        cast.gm.do("generate_city", is_town=is_town, size=size)
        assert shortfalls(cast, cast.all(City).latest("pk")) == []


def test_a_world_with_too_few_kinds_of_block_is_told_so(cast):
    with acting(cast.gm.member):
        cast.all(BlockKind).update(beds=False)
    assert "too few kinds" in cast.gm.refused("generate_city", size=2)


def test_the_checklist_names_shortfalls_and_never_refuses(cast):
    change(cast, "Collegium", faction=cast.named(Neighborhood, "Dockside").faction, connections=[])
    with acting(cast.gm.member):
        cast.named(Block, "The Wet Dog").delete()
    assert shortfalls(cast, cast.named(City, "Saltmarket")) == [
        "Dockside",
        "Collegium",
        "Dockside lacks beds",
        "Collegium",
    ]


def test_the_safest_way_goes_round_then_through_a_passage_or_there_is_none(cast):
    cast.gm.do("anger", cast.named(Neighborhood, "Lantern Hill"))
    assert "A safe way:</strong> Dockside → The Bastion → Collegium" in way(cast.gm, "Dockside", "Collegium")
    cast.gm.do("anger", cast.named(Neighborhood, "The Bastion"))
    assert "There is no safe way" in way(cast.gm, "Dockside", "Collegium")
    change(cast, "The Bastion", safe_passage="a drain")
    assert "A safe way:</strong> Dockside → The Bastion (by a drain) → Collegium" in way(
        cast.gm, "Dockside", "Collegium"
    )


def test_players_know_only_what_is_revealed_and_find_no_way_through_the_rest(cast):
    assert cast.player.get("city", cast.named(City, "Saltmarket")).status_code == 404
    cast.player.refused("stay", who=[cast.mercedes], days=1, at=f"{cast.named(Block, 'Keel Yard').pk}-")
    cast.gm.do("travel", who=[cast.mercedes], days=0, neighborhood=cast.named(Neighborhood, "Dockside"))
    cast.gm.do("reveal_place", "neighborhood", cast.named(Neighborhood, "Collegium"))
    page = way(cast.player, "Dockside", "Collegium")
    assert all(words in page for words in ("There is no way", "Keel Yard", "The party is here"))
    assert not any(words in page for words in ("Lantern Hill", "Gannet", "advice"))
    assert "Mercedes is there" in cast.gm.refused("reveal_place", "city", cast.named(City, "Saltmarket"), hide="")


def test_the_admin_site_keeps_connections_within_a_city_and_deletes_an_unused_one(cast):
    page = url(Neighborhood, "change", cast.named(Neighborhood, "Dockside"))
    assert "only to others of its own city" in save(cast, page, connections=[cast.named(Neighborhood, "The Ford")])
    cast.gm.client.post(url(City, "delete", cast.named(City, "Saltmarket")), {"post": "yes"})
    assert cast.all(Neighborhood).count() == 1


def test_a_generated_block_never_takes_the_name_of_one_elsewhere(cast):
    before = cast.all(Block).count()
    for _ in range(3):
        cast.gm.do("generate_city", size=6)
    names = list(cast.all(Block).values_list("name", flat=True))
    assert len(set(names)) == len(names) > before


def test_the_list_of_cities_is_paged(cast, monkeypatch):
    monkeypatch.setattr("cities.views.cities.CITIES_ON_A_PAGE", 1)
    first, second = (text(cast.gm.read("cities", page=number)) for number in (1, 2))
    assert "Harrowford" in first
    assert "1 to 1 of 2" in first
    assert "2 to 2 of 2" in second


def test_the_stay_panel_pages_its_cities_from_the_one_where_the_party_is(cast, monkeypatch):
    monkeypatch.setattr("cities.views.plans.CITIES_IN_THE_STAY_PANEL", 1)
    cast.gm.do("travel", who=[cast.mercedes], days=0, neighborhood=cast.named(Neighborhood, "The Ford"))
    first, second = (cast.gm.read("stay_panel", who=cast.mercedes.pk, page=number) for number in (1, 2))
    assert ("The Toll Green" in first, "Keel Yard" in first) == (True, False)
    assert ("The Toll Green" in second, "Keel Yard" in second) == (False, True)


@pytest.mark.parametrize("key", ["{pk}-lavish", "0{pk}-", "{pk}", "-", "9" * 30 + "-"])
def test_a_stay_names_a_block_and_a_descriptor_that_are_on_offer(cast, key):
    at = key.format(pk=cast.named(Block, "Keel Yard").pk)
    assert "not on offer" in cast.gm.refused("stay", who=[cast.mercedes], days=1, at=at)
