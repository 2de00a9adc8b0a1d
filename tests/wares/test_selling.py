from decimal import Decimal

import pytest

from campaigns.log.action import acting
from characters.models import Item, Party, Weapon
from cities.models import Block
from herblore.models import Stock
from tests.support.crawling import text
from tests.support.shopping import key, market


@pytest.fixture
def shop(cast):
    cast.gm.do("enter_block", market(cast))
    return cast


def sale(cast, name, buyer, **more):
    return {"ware": key(cast, name), "buyer": buyer, "quantity": 1} | more


def sell(cast, name, buyer, **more):
    return cast.gm.do("sell_ware", market(cast), **sale(cast, name, buyer, **more))


def fund_the_party(cast, bronze):
    cast.gm.do("money", amount=bronze, way="receive")


def buy_back(cast, seller, label, send="do", **more):
    owner = None if seller == "party" else seller
    item = next(item for item in cast.all(Item).filter(owner=owner) if item.label == label)
    data = {"seller": seller, "holding": f"item-{item.pk}", "quantity": 1} | more
    return getattr(cast.gm, send)("buy_back", market(cast), **data)


def test_a_sale_is_as_private_as_the_purse_and_can_be_undone(shop):
    told = sell(shop, "Rope", shop.mercedes, quantity=2)
    assert told == "Mercedes buys Rope × 2 at The Eel Market for 4b, and has 9s 6b."
    assert (shop.items("Mercedes")["Rope"], shop.mercedes.purse) == (2, 96)
    assert told in shop.player.log()
    assert "Rope" not in shop.other.log()
    shop.gm.undo()
    assert ("Rope" in shop.items("Mercedes"), shop.mercedes.purse) == (False, 100)


def test_arrows_come_by_the_bundle_and_join_those_that_the_bow_shoots(shop):
    before = shop.items("Jane")["Arrows"]
    assert "Arrows × 20 at The Eel Market for 4b" in sell(shop, "Arrows", shop.jane, quantity=2)
    assert shop.items("Jane")[shop.jane.weapon.ammunition] == before + 20


def test_a_bought_weapon_is_a_weapon(shop):
    sell(shop, "Dagger", shop.mercedes)
    assert shop.mercedes.items.filter(weapon=shop.named(Weapon, "Dagger")).exists()


@pytest.mark.parametrize(
    ("haggling", "words", "paid"),
    [
        ({"haggle": "less"}, "for 4b, haggled from 6b", 4),
        ({"haggle": "more"}, "for 8b, haggled from 6b", 8),
        ({"haggle": "free"}, "for nothing, haggled from 6b", 0),
        ({"haggle": "half", "amount": "1s 1b"}, "for 1s 1b, haggled from 6b", 11),
        ({"amount": "6"}, "for 6b, and has", 6),
    ],
)
def test_haggling_is_told(shop, haggling, words, paid):
    assert words in sell(shop, "Lantern", shop.mercedes, **haggling)
    assert shop.mercedes.purse == 100 - paid


def test_only_a_gift_is_haggled_down_to_nothing(shop):
    assert "for 1b, and has" in sell(shop, "Sack", shop.mercedes, haggle="half")


def test_the_party_buys_for_its_stash_or_pays_for_someone(shop):
    fund_the_party(shop, 10)
    assert sell(shop, "Rope", "party") == "The party buys Rope at The Eel Market for 2b, and has 8b."
    assert [item.label for item in shop.all(Item).filter(owner=None)] == ["Rope"]
    sell(shop, "Lantern", shop.mercedes, party_pays="on")
    assert (shop.all(Party).get().purse, shop.mercedes.purse, shop.items("Mercedes")["Lantern"]) == (2, 100, 1)
    assert "The party pays 6b (for Mercedes), and has 2b." in shop.other.log()
    assert "Lantern" not in shop.other.log()


