import random

import pytest

from campaigns.action import acting
from campaigns.viewer import Viewer
from cities.atlas import Atlas
from cities.models import Block, BlockKind, City, Neighborhood
from tests.crawling import visit
from tests.test_admin import save, url


def shortfalls(table, city):
    atlas = Atlas(Viewer(table.campaign, table.gm.member), city)
    return [lack for _, lacking in atlas.checklist(city.is_town) for lack in lacking]


def change(table, name, **changes):
    place = table.named(Neighborhood, name)
    form = visit(table.gm, table.url("neighborhood_panel", place)).form()
    return table.gm.do("change_neighborhood", place, **{**form.values, **changes})


def way(someone, start, goal):
    ends = {"from": start, "to": goal}
    query = {key: someone.table.named(Neighborhood, name).pk for key, name in ends.items()}
    return " ".join(someone.read("city", someone.table.named(City, "Saltmarket"), **query).split())


def test_the_starter_city_and_town_follow_the_advice_and_have_every_kind_of_block(table):
    assert {city.name: (city.neighborhoods.count(), shortfalls(table, city)) for city in table.all(City)} == {
        "Saltmarket": (4, []),
        "Harrowford": (1, []),
    }
    assert table.all(BlockKind).filter(invented=False).count() == 12
    assert set(table.all(BlockKind).filter(invented=False)) <= {block.kind for block in table.all(Block)}


@pytest.mark.parametrize(("is_town", "size"), [("on", None), ("", None), ("", 2), ("", 6)])
def test_a_generated_city_passes_the_checklist(table, is_town, size, monkeypatch):
    for seed in range(10):
        monkeypatch.setattr("campaigns.action.chance", random.Random(seed))
        table.gm.do("generate_city", is_town=is_town, size=size)
        assert shortfalls(table, table.all(City).latest("pk")) == []


def test_a_world_with_too_few_kinds_of_block_is_told_so(table):
    with acting(table.gm.member):
        table.all(BlockKind).update(beds=False)
    assert "too few kinds" in table.gm.refused("generate_city", size=2)


def test_the_checklist_names_shortfalls_and_never_refuses(table):
    change(table, "Collegium", faction=table.named(Neighborhood, "Dockside").faction, connections=[])
    with acting(table.gm.member):
        table.named(Block, "The Wet Dog").delete()
    assert shortfalls(table, table.named(City, "Saltmarket")) == [
        "Dockside",
        "Collegium",
        "Dockside lacks beds",
        "Collegium",
    ]


def test_the_safest_way_goes_round_then_through_a_passage_or_there_is_none(table):
    table.gm.do("anger", table.named(Neighborhood, "Lantern Hill"))
    assert "A safe way:</strong> Dockside → The Bastion → Collegium" in way(table.gm, "Dockside", "Collegium")
    table.gm.do("anger", table.named(Neighborhood, "The Bastion"))
    assert "There is no safe way" in way(table.gm, "Dockside", "Collegium")
    change(table, "The Bastion", safe_passage="a drain")
    assert "A safe way:</strong> Dockside → The Bastion (by a drain) → Collegium" in way(
        table.gm, "Dockside", "Collegium"
    )


def test_players_know_only_what_is_revealed_and_find_no_way_through_the_rest(table):
    assert table.player.get("city", table.named(City, "Saltmarket")).status_code == 404
    table.player.refused("stay", who=[table.mercedes], days=1, at=f"{table.named(Block, 'Keel Yard').pk}-")
    table.gm.do("travel", who=[table.mercedes], days=0, neighborhood=table.named(Neighborhood, "Dockside"))
    table.gm.do("reveal_place", "neighborhood", table.named(Neighborhood, "Collegium"))
    page = way(table.player, "Dockside", "Collegium")
    assert all(text in page for text in ("There is no way", "Keel Yard", "Here now:</strong> Mercedes"))
    assert not any(text in page for text in ("Lantern Hill", "Gannet", "advice"))
    assert "Mercedes is there" in table.gm.refused("reveal_place", "city", table.named(City, "Saltmarket"), hide="")


def test_the_admin_site_keeps_connections_within_a_city_and_deletes_an_unused_one(table):
    page = url(Neighborhood, "change", table.named(Neighborhood, "Dockside"))
    assert "only to others of its own city" in save(table, page, connections=[table.named(Neighborhood, "The Ford")])
    table.gm.client.post(url(City, "delete", table.named(City, "Saltmarket")), {"post": "yes"})
    assert table.all(Neighborhood).count() == 1


def test_a_generated_block_never_takes_the_name_of_one_elsewhere(table):
    before = table.all(Block).count()
    for _ in range(3):
        table.gm.do("generate_city", size=6)
    names = list(table.all(Block).values_list("name", flat=True))
    assert len(set(names)) == len(names) > before
