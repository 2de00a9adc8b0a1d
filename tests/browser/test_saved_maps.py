"""Lining up a picture by hand, saving the map, and fighting on it again."""

from playwright.sync_api import expect

from combat.models import Fight, SavedMap
from combat.queries.backdrops import backdrop_of
from combat.queries.geometry import Box
from tests.support.pictures import png, upload
from tests.support.saved_maps import prepared

TO_SCREEN = "([x, y]) => new DOMPoint(x, y).matrixTransform(document.getElementById('map').getScreenCTM()).toJSON()"


def on_screen(gm, x, y):
    point = gm.page.evaluate(TO_SCREEN, [x, y])
    return {"x": point["x"], "y": point["y"]}


def drag(gm, start, end):
    gm.page.mouse.move(**on_screen(gm, *start))
    gm.page.mouse.down()
    gm.page.mouse.move(**on_screen(gm, *end), steps=4)
    gm.page.mouse.up()


def stored_box(fight):
    return backdrop_of(Fight.objects.get(pk=fight.pk)).box


def is_near(box, wanted):
    return all(abs(edge - wanted_edge) <= 4 for edge, wanted_edge in zip(box, wanted, strict=True))


def test_a_picture_is_lined_up_saved_and_fought_on(live, screen):
    fight = prepared(live)
    gm = screen(live.gm, live.url("fight", fight))
    gm.tap("Map", ".map-tools")
    gm.within("[name=picture][type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": png()})
    expect(gm.page.locator("#lining-up")).to_be_visible()
    first = stored_box(fight)

    drag(gm, (432, 324), (0, 0))
    live.gm.do("rename_fight", fight, name="Sea cave")
    gm.sees("Sea cave")
    drag(gm, (-200, -200), (-100, -100))
    gm.tap("Done")
    assert is_near(stored_box(fight), Box(-332, -224, 100, 100))
    expect(gm.page.locator("#lining-up")).to_be_hidden()
    gm.tap("Undo", "#ledger-latest")
    assert stored_box(fight) == first

    gm.tap("Map", ".map-tools")
    gm.tap("Line it up")
    gm.page.keyboard.press("Shift+ArrowRight")
    gm.page.keyboard.press("ArrowDown")
    gm.type("across", 12)
    gm.tap("Done")
    assert stored_box(fight) == Box(-396, -323, 36, 1)

    with gm.budget(3):
        gm.tap("Map", ".map-tools")
        gm.tap("Save")
        gm.tap("Save the map")
    gm.go(live.url("saved_maps"))
    with gm.budget(3):
        gm.tap("Fight here")
        gm.type("goon", "Pirate")
        gm.tap("Start now")
    expect(gm.page.locator("#map .backdrop")).to_have_attribute("width", "432")
    assert live.all(Fight).running().get().backdrop == live.all(SavedMap).get().backdrop


def test_a_pinch_scales_the_picture_and_cancel_puts_it_back(live, screen):
    fight = prepared(live)
    live.gm.do("upload_backdrop", fight, picture=upload())
    gm = screen(live.gm, live.url("fight", fight), width=390)
    gm.tap("Map", ".map-tools")
    gm.tap("Line it up")
    fingers = gm.page.context.new_cdp_session(gm.page)
    for step, apart in (("touchStart", 300), ("touchMove", 200), ("touchMove", 150)):
        points = [on_screen(gm, 0, 0), on_screen(gm, apart, 0)]
        fingers.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert round(float(gm.page.locator("[name=across]").input_value())) == 12
    gm.tap("Cancel")
    expect(gm.page.locator("#map .backdrop")).to_have_attribute("width", "864")
