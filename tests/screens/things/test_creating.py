"""Making things from their names, and the ways to their pages."""

import pytest

from campaigns.log.action import acting
from characters.models import Weapon
from cities.models import BlockKind, City, Neighborhood
from journal.models import Page
from journal.queries.name_index import LINKED, name_column
from screens.queries.things.kinds import NOUNS
from tests.support.cast import snapshot
from tests.support.crawling import visit
from wares.models import Good


def test_every_kind_that_a_link_can_mean_can_be_made():
    assert set(NOUNS) == set(LINKED) - {"fight"}  # A fight needs more than a name, and has its own panel.


@pytest.mark.parametrize("kind", NOUNS)
def test_a_link_to_nothing_works_once_its_thing_is_made(cast, kind):
    cast.gm.do("new_thing", kind="city", name="Port")
    cast.gm.do("new_thing", kind="neighborhood", name="Quay", city=cast.named(City, "Port"))
    cast.gm.do("save_page", title="Rumours", text="Beware [[Old Gull]].", audience="all")
    rumours = cast.all(Page).get(title="Rumours")
    offer = f"{cast.url('new_thing_panel')}?name=Old+Gull"
    assert offer in cast.gm.read("page", rumours)
    assert offer not in cast.player.read("page", rumours)
    form = visit(cast.gm, offer).form("new_thing")
    assert {"kind": kind} in form.buttons
    first_choices = {name: options[0] for name, options in form.choices.items()}
    cast.gm.do("new_thing", **(dict(form.values) | first_choices), kind=kind)

    made = cast.all(LINKED[kind]).get(**{name_column(kind): "Old Gull"})
    assert "Old Gull" in visit(cast.gm, cast.last_event.goto).html
    assert "leads nowhere" not in cast.gm.read("page", rumours)
    if kind != "page":
        assert "Rumours" in visit(cast.gm, cast.url("about", kind, made)).html.partition("Mentioned in")[2]
    assert ("Old Gull" in cast.player.read("page", rumours)) == (kind in ("herb", "weapon", "armour"))
    assert "Old Gull" not in cast.player.log()


def test_the_link_works_after_the_wrong_kind_was_made_and_undone(cast):
    cast.gm.do("save_page", title="Rumours", text="Beware [[Old Gull|him]].", audience="all")
    cast.gm.do("save_text", "character", cast.jane, "gm_notes", text="Owes [[Old Gull]].", was="")
    cast.gm.do("new_thing", kind="city", name="Old Gull")
    cast.gm.undo()
    before = snapshot()
    cast.gm.do("new_thing", kind="faction", name="Old Gull")
    address = cast.last_event.goto
    assert f'href="{address}">him<' in cast.gm.read("page", cast.all(Page).get(title="Rumours"))
    assert f'href="{address}">Old Gull<' in cast.gm.read("about", "character", cast.jane)
    cast.gm.undo()
    assert snapshot() == before


def test_what_cannot_be_made_is_refused_in_words(cast):
    assert cast.gm.refused("new_thing", kind="faction", name="  ") == "Type a name."
    assert "already has one" in cast.gm.refused("new_thing", kind="weapon", name="sword")
    assert "longer than 60" in cast.gm.refused("new_thing", kind="herb", name="x" * 61)
    assert "Pick the city" in cast.gm.refused("new_thing", kind="neighborhood", name="Quay")
    kind = cast.all(BlockKind).first()
    assert "Pick the neighborhood" in cast.gm.refused("new_thing", kind="block", name="Inn", block_kind=kind)
    assert not cast.all(Neighborhood).filter(name="Quay").exists()


def test_the_panel_points_to_what_has_the_name_already(cast):
    assert cast.url("about", "weapon", cast.named(Weapon, "Sword")) in cast.gm.read("new_thing_panel", name="sword")


def test_a_list_is_narrowed_by_name_and_offers_to_make_what_it_lacks(cast):
    found = cast.player.read("items", name="SWÖRD")
    assert cast.url("about", "weapon", cast.named(Weapon, "Sword")) in found
    assert cast.url("about", "weapon", cast.named(Weapon, "Bow")) not in found
    assert cast.url("new_thing_panel") not in found
    page = visit(cast.gm, f"{cast.url('items')}?name=Harpoon")
    panel = visit(cast.gm, next(link for link in page.links if link.startswith(cast.url("new_thing_panel"))))
    form = panel.form("new_thing")
    assert form.values["name"] == ["Harpoon"]
    assert form.buttons == [{"kind": "good"}, {"kind": "weapon"}, {"kind": "armour"}]


def test_gear_lists_and_the_rules_lead_to_an_items_page(cast):
    sword = cast.url("about", "weapon", cast.named(Weapon, "Sword"))
    assert sword in cast.player.read("gear")
    assert sword in cast.player.read("rules")


def test_something_carried_leads_to_its_good_if_the_player_knows_of_that(cast):
    cast.gm.do("new_thing", kind="good", name="Moon Lamp")
    lamp = cast.named(Good, "Moon Lamp")
    with acting(cast.gm.member):
        cast.mercedes.items.create(campaign=cast.campaign, name="moon lamps")
    assert cast.url("about", "good", lamp) in cast.gm.read("gear", cast.mercedes)
    assert cast.url("about", "good", lamp) not in cast.player.read("gear")
    cast.gm.do("reveal_thing", "good", lamp)
    assert cast.url("about", "good", lamp) in cast.player.read("gear")


def test_a_name_that_a_fight_has_is_said_to_be_in_use(demo):
    assert "ledge</a> (fight)" in demo.gm.read("new_thing_panel", name="The griffon's ledge")
