"""What goes into a pack, and what never does."""

import re

import pytest
from django.db.models import CASCADE, BooleanField

from campaigns import pictures
from campaigns.log.action import acting
from campaigns.log.triggers import game_tables
from characters.models import CreatureKind, Trade
from cities.models import City
from tests.support import secrets
from tests.support.cast import Cast
from tests.support.packs import SECRET, build_port, pack_of, tables_in
from tests.support.pictures import png
from tests.support.zips import unzipped
from transfer.campaign_file.format import columns, links, models
from transfer.packs.tables import NEVER_PACKED, PACKED, carried_links, is_thing


@pytest.fixture
def port(cast):
    return build_port(cast)


def names(pack, table):
    return {row["name"] for row in tables_in(pack)[table]}


def colours_in(pack):
    digests = {pictures.decode(png(name), "").digest: name for name in ("red", "green", "black", "blue", "white")}
    return {digests[name[9:-5]] for name in unzipped(pack) if name.startswith("pictures/")}


def test_every_table_is_in_packs_or_out_of_them():
    out = set(NEVER_PACKED)
    for model in models().values():
        needed = [link for link in links(model).values() if not link.null and link.remote_field.on_delete is CASCADE]
        if any(link.related_model in out for link in needed):
            out.add(model)
    assert set(game_tables().values()) - out == set(PACKED), "Place each new table, in transfer/packs/tables.py."


@pytest.mark.parametrize("model", PACKED, ids=lambda model: model.__name__)
def test_a_packed_table_declares_its_key_and_its_secrets(model):
    table = PACKED[model]
    assert {*table.part_of, *table.key, *table.play, *table.private} <= set(columns(model))
    assert all(link.related_model in PACKED for link in carried_links(model).values())
    assert not is_thing(model) or table.key == ("name",)
    switches = [name for name, field in columns(model).items() if isinstance(field, BooleanField)]
    hiding = {name for name in switches if re.search("secret|hidden|revealed|known|private|public", name)}
    assert hiding == {switch.column for switch in table.switches}


def test_a_city_brings_what_it_needs_and_nothing_of_the_party(cast, port):
    pack = pack_of(cast, cities=port)
    tables = tables_in(pack)
    assert names(pack, "characters.character") == {"Brill", "Tam", "Cousin", f"Spy {SECRET}", f"Lodger {SECRET}"}
    assert names(pack, "characters.weapon") == {"Sword", "Bow"}
    assert names(pack, "cities.city") == {"Port"}
    assert colours_in(pack) == {"red", "green", "black", "blue", "white"}
    counts = {"cities.block": 3, "cities.hook": 3, "cities.pin": 2, "cities.home": 4, "characters.tie": 4}
    counts |= {"cities.neighborhood_connections": 4, "wares.blockware": 6, "characters.track": 1, "characters.item": 1}
    assert {name: len(tables[name]) for name in counts} == counts
    assert not re.search(b'Mercedes|Jane|Roofs|"angered": true', unzipped(pack)["pack.json"])
    assert {row["damage"] for row in tables["characters.character"]} == {0}


def test_a_pack_without_secrets_holds_none(cast, port):
    pack = pack_of(cast, "without", cities=port)
    assert not any(SECRET in name or SECRET.encode() in content for name, content in unzipped(pack).items())
    assert b"987654" not in unzipped(pack)["pack.json"]
    assert colours_in(pack) == {"red", "green", "blue"}
    assert names(pack, "characters.character") == {"Brill", "Tam", "Cousin"}
    tables = tables_in(pack)
    assert [row["text"] for row in tables["cities.hook"]] == ["A bell rings."]
    assert [row["want"] for row in tables["characters.character"]] == ["", "A boat", ""]
    assert [row["dropped"] for row in tables["wares.blockware"]] == [True, False, False]
    assert tables["cities.block"][0]["description"] == (
        "[[character:1!Brill]] and (unknown) met (unknown), a man, (unknown) and [[Unrelated]]. "
        "(unknown) (unknown) [[Nowhere]]  ![[picture:3!]]"
    )


def test_a_secret_map_stays_behind_with_its_pins(cast, port):
    with acting(cast.gm.member):
        cast.all(City).update(map_is_secret=True)
    pack = pack_of(cast, "without", cities=port)
    assert (colours_in(pack), tables_in(pack)["cities.pin"]) == ({"red", "blue"}, [])


def test_something_hidden_that_is_chosen_keeps_its_public_side(cast):
    with acting(cast.gm.member):
        cast.all(CreatureKind).update(description=SECRET, lore="Big.", known=False)
    kind = cast.all(CreatureKind).first()
    (row,) = tables_in(pack_of(cast, "without", creatures=kind))["characters.creaturekind"]
    assert (row["name"], row["health"], row["lore"], row["description"]) == (kind.name, kind.health, "Big.", "")


def test_the_demos_known_cities_and_its_trades_leave_without_its_secrets(demo):
    secrets.plant(demo)
    chosen = {"cities": demo.all(City).filter(revealed=True), "trades": demo.all(Trade)}
    query = {name: list(rows.values_list("pk", flat=True)) for name, rows in chosen.items()}
    for choice, holds_them in (("with", True), ("without", False)):
        content = unzipped(demo.gm.get("export_pack", secrets=choice, **query).getvalue())["pack.json"].decode()
        rows_with_secrets = [line for line in content.splitlines() if secrets.GM_ONLY in line]
        assert bool(rows_with_secrets) == holds_them, "\n".join(rows_with_secrets)
        assert secrets.MERCEDES_ONLY not in content


def test_a_wrong_choice_is_refused(cast):
    others = Cast().all(Trade).first()
    for query, words in [({}, "Choose at least one"), ({"trades": others.pk}, "no longer there")]:
        response = cast.gm.get("export_pack", secrets="with", **query)
        assert (response.status_code, words in response.text) == (422, True)
    assert cast.player.get("export_pack", secrets="with", trades=cast.all(Trade).first().pk).status_code == 403
