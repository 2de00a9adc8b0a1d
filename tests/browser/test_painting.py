"""Painting a fight's ground by mouse, finger and keyboard."""

from combat.models import GroundKind, MapLabel
from combat.queries import terrain
from combat.queries.geometry import ROW
from tests.support.fighting import Battle, foe


def open_map(live, screen, **options):
    battle = Battle(live, [live.mercedes], [foe(live, "Ox")], Mercedes=(-5, 0), Ox=(6, 0))
    return battle, screen(live.gm, live.url("fight", battle), **options)


def row(r, first, last):
    return {(q, r) for q in range(first, last + 1)}


def test_strokes_by_mouse_and_finger_are_never_lost(live, screen):
    battle, gm = open_map(live, screen)
    with gm.budget(3):
        gm.tap("Paint")
        gm.tap("Wall")
        gm.drag_hexes((-3, -2), (6, -2))
    assert battle.state.ground.blocked == row(-2, -3, 6)
    gm.tap("Undo", "#ledger-latest")
    assert not battle.state.ground.blocked

    held = []
    gm.page.route("**/paint/", lambda route: held.append(route))
    gm.drag_hexes((0, 1), (2, 1), settle=False)
    gm.drag_hexes((0, 2), (2, 2), settle=False)
    assert gm.page.locator("#wet-paint path").count() == 2
    held[0].abort()
    gm.page.unroute("**/paint/")
    gm.tap("Send again")
    assert battle.state.ground.blocked == row(1, 0, 2) | row(2, 0, 2)
    assert gm.page.locator("#wet-paint path").count() == 0

    def touch(kind, *places):
        points = [{"id": finger, **gm.on_screen(*place)} for finger, place in enumerate(places)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    fingers = gm.page.context.new_cdp_session(gm.page)
    gm.tap("Eraser")
    touch("touchStart", (0, 2))
    touch("touchMove", (2, 2))
    touch("touchEnd")
    gm.settle()
    view = gm.page.locator("#map").get_attribute("viewBox")
    touch("touchStart", (0, 1))
    touch("touchMove", (1, 1))
    touch("touchStart", (1, 1), (3, 1))
    touch("touchMove", (2, -1), (4, -1))
    touch("touchEnd")
    gm.settle()
    assert battle.state.ground.blocked == row(1, 0, 2)
    assert gm.page.locator("#map").get_attribute("viewBox") != view


def test_the_keyboard_paints_fills_labels_and_reads_the_ground(live, screen):
    battle, gm = open_map(live, screen)

    def type_on_the_map(*keys):
        gm.page.locator("#map").focus()
        for key in keys:
            gm.page.keyboard.press(key)
        gm.settle()

    gm.tap("Paint")
    gm.tap("Water")
    type_on_the_map("ArrowRight")
    gm.page.keyboard.down("Shift")
    type_on_the_map("ArrowRight", "ArrowRight")
    gm.page.keyboard.up("Shift")
    gm.settle()
    assert set(terrain.painted(battle.fight)) == row(0, -4, -2)
    type_on_the_map("ArrowLeft")
    gm.sees("Water: 3 steps", "#map-says")
    gm.tap("Rock")
    gm.tap("Fill")
    type_on_the_map("Enter")
    assert battle.state.ground.blocked == row(0, -4, -2)
    gm.tap("Label")
    type_on_the_map("Enter")
    gm.type("text", "Old well")
    gm.tap("Secret")
    gm.tap("Save")
    assert [(label.hex, label.secret) for label in live.all(MapLabel)] == [((-3, 0), True)]
    gm.sees("Old well · secret", "#map")


def test_fit_goes_between_the_whole_painting_and_the_fighters(live, screen):
    battle, gm = open_map(live, screen)
    live.gm.do("paint", battle, brush=live.named(GroundKind, "Water").pk, hexes="-10,20")
    gm.sees("Water", "#ground-key")

    def shows_the_water():
        return gm.page.evaluate("MapView.box().y + MapView.box().height") > 20 * ROW

    gm.tap("Paint")
    gm.tap("Fit")
    assert shows_the_water()
    gm.tap("Fit")
    assert not shows_the_water()


def test_a_label_that_is_drawn_aside_opens_where_it_is_drawn(live, screen):
    battle, gm = open_map(live, screen)
    live.gm.do("write_label", battle, q=-5, r=0, text="Well")
    gm.sees("Well", "#map")
    gm.tap("Paint")
    gm.tap("Label", "#palette")
    gm.tap_hex(*map(int, gm.page.locator("[data-label]").get_attribute("data-drawn").split(",")))
    assert gm.within("[name=text]").input_value() == "Well"
