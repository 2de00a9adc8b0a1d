"""A second tap after a lost reply repeats the first, whatever the page has learned since."""

from contextlib import contextmanager
from urllib.parse import parse_qs

from playwright.sync_api import expect

from campaigns.models import Campaign
from journal.models import Page


def lose_next_reply(screen, server, someone):
    """The server acts on the page's next POST, and the page hears nothing."""
    on_next_post(screen, lambda route: act_without_replying(route, server, someone))


@contextmanager
def losing_the_reply_afterwards(screen, server, someone):
    """The page's next POST stays under way until the block ends, however slowly that runs. Then its reply is lost."""
    held = []
    on_next_post(screen, held.append)
    yield
    screen.page.wait_for_selector("form.sending", state="attached")
    while not held:
        screen.page.evaluate("0")  # Playwright hands over a request only during a call of its own.
    act_without_replying(held[0], server, someone)


def on_next_post(screen, take):
    taken = []

    def handle(route):
        if route.request.method != "POST" or taken:
            return route.continue_()
        taken.append(route)
        return take(route)

    screen.page.route(lambda url: not url.endswith("/live/"), handle)


def act_without_replying(route, server, someone):
    sent = parse_qs(route.request.post_data, keep_blank_values=True)
    del sent["csrfmiddlewaretoken"]  # This request brings its own.
    server.request("/" + route.request.url.split("/", 3)[3], someone, sent)
    route.abort()


def today(live):
    return Campaign.objects.get(pk=live.campaign.pk).calendar.today


def test_a_week_passes_once(live, screen, server):
    gm, start = screen(live.gm), today(live)
    gm.press(gm.page.locator(".topbar .date"))
    gm.tap("A week")
    date, heading = (gm.page.locator(part).inner_text() for part in (".topbar .date", "#panel-title"))
    lose_next_reply(gm, server, live.gm)
    gm.tap("Pass 7 days")
    gm.sees("No reply came", "#panel")
    gm.lacks(date, ".topbar .date")
    gm.settle()
    expect(gm.page.locator("#panel-title")).to_have_text(heading)
    gm.tap("Pass 7 days")
    gm.sees("7 days pass", "#ledger-latest")
    assert today(live) == start + 7


def test_a_notice_sends_the_same_request_again_when_its_form_is_gone(live, screen, server):
    live.gm.do("hurt", live.mercedes, damage=1)
    gm = screen(live.gm)
    gm.page.keyboard.press("d")
    gm.settle()
    gm.tap("2d6")
    lose_next_reply(gm, server, live.gm)
    gm.tap("Undo", "#ledger-latest")
    version = live.version
    gm.tap("Send again")
    gm.sees("Undone: The GM rolls 2d6", "#ledger-latest")
    assert live.version == version


def test_a_panel_closes_on_a_slow_reply_although_a_refresh_took_its_form_away(live, screen):
    live.gm.do("hurt", live.mercedes, damage=1)
    gm, held = screen(live.gm), []
    gm.tap("Hurt", f"#character-{live.mercedes.pk}")
    gm.page.route(lambda url: url.endswith(live.url("restore_health", live.mercedes)), lambda route: held.append(route))
    with gm.page.expect_request(lambda request: request.method == "POST"):
        gm.find("Restore").click()
    gm.find("Restore").evaluate("button => button.form.remove()")
    held[0].continue_()
    gm.sees("Mercedes", "#ledger-latest")
    expect(gm.page.locator("#panel")).to_be_hidden()


def test_a_new_page_is_made_once_even_across_a_reload(live, screen, server):
    gm = screen(live.gm, live.url("edit_page"))
    gm.fill(title="Rumours", text="One.\nTwo.")
    lose_next_reply(gm, server, live.gm)
    gm.tap("Save")
    gm.sees("No reply came")
    gm.go(live.url("edit_page"))
    gm.tap("Save")
    gm.sees("Two.", "article")
    assert live.all(Page).filter(title="Rumours").count() == 1


def test_the_undo_key_undoes_the_latest_whatever_notice_shows(live, screen):
    gm = screen(live.gm)
    gm.page.keyboard.press("d")
    gm.settle()
    gm.tap("2d6")
    gm.sees("rolls 2d6", "#ledger-latest")
    live.player.do("roll_dice", dice="1d4")
    gm.page.keyboard.press("u")
    gm.sees("Undone: Mercedes rolls 1d4", "#ledger-latest")


def test_typing_on_after_a_lost_reply_makes_one_page_with_one_text(live, screen, server):
    gm = screen(live.gm, live.url("edit_page"))
    gm.fill(title="Rumours", text="Teh ferry")
    lose_next_reply(gm, server, live.gm)
    gm.tap("Save")
    gm.sees("No reply came")
    gm.fill(text="The ferry sank.")
    gm.lacks("Send again")
    gm.tap("Save")
    gm.sees("The ferry sank.", "article")
    assert list(live.all(Page).values_list("text", flat=True)) == ["The ferry sank."]


def test_a_form_is_let_go_once_another_notice_takes_the_place_of_its_own(live, screen, server):
    live.gm.do("test", who=[live.mercedes], skill=live.skill("Sailor"), rank="Novice", how="call")
    phone = screen(live.player)
    lose_next_reply(phone, server, live.player)
    phone.tap("Roll", ".called-test")
    phone.sees("No reply came")
    expect(phone.page.locator(".called-test")).to_be_visible()
    phone.tap("Other dice")
    phone.tap("2d6")
    phone.lacks("No reply came")
    expect(phone.page.locator(".called-test")).to_have_count(0)
