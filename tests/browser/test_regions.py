"""What a browser asks for, and is sent, as the game goes on."""

from django.conf import settings
from playwright.sync_api import expect


def replies_to(screen):
    replies = []
    screen.page.on("response", lambda reply: replies.append((reply.request.method, reply.status)))
    return replies


def test_an_actor_makes_one_request_and_a_secret_sends_a_phone_nothing(live, screen):
    phone, gm = screen(live.player), screen(live.gm)
    on_the_phone = replies_to(phone)
    phone.tap("Roll Athlete")
    phone.sees("rolls Athlete", "#lately")
    gm.sees("rolls Athlete", "#log")
    assert on_the_phone[0] == ("POST", 200)
    assert set(on_the_phone[1:]) <= {("GET", 204)}  # On a busy machine, the news of the roll may outwait its reply.

    with phone.page.expect_response(lambda reply: reply.request.method == "GET") as refresh:
        live.gm.do("roll_dice", dice="1d6", secret="on")
    assert refresh.value.status == 204


def test_a_refreshed_form_works_after_the_token_has_changed_or_gone(live, screen):
    phone = screen(live.player)
    phone.page.context.clear_cookies(name=settings.CSRF_COOKIE_NAME)
    live.gm.do("hurt", live.mercedes, damage=1)
    phone.shows("Health 3 of 4")
    phone.tap("Roll Athlete")
    phone.sees("rolls Athlete", "#notices")


def test_a_file_can_be_sent_from_a_page_that_has_refreshed(live, screen):
    gm = screen(live.gm, live.url("import_world", "armour"))
    sheet = {"name": "armour.csv", "mimeType": "text/csv", "buffer": b"name,dr\nScales,2\n"}
    gm.page.locator("input[type=file]").set_input_files(sheet)
    gm.press(gm.page.locator("form[enctype] button").first)
    expect(gm.page.locator("main")).to_contain_text("Scales")
