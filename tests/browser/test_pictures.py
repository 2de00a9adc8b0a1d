"""Choosing, dropping and pasting pictures, and pinning places to a map."""

import re

from playwright.sync_api import expect

from campaigns.models import Picture
from cities.models import Block, City, Pin
from tests.support.pictures import png, upload

SEND = """(element, { how, bytes, name }) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], name));
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  element.dispatchEvent(how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options));
}"""


def send(screen, how, selector, content, name="photo.png"):
    screen.page.locator(selector).first.evaluate(SEND, {"how": how, "bytes": list(content), "name": name})
    screen.settle()


def choose(screen, content):
    file = {"name": "photo.png", "mimeType": "image/png", "buffer": content}
    screen.within().locator(".picture-input").first.set_input_files(file)
    screen.settle()


def embeds(count):
    return re.compile(rf"^[^!]*(!\[\[picture [^\]]+\]\]){{{count}}}$")


def draws(screen, selector):
    expect(screen.page.locator(selector).first).to_have_js_property("naturalWidth", 40)


def test_a_player_sets_their_portrait_after_a_refusal_and_a_lost_request(live, screen):
    gm, phone = screen(live.gm), screen(live.player)
    phone.press(phone.page.get_by_role("link", name="Change the portrait"))
    choose(phone, b"%PDF-1.7")
    phone.sees("“photo.png” is a PDF", "#panel")
    phone.page.route("**/picture/", lambda route: route.abort(), times=1)
    choose(phone, png())
    phone.sees("No reply came")
    choose(phone, png())
    draws(phone, ".sheet-head .portrait img")
    draws(gm, ".party-member .portrait img")
    assert live.all(Picture).count() == 1


def test_the_gm_drops_and_pastes_on_a_thing_and_sends_again_what_was_lost(live, screen):
    gm = screen(live.gm, live.url("about", "character", live.jane.pk))
    send(gm, "drop", "h1", png(), "dropped.png")
    gm.sees("Jane has a new portrait", "#ledger")
    assert live.jane.picture.name == "dropped.png"
    gm.page.route("**/picture/", lambda route: route.abort(), times=1)
    send(gm, "paste", "body", png("blue"), "pasted.png")
    gm.tap("Send again")
    assert live.jane.picture.name == "pasted.png"
    gm.tap("Undo", "#ledger")
    assert live.jane.picture.name == "dropped.png"


def test_a_player_pastes_a_picture_into_a_page(live, screen):
    phone = screen(live.player, live.url("edit_page"))
    phone.fill(title="Sketches", text="The bay: ")
    send(phone, "paste", "textarea", b"<svg></svg>", "bay.svg")
    phone.sees("“bay.svg” is an SVG drawing", "#page-form")
    send(phone, "paste", "textarea", png())
    expect(phone.page.locator("textarea")).to_have_value(f"The bay: ![[picture {live.all(Picture).get().pk}]]")
    phone.tap("Preview")
    draws(phone, ".previewed img")
    phone.tap("Save")
    draws(phone, ".written img")


def test_the_gm_adds_a_map_and_pins_a_block_by_tap_and_by_keyboard(live, screen):
    city, market = live.named(City, "Saltmarket"), live.named(Block, "The Eel Market")
    live.gm.do("reveal_place", "block", market.pk)
    live.gm.do("set_picture", "city", city.pk, picture=upload("blue"))
    gm, phone = screen(live.gm, live.url("city", city)), screen(live.player, live.url("city", city))
    send(gm, "drop", "#city-map h2", png())
    draws(phone, ".map-sheet img")

    gm.type("place", "The Eel Market, in Dockside", "#city-map")
    sheet = gm.page.locator(".map-sheet")
    box = sheet.bounding_box()
    sheet.click(position={"x": box["width"] / 4, "y": box["height"] / 2})
    gm.settle()
    pin = live.all(Pin).get()
    assert abs(pin.across - 250) <= 3
    assert abs(pin.down - 500) <= 3
    expect(gm.page.locator("#city-map select")).to_have_value("")

    gm.tap("Or type where")
    gm.fill("#city-map", place="The Eel Market, in Dockside", across=60, down=40)
    gm.tap("Set the pin")
    expect(phone.page.locator(f"#pin-block-{market.pk}")).to_have_attribute("x", "60.0%")
    phone.press(phone.page.locator(".pin .head"))
    phone.sees("The Eel Market", "h1")


def test_a_picture_dropped_on_the_secret_side_goes_into_the_gms_notes(live, screen):
    market = live.named(Block, "The Eel Market")
    for path in (live.url("about", "character", live.jane.pk), live.url("about", "block", market.pk)):
        gm = screen(live.gm, path)
        send(gm, "dragover", "#secrets h2", png())
        expect(gm.page.locator("#secrets.is-drop-target")).to_be_visible()
        for count in (1, 2):  # With the editor closed, and then open.
            send(gm, "drop", "#secrets h2", png())
            expect(gm.page.locator("[id$=gm_notes] textarea")).to_have_value(embeds(count))
        gm.tap("Cancel", "#secrets")
        gm.page.locator("#secrets h2").first.click()
        send(gm, "paste", "body", png())
        expect(gm.page.locator("[id$=gm_notes] textarea")).to_have_value(embeds(1))
    assert live.jane.picture is None
    assert live.named(Block, "The Eel Market").picture is None


def test_a_text_takes_a_drop_on_it_and_a_paste_while_it_is_open(live, screen):
    gm = screen(live.gm, live.url("about", "character", live.jane.pk))
    send(gm, "drop", "[id$=description] .as-read", png())
    expect(gm.page.locator("[id$=description] textarea")).to_have_value(embeds(1))
    send(gm, "paste", "body", png())
    expect(gm.page.locator("[id$=description] textarea")).to_have_value(embeds(2))
    assert live.jane.picture is None


def test_a_city_does_not_guess_between_its_picture_and_its_map(live, screen):
    city = live.named(City, "Saltmarket")
    for how, selector in (("paste", "body"), ("drop", "#graph"), ("drop", "#ledger")):
        gm = screen(live.gm, live.url("city", city))
        send(gm, how, selector, png())
        gm.sees("Drop the picture where it belongs", "#notices")
    assert not live.all(Picture).exists()
    send(gm, "drop", "h1", png())
    gm.sees("Saltmarket has a new picture", "#ledger")


def test_a_citys_map_starts_in_view(live, screen):
    city = live.named(City, "Saltmarket")
    live.gm.do("set_map", city, picture=upload())
    gm = screen(live.gm, live.url("city", city), width=1280)
    assert gm.page.locator("#place > .scene").bounding_box()["height"] < 130
    expect(gm.page.locator(".map-sheet")).to_be_in_viewport(ratio=0.5)
