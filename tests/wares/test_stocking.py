import pytest
from django.db import connection
from django.template import engines
from django.test.utils import CaptureQueriesContext

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from characters.models import TradeGear, Weapon
from cities.models import Block, BlockKind, Neighborhood
from herblore.models import Herb
from rulebook.errors import RuleError
from tests.support.cast import snapshot
from tests.support.crawling import text
from tests.support.shopping import key, market, prices
from tests.support.spreadsheets import load
from transfer import starter
from wares.actions import stocking
from wares.models import BlockWare, Good, KindWare
from wares.queries.outlets import where_sold
from wares.queries.stalls import wares_of


def other_market(cast):
    return cast.all(Block).filter(kind__name="Market").exclude(name="The Eel Market").first()


def test_the_starter_world_has_goods_for_what_the_game_names(cast):
    goods = set(cast.all(Good).filter(invented=True).values_list("name", flat=True))
    ammunition = set(cast.all(Weapon).exclude(ammunition="").values_list("ammunition", flat=True))
    gear = set(cast.all(TradeGear).exclude(name="").values_list("name", flat=True))
    assert len(goods) >= 40
    assert {"Rope", *ammunition, *gear} <= goods
    assert cast.all(KindWare).count() == sum(map(len, starter.read("default_wares").values()))


def test_a_new_market_sells_rope_at_once_in_two_queries(cast):
    with acting(cast.gm.member):
        place, kind = cast.all(Neighborhood).first(), cast.named(BlockKind, "Market")
        block = Block.objects.create(campaign=cast.campaign, neighborhood=place, kind=kind, name="New")
    with CaptureQueriesContext(connection) as queries:
        assert prices(cast.gm, block)["Rope"] == 2
    assert len(queries) == 2


def test_a_block_reprices_drops_and_goes_back_to_its_kind(cast):
    block, rope = market(cast), key(cast, "Rope")
    usual = prices(cast.gm, block)
    assert cast.gm.do("change_ware", block, ware=rope, price="4b") == "Rope now costs 4b. It was 2b."
    assert list(prices(cast.player, block).items()) == list((usual | {"Rope": 4}).items())
    assert prices(cast.gm, other_market(cast))["Rope"] == 2
    assert "already" in cast.gm.refused("change_ware", block, ware=rope, price="4b")
    assert cast.gm.do("drop_ware", block, ware=rope) == "The Eel Market no longer sells Rope."
    assert "Rope" not in prices(cast.gm, block)
    assert "Bring back Rope" in cast.gm.read("stall", block)
    cast.gm.do("restore_ware", block, ware=rope)
    assert prices(cast.gm, block) == usual
    cast.gm.do("add_ware", block, name="plate")
    assert next(iter(prices(cast.gm, block).items())) == ("Plate", 400)
    cast.gm.do("restore_wares", block)
    assert not cast.all(BlockWare).exists()
    assert "Rope" not in cast.player.log()


def test_a_kinds_wares_reach_every_block_that_has_not_said_otherwise(cast):
    kind, rope = cast.named(BlockKind, "Market"), key(cast, "Rope")
    cast.gm.do("change_ware", market(cast), ware=rope, price="9")
    told = cast.gm.do("change_default_ware", kind, ware=rope, price="3")
    assert told == "Rope now costs 3b in the usual Market. It was 2b."
    assert [prices(cast.gm, block)["Rope"] for block in (market(cast), other_market(cast))] == [9, 3]
    assert cast.gm.do("add_default_ware", kind, name="Tent") == "The usual Market now sells Tent for 1s 2b."
    assert prices(cast.gm, market(cast))["Tent"] == 12
    cast.gm.do("drop_default_ware", kind, ware=rope)
    assert [prices(cast.gm, block).get("Rope") for block in (market(cast), other_market(cast))] == [9, None]


def test_a_price_set_back_by_hand_follows_the_kind_again(cast):
    for price in (5, 2):
        cast.gm.do("change_ware", market(cast), ware=key(cast, "Rope"), price=price)
    assert not cast.all(BlockWare).exists()


def test_a_new_name_makes_a_good_and_one_undo_takes_both_back(cast):
    before = snapshot()
    assert "is new. Type its price" in cast.gm.refused("add_ware", market(cast), name="Eel pie")
    told = cast.gm.do("add_ware", market(cast), name="Eel pie", price="2b")
    assert told == "The Eel Market now sells Eel pie for 2b."
    assert not cast.named(Good, "Eel pie").invented
    cast.gm.undo()
    assert snapshot() == before


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("arrow", "already sells Arrows for 2b"),
        ("Saltwort", "Name the part: Saltwort stems or Saltwort ash"),
        ("x" * 61, "at most 60"),
        ("", "Type what is sold"),
    ],
)
def test_adding_is_refused_with_the_reason(cast, name, reason):
    assert reason in cast.gm.refused("add_ware", market(cast), name=name)


def test_a_list_has_a_limit(cast, monkeypatch):
    monkeypatch.setattr(stocking, "MOST_WARES", len(prices(cast.gm, market(cast))))
    assert "Drop one first" in cast.gm.refused("add_ware", market(cast), name="Tent")


