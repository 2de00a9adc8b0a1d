"""A city's map and its pins."""

import re

import pytest

from cities.models import Block, City, Neighborhood, Pin
from tests.support.pictures import sees, upload


@pytest.fixture
def city(cast):
    cast.gm.do("reveal_place", "block", cast.all(Block).get(name="The Eel Market").pk)
    saltmarket = cast.all(City).filter(name="Saltmarket")
    cast.gm.do("set_map", saltmarket.get(), picture=upload())
    return saltmarket.get()


def key_of(cast, model, name):
    return f"{model.__name__.lower()}:{cast.all(model).get(name=name).pk}"


def test_a_pin_is_set_moved_and_taken_out(cast, city):
    market = key_of(cast, Block, "The Eel Market")
    assert "is pinned" in cast.gm.do("set_pin", city, place=market, across="10", down="99.9")
    assert "has moved" in cast.gm.do("set_pin", city, place=market, across="42.5", down="0")
    assert 'x="42.5%" y="0.0%"' in cast.player.read("city", city)
    cast.gm.undo()
    assert list(cast.all(Pin).values_list("across", "down")) == [(100, 999)]
    cast.gm.do("remove_pin", cast.all(Pin).get())
    assert 'id="pin-' not in cast.player.read("city", city)


def test_a_pin_lies_on_the_map_of_its_own_city(cast, city):
    market = key_of(cast, Block, "The Eel Market")
    for wrong in ("101", "-1", "nan", ""):
        assert "from 0 to 100" in cast.gm.refused("set_pin", city, place=market, across=wrong, down="5")
    elsewhere = cast.all(Neighborhood).exclude(city=city).first()
    assert "Pick again" in cast.gm.refused("set_pin", city, place=f"neighborhood:{elsewhere.pk}", across=5, down=5)
    cast.gm.do("remove_map", city)
    assert "has no map" in cast.gm.refused("set_pin", city, place=market, across=5, down=5)


def test_players_get_only_the_pins_of_places_that_they_know(cast, city):
    for model, name in [(Neighborhood, "Dockside"), (Neighborhood, "Collegium"), (Block, "The Chained Shelves")]:
        cast.gm.do("set_pin", city, place=key_of(cast, model, name), across=5, down=5)
    assert cast.gm.read("city", city).count('class="pin ') == 3
    assert cast.player.read("city", city).count('class="pin ') == 1


def test_a_secret_map_is_neither_shown_nor_served(cast, city):
    assert sees(cast.player, city.map_id)
    cast.gm.do("set_map_secrecy", city, secret="1")
    assert "city-map" not in cast.player.read("city", city)
    assert not sees(cast.player, city.map_id)
    cast.gm.do("set_map_secrecy", city)
    assert sees(cast.player, city.map_id)
    cast.gm.do("reveal_place", "city", city.pk, hide="1")
    assert not sees(cast.player, city.map_id)


def test_a_name_goes_below_its_pin_where_it_would_cover_another(cast, city):
    cast.gm.do("set_pin", city, place=key_of(cast, Block, "The Eel Market"), across=40, down=34)
    assert re.search(r'<text y="-15"[^>]*>The Eel Market', cast.gm.read("city", city))
    cast.gm.do("set_pin", city, place=key_of(cast, Neighborhood, "Dockside"), across=35, down=30)
    shown = cast.gm.read("city", city)
    assert re.search(r'<text y="24"[^>]*>The Eel Market', shown)
    assert re.search(r'<text y="-15"[^>]*>Dockside', shown)
