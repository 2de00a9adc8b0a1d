import pytest

from tests.support.shopping import market


@pytest.fixture
def shop(live):
    live.gm.do("enter_block", market(live))
    return live


def tap_buyer(gm, name):
    gm.press(gm.within().get_by_role("button", name=name))


def test_the_gm_sells_haggles_and_buys_back_from_the_table(shop, screen):
    gm = screen(shop.gm)
    with gm.budget(3):
        gm.tap("Rope", ".wares")
        tap_buyer(gm, "Mercedes")
    gm.sees("Mercedes buys Rope at The Eel Market for 2b", "#ledger")

    gm.tap("Rope", ".wares")
    gm.type("quantity", 30)
    gm.sees("Sell Rope × 30 for 6s to", "#panel")
    gm.page.keyboard.press("Enter")
    gm.settle()
    gm.sees("Tap who buys it", "#panel")
    tap_buyer(gm, "Jane")
    gm.sees("Jane has 5s, which is 1s short", "#panel")
    gm.tap("Half")
    tap_buyer(gm, "Jane")
    gm.sees("for 3s, haggled from 6s", "#ledger")

    gm.tap("Rope", ".wares")
    gm.tap("Buy from the party")
    gm.tap("Mercedes")
    gm.type("amount", 9)
    gm.tap("Rope")
    gm.sees("Mercedes has 1g 7b", "#panel")
    gm.tap("Sword")
    gm.sees("Mercedes has 1g 1s 4b", "#panel")
    assert shop.items("Mercedes") == {}


def test_the_gm_makes_a_ware_and_reprices_it_on_the_blocks_page(shop, screen):
    gm = screen(shop.gm, shop.url("about", "block", market(shop)))
    with gm.budget(4):
        gm.tap("Add", ".wares")
        gm.fill(name="Eel pie", price=3)
        gm.tap("Add it")
    assert gm.within("[name=name]").input_value() == ""
    gm.tap("Eel pie")
    gm.tap("Reprice")
    gm.type("price", "4b")
    gm.tap("Save")
    gm.sees("Eel pie now costs 4b. It was 3b.", "#ledger")
    gm.sees("Eel pie 4b", "main .wares")


def test_a_player_asks_from_the_phone_and_one_tap_settles_it(shop, screen):
    gm, phone = screen(shop.gm), screen(shop.player, shop.url("about", "block", market(shop)))
    with phone.budget(2):
        phone.tap("Rope", ".wares")
        phone.tap("Ask to buy")
    phone.sees("Mercedes waits for the GM", "#panel")
    gm.sees("Mercedes asks for Rope", "#needs-you")
    with gm.budget(1):
        gm.tap("Sell", "#needs-you")
    phone.sees("Bought: Rope", "#panel")

    phone.type("quantity", 4)
    phone.tap("Ask to buy")
    phone.go(shop.url("dashboard"))
    phone.sees("Rope × 4 for 8b", "#under-way")
    gm.tap("Haggle", "#needs-you")
    phone.tap("Withdraw", "#under-way")
    gm.lacks("asks for Rope × 4", "#needs-you")
    gm.lacks("Sell for", "#panel")
    assert (shop.items("Mercedes")["Rope"], shop.mercedes.purse) == (1, 98)
