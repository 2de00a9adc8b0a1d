import pytest

from campaigns.log.action import acting
from cities.models import Block
from tests.support.crawling import text, visit
from tests.support.shopping import ask, key, market, prices
from wares.models import Good, PurchaseRequest
from wares.queries.requests import MOST_WAITING

ROWS = ('id="request-', 'id="asked-')


@pytest.fixture
def shop(cast):
    cast.gm.do("enter_block", market(cast))
    return cast


def home_of(someone):
    """The Table or the sheet, without the log's lines."""
    page = someone.read("dashboard")
    return " ".join(text(f"<{row.partition('</li>')[0]}") for row in page.split("<li ") if row.startswith(ROWS))


def asking_for(cast, name, **more):
    return {"ware": key(cast, name), "quantity": 1, "buyer": cast.mercedes} | more


def test_a_player_asks_and_the_gms_one_tap_settles_it(shop):
    ask(shop, quantity=2)
    assert "Rope × 2 for 4b Mercedes waits for the GM" in home_of(shop.player)
    assert "Mercedes asks for Rope × 2 4b at The Eel Market" in home_of(shop.gm)
    assert not home_of(shop.other)
    assert shop.mercedes.purse == 100

    form = visit(shop.gm, shop.url("dashboard")).form("settle_request")
    assert shop.gm.send(form.url, form.values).status_code == 200
    assert (shop.items("Mercedes")["Rope"], shop.mercedes.purse) == (2, 96)
    assert "Bought: Rope × 2 For 4b" in home_of(shop.player)
    assert not home_of(shop.gm)

    shop.gm.undo()
    assert ("Rope" in shop.items("Mercedes"), "asks for Rope" in home_of(shop.gm)) == (False, True)


@pytest.mark.parametrize("first", ["settle_request", "decline_request", "withdraw_request"])
def test_a_request_is_answered_once(shop, first):
    request = ask(shop)
    shop.gm.do(first, *request)
    assert "already been answered" in shop.gm.refused("settle_request", *request)
    assert "already been answered" in shop.gm.refused("decline_request", *request)
    assert "already been answered" in shop.player.refused("withdraw_request", *request)
    assert shop.gm.get("haggle_panel", *request).status_code == 404


def test_the_gm_haggles_or_declines_and_the_player_sees_it_until_they_leave(shop):
    lantern, rope = ask(shop, "Lantern"), ask(shop)
    assert "Sell for 3b" in shop.gm.read("haggle_panel", *lantern, haggle="half")
    assert "for 3b, haggled from 6b" in shop.gm.do("settle_request", *lantern, haggle="half")
    shop.gm.do("decline_request", *rope)
    assert "Bought: Lantern For 3b" in home_of(shop.player)
    assert "No sale Mercedes does not get Rope" in home_of(shop.player)
    shop.gm.do("enter_block", shop.named(Block, "The Wet Dog"))
    assert not home_of(shop.player)


def test_only_the_one_who_asked_withdraws_and_no_player_settles(shop):
    request = ask(shop)
    assert shop.other.post("withdraw_request", *request).status_code == 404
    assert shop.player.post("settle_request", *request).status_code == 403
    assert "already been" in shop.other.refused("withdraw_request", shop.jane, request[1])
    assert "no longer there" in shop.other.refused("ask_to_buy", market(shop), **asking_for(shop, "Rope"))
    assert shop.player.do("withdraw_request", *request) == "Mercedes no longer asks for Rope."


def test_a_player_asks_only_where_they_are_and_at_the_price_they_saw(shop):
    stale = asking_for(shop, "Rope", shown=1)
    assert "has just changed to 2b" in shop.player.refused("ask_to_buy", market(shop), **stale)
    shop.gm.do("enter_block", shop.named(Block, "The Wet Dog"))
    assert "is not at The Eel Market" in shop.player.refused("ask_to_buy", market(shop), **asking_for(shop, "Rope"))
    assert "Ask to buy" not in shop.player.read("ware_panel", market(shop), ware=key(shop, "Rope"))


@pytest.mark.parametrize(("new_price", "paid"), [(9, 6), (4, 4)])
def test_nobody_pays_more_than_they_saw_or_than_is_now_asked(shop, new_price, paid):
    request = ask(shop, "Lantern")
    shop.gm.do("change_ware", market(shop), ware=key(shop, "Lantern"), price=new_price)
    assert f"The price has gone from 6b to {new_price}b." in home_of(shop.gm)
    shop.gm.do("settle_request", *request)
    assert shop.mercedes.purse == 100 - paid


def test_the_gm_is_told_what_has_changed_and_may_still_sell(shop):
    rope, _ = ask(shop), ask(shop, "Lantern")
    shop.gm.do("drop_ware", market(shop), ware=key(shop, "Rope"))
    shop.gm.do("change_ware", market(shop), ware=key(shop, "Lantern"), price=6, secret="on")
    shop.gm.do("enter_block", shop.named(Block, "The Wet Dog"))
    assert "Mercedes has left. It is no longer sold there." in home_of(shop.gm)
    assert "It is now under the counter. Decline Haggle Sell anyway" in home_of(shop.gm)
    assert "buys Rope" in shop.gm.do("settle_request", *rope)


def test_a_good_that_becomes_a_secret_is_not_named_to_the_one_who_asked(shop):
    request = ask(shop)
    with acting(shop.gm.member):
        shop.all(Good).filter(name="Rope").update(name="Strangling cord", secret=True)
    assert "Something that is no longer on offer" in home_of(shop.player)
    shop.gm.do("decline_request", *request)
    assert "Strangling" not in shop.player.read("dashboard")


def test_too_little_money_leaves_the_request_waiting_for_a_haggle(shop):
    request = ask(shop, "Lantern", quantity=20)
    assert home_of(shop.gm).endswith("2s short. Decline Haggle")
    assert "2s short. Haggle" in shop.gm.refused("settle_request", *request)
    shop.gm.do("settle_request", *request, amount="1g")
    assert shop.mercedes.purse == 0


def test_the_dead_neither_ask_nor_buy(shop):
    request = ask(shop)
    shop.gm.do("hurt", shop.mercedes, damage=50)
    assert home_of(shop.gm).endswith("Mercedes is dead. Decline")
    assert "dead, and can buy nothing" in shop.gm.refused("settle_request", *request)
    shop.player.refused("ask_to_buy", market(shop), **asking_for(shop, "Salt"))
    shop.gm.do("decline_request", *request)


def test_asking_again_replaces_the_request_so_a_stale_tap_sells_nothing(shop):
    first, _ = ask(shop), ask(shop, quantity=30)
    assert shop.all(PurchaseRequest).get().quantity == 30
    assert "already been answered" in shop.gm.refused("settle_request", *first)


def test_requests_are_bounded_even_through_undo(shop):
    names = list(prices(shop.player, market(shop)))
    first, *_ = [ask(shop, name) for name in names[:MOST_WAITING]]
    assert "Withdraw one" in shop.player.refused("ask_to_buy", market(shop), **asking_for(shop, names[-1]))
    shop.gm.do("decline_request", *first)
    declined = shop.last_event
    ask(shop, names[-1])
    assert "more than 5 requests" in shop.gm.refused("undo", declined.number)


def test_an_undo_cannot_leave_one_ware_asked_for_twice(shop):
    shop.player.do("withdraw_request", *ask(shop))
    withdrawn = shop.last_event
    ask(shop)
    assert "the same ware twice" in shop.gm.refused("undo", withdrawn.number)
