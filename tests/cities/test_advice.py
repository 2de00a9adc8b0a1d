"""“Add one”, beside each piece of the game's advice that a city does not meet."""

import random

import pytest

from campaigns.log.action import acting
from characters.models import Faction
from cities.models import Block, BlockKind, City, Neighborhood
from tests.cities.test_cities import shortfalls
from tests.support.crawling import route_of, text, visit

MOST_TAPS = 60


def found(cast, neighborhoods=0, **values):
    cast.gm.do("generate_city", name="Port Ember", by_hand="", **values)
    city = cast.named(City, "Port Ember")
    for _ in range(neighborhoods):
        cast.gm.do("add_neighborhood", city)
    return city


def offered(cast, city, query=""):
    forms = visit(cast.gm, cast.url("city", city) + query).forms
    return [form.values["lack"][0] for form in forms if route_of(form.url) == "follow_advice"]


@pytest.mark.parametrize(("neighborhoods", "is_town"), [(0, None), (0, "on"), (3, "on"), (6, None)])
def test_tapping_them_all_in_any_order_meets_the_advice(cast, neighborhoods, is_town):
    with acting(cast.gm.member):
        cast.all(Faction).exclude(pk__in=cast.all(Faction).filter(secret=False)[:2]).update(secret=True)
    city = found(cast, neighborhoods, is_town=is_town)
    order = random.Random(neighborhoods)
    lacks = offered(cast, city)
    for _ in range(MOST_TAPS):
        if not lacks:
            break
        lack = order.choice(lacks)
        cast.gm.do("follow_advice", city, lack=lack)
        lacks = offered(cast, city)
        assert lack == "size" or lack not in lacks
    city.refresh_from_db()
    assert shortfalls(cast, city) == []
    assert not city.neighborhoods.filter(faction__secret=True).exists()
    assert "✕" not in cast.gm.read("city", city)


def test_a_lack_that_another_screen_has_met_is_not_met_twice(cast):
    city = found(cast, 1)
    food = f"supply-food-{city.neighborhoods.get().pk}"
    cast.gm.do("follow_advice", city, lack=food)
    assert cast.all(Block).get(neighborhood__city=city).kind.food
    assert "no longer lacks" in cast.gm.refused("follow_advice", city, lack=food)


def test_a_neighborhood_offers_only_what_it_lacks_itself(cast):
    city = found(cast, 2)
    second = city.neighborhoods.last()
    lacks = ["group", "supply-shops", "supply-food", "supply-beds", "supply-leisure", "own_block", "streets"]
    assert offered(cast, city, f"?neighborhood={second.pk}") == [f"{lack}-{second.pk}" for lack in lacks]


def test_a_supply_is_not_another_neighborhoods_only_own_kind(cast):
    city = found(cast, 2)
    first, second = city.neighborhoods.all()
    *others, spare = cast.all(BlockKind).filter(food=True)
    with acting(cast.gm.member):
        cast.all(BlockKind).exclude(pk__in=[others[0].pk, spare.pk]).update(food=False)
    cast.gm.do("add_block", first, kind=others[0])
    for _ in range(6):
        cast.gm.do("follow_advice", city, lack=f"supply-food-{second.pk}")
        assert second.blocks.get().kind == spare
        cast.gm.undo()


def test_too_many_neighborhoods_are_only_remarked_on(cast):
    city = found(cast, 7)
    assert "It has 7" in text(cast.gm.read("city", city))
    assert not any(lack.startswith("size") for lack in offered(cast, city))
    cast.gm.refused("follow_advice", city, lack="size-fewer")


def test_a_world_that_lacks_the_means_says_what_to_make(cast):
    city = found(cast, 1)
    place = cast.all(Neighborhood).get(city=city)
    with acting(cast.gm.member):
        cast.all(Faction).update(secret=True)
        cast.all(BlockKind).update(beds=False)
    assert "no faction" in cast.gm.refused("follow_advice", city, lack=f"group-{place.pk}")
    assert "No kind of block has beds" in cast.gm.refused("follow_advice", city, lack=f"supply-beds-{place.pk}")
