"""Dragging tokens, and tapping large ones."""

from playwright.sync_api import expect

from tests.support.fighting import Battle, griffon

TO_SCREEN = "([x, y]) => new DOMPoint(x, y).matrixTransform(document.getElementById('map').getScreenCTM()).toJSON()"


def drag(screen, start, end):
    """With a finger on a phone, and otherwise with the mouse."""
    first, last = (screen.page.evaluate(TO_SCREEN, [36 * q + 18 * r, 30 * r]) for q, r in (start, end))
    if screen.page.evaluate("navigator.maxTouchPoints"):
        device = screen.page.context.new_cdp_session(screen.page)
        for kind, points in (("touchStart", [first]), ("touchMove", [last]), ("touchEnd", [])):
            touches = [{"x": point["x"], "y": point["y"]} for point in points]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    else:
        screen.page.mouse.move(first["x"], first["y"])
        screen.page.mouse.down()
        screen.page.mouse.move(last["x"], last["y"], steps=3)
        screen.page.mouse.up()
    screen.settle()


def test_a_drag_moves_engages_springs_back_or_pans(live, screen):
    battle = Battle(live, [live.mercedes, live.jane], [griffon(live)], Mercedes=(-2, 0), Jane=(-2, 1), Griffon=(3, 0))
    gm, phone = (screen(someone, live.url("fight", battle)) for someone in (live.gm, live.player))
    beast, mercedes = (f"#token-{battle[name].pk}" for name in ("Griffon", "Mercedes"))

    drag(gm, (4, 0), (4, -1))  # By its edge, and without picking it first.
    expect(phone.page.locator(beast)).to_have_attribute("data-hex", "3,-1")
    gm.tap_hex(-2, 1)
    gm.tap_hex(2, 0)
    expect(gm.page.locator(f"{beast}.selected")).to_be_visible()
    gm.page.keyboard.press("Shift+Enter")
    expect(phone.page.locator(beast)).to_have_attribute("data-hex", "2,0")

    drag(phone, (-2, 0), (-2, 1))
    phone.sees("That hex is taken")
    expect(phone.page.locator(mercedes)).to_have_css("translate", "none")

    view = phone.page.locator("#map").get_attribute("viewBox")
    drag(phone, (-2, 1), (-1, 1))
    assert phone.page.locator("#map").get_attribute("viewBox") != view
    assert battle["Jane"].hex == (-2, 1)

    drag(phone, (-2, 0), (1, 1))
    gm.sees("Mercedes engages Griffon")
    expect(phone.page.locator(mercedes)).to_have_css("translate", "none")
