"""Show now, from the GM's button to a phone and the TV."""

import pytest
from playwright.sync_api import expect

from cities.models import Block, Neighborhood
from tests.browser.test_tv import SIZES
from tests.support.pictures import png
from tests.support.showing import show
from tests.support.writing import write

LAST_WORDS = "Burn this letter."
LONG_TEXT = "The tide comes in over the flats, and the eels come in with it, as they always have.\n\n" * 14 + LAST_WORDS


def test_each_kind_is_shown_to_all_in_two_taps_from_its_own_page(live, screen):
    letter = write(live.gm, "Come alone.", title="The wet letter", audience="private")
    brill = live.add("Mother Brill", is_npc=True, hidden=True)
    dockside = live.named(Neighborhood, "Dockside")
    block = live.all(Block).filter(neighborhood=dockside).first()
    city = live.url("city", dockside.city)
    pages = {
        letter.title: live.url("page", letter),
        brill.name: live.url("about", "character", brill),
        dockside.city.name: city,
        dockside.name: f"{city}?neighborhood={dockside.pk}",
        block.name: f"{city}?block={block.pk}",
    }
    gm, phone, tv = screen(live.gm), screen(live.player), screen(live.tv)
    for title, path in pages.items():
        gm.go(path)
        with gm.budget(2):
            gm.tap("Show now", "main")
            gm.tap("Show", "#show-form")
        phone.sees(title, ".shown > header")
        tv.sees(title, ".tv-shown h1")
    for path in pages.values():
        phone.go(path)
        phone.lacks("Show now")


@pytest.mark.parametrize("kind", ["page", "character"])
def test_the_tv_turns_to_the_end_of_a_long_text_and_starts_again(live, screen, kind):
    if kind == "page":
        show(live, kind, write(live.gm, LONG_TEXT))
    else:
        show(live, kind, live.add("Mother Brill", is_npc=True, description=LONG_TEXT))
    tv = screen(live.tv)
    last = tv.page.get_by_text(LAST_WORDS)
    for width, height in [*SIZES, (720, 1280)]:
        tv.page.set_viewport_size({"width": width, "height": height})
        tv.go(live.url("tv"))
        count = int(tv.page.locator("#leaf-number").text_content().removeprefix("1 of ") or 1)
        for _ in range(count - 1):
            expect(last).not_to_be_in_viewport()
            tv.let_time_pass(120)
        expect(last).to_be_in_viewport(ratio=0.98)
        tv.let_time_pass(120)
        expect(tv.page.locator("#leaves p").first).to_be_in_viewport(ratio=0.98)


def test_a_handout_that_gives_way_to_a_roll_offers_open_in_place_of_done(live, screen):
    show(live, "page", write(live.gm, f"The auger is paid for.\n\n{LAST_WORDS}"))
    phone = screen(live.player, width=320)
    done, last = phone.page.get_by_role("button", name="Done"), phone.page.get_by_text(LAST_WORDS)
    expect(done).to_be_visible()
    expect(phone.page.locator(".unfold")).to_be_hidden()

    live.gm.do("test", who=[live.mercedes], skill=live.skill("Sailor"), rank="Novice", how="call")
    expect(done).to_be_hidden()
    expect(phone.page.get_by_text("The auger is paid for.")).to_be_hidden()
    box = phone.find("Open", ".shown").bounding_box()
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(done).to_be_visible()
    assert phone.page.evaluate("scrollY") == 0, "The roll is to be still in view afterwards"
    live.gm.do("test", who=[live.mercedes], skill=live.skill("Athlete"), rank="Novice", how="call")
    phone.sees("Athlete", "main")
    expect(last).to_be_in_viewport(ratio=0.98)
    phone.tap("Done")
    phone.lacks(LAST_WORDS)


def test_a_phone_says_when_there_is_more_below(live, screen):
    show(live, "page", write(live.gm, LONG_TEXT))
    phone = screen(live.player)
    is_on_top = """hint => {
      const { x, y, width, height } = hint.getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2) === hint;
    }"""
    hint = phone.page.get_by_text("More below")
    assert hint.evaluate(is_on_top)
    phone.page.locator(".shown > .handout").evaluate("box => box.scrollTop = box.scrollHeight")
    assert not hint.evaluate(is_on_top)


def test_a_long_title_on_show_leaves_room_to_search_on_a_tablet(live, screen):
    show(live, "page", write(live.gm, "Eels.", title="The Most Worshipful Harbourmaster’s chart of the outer banks"))
    for width in (820, 1024):
        gm = screen(live.gm, width=width)
        assert gm.page.locator("#finder-slot").bounding_box()["width"] >= 200


def test_a_bad_picture_is_refused_by_its_field_until_another_is_chosen(live, screen):
    gm = screen(live.gm)
    gm.press(gm.page.locator("#on-show a"))
    field = gm.within("#show-form [name=picture]")
    field.set_input_files({"name": "bad.png", "mimeType": "image/png", "buffer": b"No picture"})
    gm.settle()
    gm.tap("Show", "#show-form")
    gm.sees("is not a JPEG", "#show-form [data-field=picture]")
    field.set_input_files({"name": "good.png", "mimeType": "image/png", "buffer": png("red", (40, 30))})
    gm.lacks("is not a JPEG")
    gm.settle()
    gm.tap("Show", "#show-form")
    gm.sees("On show: A picture", "#on-show")


def test_a_phone_that_was_offline_at_done_still_loses_what_is_undone(live, screen):
    show(live, "page", write(live.gm, LAST_WORDS, audience="private"))
    showing = live.last_event
    phone = screen(live.player, width=320)
    phone.page.context.set_offline(True)
    phone.sees("Connection lost")
    notice, words = phone.page.locator("#notice-row"), phone.page.get_by_text(LAST_WORDS)
    assert notice.bounding_box()["y"] + notice.bounding_box()["height"] < words.bounding_box()["y"]

    phone.page.get_by_role("button", name="Done").click()
    phone.sees("No reply came")
    expect(words).to_be_hidden()
    live.gm.undo(showing)
    phone.page.context.set_offline(False)
    expect(phone.page.locator(".card.shown")).to_have_count(0)
