"""Saved maps in packs, and in a new campaign in the same world."""

import json

import pytest

from cities.models import Block, City
from combat.models import SavedMap
from tests.support.cast import Cast
from tests.support.packs import build_port, merge, pack_of, preview, tables_in
from tests.support.saved_maps import drawn, fight_on, save_cave


@pytest.fixture
def other(db):
    return Cast()


def test_a_city_brings_its_blocks_maps_only_with_secrets(cast, other):
    port = build_port(cast)
    _, fight = save_cave(cast, cast.named(Block, "Market"))
    assert "Cave" not in json.dumps(tables_in(pack_of(cast, "without", cities=port)))
    pack = pack_of(cast, cities=port)
    merge(other, pack)
    arrived = other.named(SavedMap, "Cave")
    assert arrived.block == other.named(Block, "Market")
    assert preview(other, pack)[1] is None
    assert drawn(fight_on(other, arrived)) == drawn(fight)


def test_a_chosen_map_goes_without_its_block_or_its_secrets(cast, other):
    build_port(cast)
    saved, _ = save_cave(cast, cast.named(Block, "Market"))
    merge(other, pack_of(cast, "without", maps=saved))
    arrived = other.named(SavedMap, "Cave")
    assert (arrived.block, arrived.foes_starts, arrived.backdrop.name) == (None, [], "")
    assert [label.text for label in arrived.labels.all()] == ["Pool"]
    assert not other.all(City).filter(name="Port").exists()


def test_taking_theirs_keeps_my_secret_labels_and_my_picture(cast, other):
    saved, fight = save_cave(cast)
    mine, _ = save_cave(other)
    cast.gm.do("remove_backdrop", fight)
    cast.gm.do("wall", fight, q=9, r=9)
    cast.gm.do("replace_saved_map", fight, saved_map=saved)
    merge(other, pack_of(cast, "without", maps=saved), "theirs")
    taken = other.named(SavedMap, "Cave")
    assert (taken.backdrop_id, taken.backdrop_width) == (mine.backdrop_id, mine.backdrop_width)
    assert [label.text for label in taken.labels.all()] == ["Pool", "Trapdoor"]
    assert (taken.walls, taken.foes_starts) == (cast.named(SavedMap, "Cave").walls, mine.foes_starts)


def test_a_map_arrives_untied_if_my_city_lacks_its_block(cast, other):
    port = build_port(cast)
    merge(other, pack_of(cast, "without", cities=port))
    save_cave(cast, cast.all(Block).get(name__startswith="Den"))
    merge(other, pack_of(cast, cities=port), "mine")
    assert other.named(SavedMap, "Cave").block is None