def test_what_is_under_the_counter_is_hidden_from_players(cast):
    block, rope = market(cast), key(cast, "Rope")
    cast.gm.do("enter_block", block)
    cast.gm.do("change_ware", block, ware=rope, price="2", secret="on")
    assert "Rope" in cast.gm.read("stall", block)
    assert "Rope" not in cast.player.read("stall", block)
    assert cast.player.get("ware_panel", block, ware=rope).status_code == 404
    assert "no longer sold" in cast.player.refused("ask_to_buy", block, ware=rope, quantity=1, buyer=cast.mercedes)


def test_tiles_stop_at_the_most_and_are_no_links_on_the_tv(cast):
    def drawn(someone):
        viewer, block = Viewer(cast.campaign, someone.member), market(cast)
        template = '{% from "wares/components.html" import ware_list with context %}{{ ware_list(block, wares, 3) }}'
        context = {"viewer": viewer, "block": block, "wares": wares_of(viewer, block)}
        return engines["jinja2"].from_string(template).render(context)

    assert text(drawn(cast.player)) == "Rope 2b Rations × 3 1b Torches × 3 1b 12 more wares"
    assert text(drawn(cast.tv)).endswith("Torches × 3 1b and 12 more")
    assert "href" not in drawn(cast.tv)


def test_a_good_made_for_under_the_counter_is_unknown_until_it_is_on_open_sale(cast):
    block = market(cast)
    cast.gm.do("enter_block", block)
    cast.gm.do("add_ware", block, name="Forged pass", price="30", secret="on")
    cast.gm.do("add_ware", other_market(cast), name="Forged pass")
    good = cast.named(Good, "Forged pass")
    assert "Forged pass" not in cast.player.read("search", q="forged")
    assert cast.player.get("about", "good", good).status_code == 404
    cast.gm.do("change_ware", block, ware=key(cast, "Forged pass"), price="30")
    assert "Forged pass" in cast.player.read("search", q="forged")
    assert "Forged pass" in prices(cast.player, block)
    assert "Forged pass" not in prices(cast.player, other_market(cast))


def test_a_repriced_secret_stays_one_when_its_kind_drops_it(cast):
    block, picks = cast.all(Block).get(kind__name="Workshops"), key(cast, "Lockpicks")
    cast.gm.do("change_ware", block, ware=picks, price="20", secret="on")
    cast.gm.do("drop_default_ware", block.kind, ware=picks)
    assert (prices(cast.gm, block)["Lockpicks"], "Lockpicks" in prices(cast.player, block)) == (20, False)


def test_where_a_thing_is_sold_is_told_only_of_known_blocks_and_open_wares(cast):
    def outlets(someone, thing):
        found = where_sold(Viewer(cast.campaign, someone.member), thing)
        return [(outlet.block, outlet.ware.name, outlet.ware.price) for outlet in found]

    cast.gm.do("enter_block", market(cast))
    cast.gm.do("change_ware", market(cast), ware=key(cast, "Rope"), price="1")
    cast.gm.do("add_ware", market(cast), name="Saltwort ash", price="7", secret="on")
    rope, saltwort = cast.named(Good, "Rope"), cast.named(Herb, "Saltwort")
    assert outlets(cast.player, rope)[0] == ("The Eel Market", "Rope", 1)
    assert len(outlets(cast.player, rope)) < len(outlets(cast.gm, rope)) == 4
    assert ("The Eel Market", "Saltwort ash", 7) in set(outlets(cast.gm, saltwort)) - set(
        outlets(cast.player, saltwort)
    )


def test_an_older_campaign_takes_the_starter_goods_in_one_undoable_tap(cast):
    with acting(cast.gm.member):
        cast.all(KindWare).delete()
        cast.all(Good).delete()
        cast.all(BlockKind).filter(name="Inn").update(name="Tavern")
    cast.gm.do("add_ware", market(cast), name="ROPE", price="5")
    before = snapshot()
    assert "Add the starter goods" in cast.gm.read("stall", market(cast))
    assert "Added from the starter world: 42 goods" in cast.gm.do("add_starter_goods")
    added = cast.last_event
    assert {"ROPE": 5, "Lantern": 6}.items() <= prices(cast.gm, market(cast)).items()
    assert "Add the starter goods" not in cast.gm.read("stall", market(cast))
    assert "already has" in cast.gm.refused("add_starter_goods")
    cast.gm.undo(added)
    assert snapshot() == before


def test_goods_come_from_a_spreadsheet_and_blocks_follow_their_prices(cast):
    load(cast, "goods", "Item;Cost;Pack size;Secret\nrope;3b;;\nCaltrops;1s 2b;12;yes\n")
    caltrops = cast.named(Good, "Caltrops")
    assert (caltrops.price, caltrops.bundle, caltrops.secret, caltrops.invented) == (12, 12, True, False)
    assert next(price for name, price in prices(cast.gm, market(cast)).items() if name.lower() == "rope") == 3
    with pytest.raises(RuleError, match="bundle"):
        load(cast, "goods", "name,bundle\nRope,0\n")
