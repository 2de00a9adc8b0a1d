from tests.support.threads import add_thread


def test_one_tap_on_a_dial_advances_it_on_the_tv_and_the_phones(live, screen):
    add_thread(live, "Chase", reveal="", steps=4, unit="streets")
    gm, tv, phone = screen(live.gm), screen(live.tv, live.url("tv")), screen(live.player, live.url("log"))
    with gm.budget(1):
        gm.press(gm.page.get_by_role("button", name="Advance Chase"))
    for other in (tv, phone):
        other.sees("1 of 4 streets", "#threads")
    with gm.budget(1):
        gm.press(gm.page.get_by_role("button", name="Take Chase a step back"))
    gm.sees("0 of 4 streets", "#threads")


def test_a_secret_track_is_on_a_phones_first_screen(live, screen):
    thread = add_thread(live, "The Low Tide buys a ship", reveal="", steps=4, track_is_secret="on")
    gm = screen(live.gm, live.url("about", "thread", thread), width=390)
    dial = gm.page.locator("button.advance").first
    assert dial.bounding_box()["y"] < 400
    gm.press(dial)
    gm.sees("1 of 4", ".track-on-top")