def test_herbs_go_by_the_ounce_to_a_person(shop):
    shop.gm.do("add_ware", market(shop), name="Catnip", price="3")
    assert "0.5 oz of Catnip leaves at The Eel Market for 2b" in sell(shop, "Catnip leaves", shop.jane, quantity="0.5")
    assert shop.all(Stock).get().ounces == Decimal("0.5")
    assert "keeps no herbs" in shop.gm.refused("sell_ware", market(shop), **sale(shop, "Catnip leaves", "party"))


@pytest.mark.parametrize(
    ("name", "more", "reason"),
    [
        ("Lantern", {"quantity": 9}, "Jane has 5s, which is 4b short. Haggle, sell fewer, or pay from the party's"),
        ("Lantern", {"party_pays": "on"}, "The party has 0b, which is 6b short"),
        ("Rope", {"quantity": "1.5"}, "whole number"),
        ("Rope", {"shown": 1}, "The price has just changed to 2b"),
        ("Rope", {"buyer": None}, "Tap who buys it"),
        ("Plate", {}, "no longer sold here"),
    ],
)
def test_a_sale_is_refused_with_the_reason(shop, name, more, reason):
    assert reason in shop.gm.refused("sell_ware", market(shop), **sale(shop, name, shop.jane) | more)


def test_the_log_does_not_name_a_block_that_players_do_not_know(cast):
    with acting(cast.gm.member):
        cast.all(Block).update(revealed=False)
    assert sell(cast, "Rope", cast.mercedes) == "Mercedes buys Rope for 2b, and has 9s 8b."


def test_the_panel_works_out_the_deal_and_who_is_short(shop):
    panel = shop.gm.read("ware_panel", market(shop), ware=key(shop, "Lantern"), quantity=12, haggle="less")
    assert "Sell Lantern × 12 for 5s 4b to" in text(panel)
    assert "Jane 4b short" in text(panel)


def test_a_readied_weapon_is_bought_back_at_half_price_and_leaves_the_hand(shop):
    assert "Has 1, readied" in text(shop.gm.read("buy_back_panel", market(shop), seller=shop.mercedes.pk))
    told = buy_back(shop, shop.mercedes, "Sword")
    assert told == "Mercedes sells Sword at The Eel Market for 7b, and has 1g 7b."
    assert shop.mercedes.weapon is None
    shop.gm.undo()
    assert shop.mercedes.weapon.name == "Sword"


def test_buying_back_follows_the_blocks_price_or_a_typed_one(shop):
    fund_the_party(shop, 10)
    sell(shop, "Rope", "party", quantity=3)
    shop.gm.do("change_ware", market(shop), ware=key(shop, "Rope"), price="8")
    assert "The party sells Rope × 2 at The Eel Market for 8b" in buy_back(shop, "party", "Rope", quantity=2)
    assert "has only Rope" in buy_back(shop, "party", "Rope", "refused", quantity=2)
    assert "whole number" in buy_back(shop, "party", "Rope", "refused", quantity="0.5")
    assert "for 5b, haggled from 4b" in buy_back(shop, "party", "Rope", amount="5")


def test_what_would_fetch_nothing_needs_a_price(shop):
    assert "less than a bronze" in buy_back(shop, shop.jane, "Arrows", "refused")
    assert "Arrows × 10 at The Eel Market for 1b" in buy_back(shop, shop.jane, "Arrows", quantity=10)
    shop.gm.do("acquire", shop.jane, name="A sealed letter", quantity=1)
    assert "A sealed letter at The Eel Market for 3s, and has" in buy_back(
        shop, shop.jane, "A sealed letter", amount=30
    )


def test_herbs_are_bought_back(shop):
    shop.gm.do("add_ware", market(shop), name="Catnip leaves", price="4")
    sell(shop, "Catnip leaves", shop.jane, quantity=2)
    holding = f"stock-{shop.all(Stock).get().pk}"
    told = shop.gm.do("buy_back", market(shop), seller=shop.jane, holding=holding, quantity="1.5")
    assert "sells 1.5 oz of Catnip leaves at The Eel Market for 3b" in told
    assert shop.all(Stock).get().ounces == Decimal("0.5")
    assert "no longer there" in shop.gm.refused("buy_back", market(shop), seller="party", holding=holding, quantity=1)
