"""Acting once, and keeping up, in a real browser."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.support.servers import Server


def double_tap(screen, locator):
    box = locator.bounding_box()
    for _ in range(2):
        screen.page.evaluate("stepClock(150)")
        screen.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        screen.page.wait_for_timeout(150)
    screen.settle()


def test_two_taps_150_ms_apart_act_once(live, screen):
    phone, gm = screen(live.player), screen(live.gm)
    version = live.version
    double_tap(phone, phone.find("Roll Athlete"))
    assert live.version == version + 1
    expect(gm.page.locator("#log .entry").first).to_contain_text("rolls Athlete")
    double_tap(gm, gm.find("Undo", "#log"))  # By the second tap, Redo stands in its place.
    assert live.version == version + 2
    phone.tap("Roll Athlete")
    assert live.version == version + 3


def test_a_retry_after_a_lost_reply_acts_once(live, screen, server):
    gm = screen(live.gm)

    def lose_the_reply(route):
        sent = parse_qs(route.request.post_data, keep_blank_values=True)
        del sent["csrfmiddlewaretoken"]  # This request brings its own.
        assert server.request(live.url("money", live.mercedes), live.gm, sent).status == 200
        route.abort()

    gm.page.route("**/money/move/", lose_the_reply, times=1)
    gm.tap("Pay", f"#character-{live.mercedes.pk}")
    gm.type("amount", "3s")
    gm.tap("Pay out")
    gm.sees("No reply came")
    gm.sees("purse: 7s", "#panel")
    gm.tap("Pay out")
    gm.sees("Mercedes pays 3s, and has 7s", "#ledger-latest")
    assert live.mercedes.purse == 70


def test_the_gm_and_a_player_answering_the_same_roll_act_once(live, screen):
    live.gm.do("test", who=[live.mercedes], skill=live.skill("Sailor"), rank="Novice", how="call")
    gm, phone, held = screen(live.gm), screen(live.player), []
    phone.page.route("**/answer/", lambda route: held.append(route))
    phone.find("Roll", "#waiting").click()
    gm.tap("Roll", "#needs-you")
    expect(phone.page.locator("#waiting")).to_have_count(0)
    held[0].continue_()
    phone.sees("already been answered", "#notices")
    assert live.gm.log().count("tests Sailor") == 1


def test_a_phone_that_goes_offline_says_so_and_catches_up(live, screen):
    phone = screen(live.player)
    expect(phone.page.locator("#offline")).to_be_hidden()
    phone.page.context.set_offline(True)
    expect(phone.page.locator("#offline")).to_be_visible()
    live.gm.do("hurt", live.mercedes, damage=1)
    phone.page.context.set_offline(False)
    phone.shows("Health 3 of 4")
    expect(phone.page.locator("#offline")).to_be_hidden()


def test_a_phone_catches_up_when_the_server_comes_back(live, screen, database_url):
    env = {"DATABASE_URL": database_url, "PRODIGY_HOSTS": "table.test"}
    with Server(**env) as first:
        phone = screen(live.player, f"http://table.test:{first.port}{live.url('dashboard')}")
    expect(phone.page.locator("#offline")).to_be_visible()
    live.gm.do("hurt", live.mercedes, damage=2)
    with Server(port=first.port, **env):
        phone.shows("Health 2 of 4")
        expect(phone.page.locator("#offline")).to_be_hidden()


def test_half_typed_text_and_open_panels_survive_a_live_update(live, screen):
    gm, sheet, notes = screen(live.gm), screen(live.player), screen(live.player, live.url("story"))
    gm.tap_portrait("Mercedes")
    gm.tap("Athlete")
    gm.type("major", "1 rank harder")
    gm.type("real_dice", 1)
    gm.page.locator("#panel [name=set_dv]").focus()
    live.gm.do("test", who=[live.mercedes], skill=live.skill("Sailor"), rank="Novice", how="call")
    sheet.type("real_dice", 5)
    sheet.tap("Untrained skills")
    notes.type("text", "The ferryman is lyi")

    live.gm.do("test", who=[live.mercedes], skill=live.skill("Hunter"), rank="Novice", how="call")
    live.gm.do("hurt", live.mercedes, damage=1)
    for phone in (sheet, notes):
        phone.shows("Health 3 of 4")
    gm.sees("takes 1 damage", "#log")
    gm.settle()
    expect(notes.page.locator("textarea")).to_have_value("The ferryman is lyi")
    expect(sheet.page.locator("#waiting li:has-text('Sailor') [name=real_dice]")).to_have_value("5")
    expect(sheet.find("Roll Wrangler")).to_be_visible()
    expect(gm.page.locator("#panel [name=real_dice]")).to_have_value("1")
    expect(gm.page.locator("#panel [name=set_dv]")).to_be_focused()
    expect(gm.find("Novice")).to_contain_text("needs 9")

    for text in ("The ferryman is lying", "The ferryman is dead"):
        notes.type("text", text)
        notes.tap("Save notes")
        assert live.mercedes.notes == text
        notes.press(notes.page.locator("#notes .as-read"))


def test_a_tick_stays_with_its_name_when_the_list_changes(live, screen):
    for name in ("Cato", "Dara"):
        live.add(name, is_npc=True)
    gm = screen(live.gm, live.url("fights"))
    gm.tap("New fight")
    gm.tap("Dara")
    ticked = gm.within("label:has([type=checkbox]:checked)")
    before = ticked.all_inner_texts()
    live.add("Aaron", is_npc=True)
    gm.sees("Aaron", "#panel")
    expect(ticked).to_have_text(before)
    values = ticked.locator("input").evaluate_all("boxes => boxes.map(box => Number(box.value))")
    assert live.character("Dara").pk in values


def test_so_does_a_pick_from_a_list(live, screen):
    gm = screen(live.gm)
    gm.tap("Pay", f"#character-{live.mercedes.pk}")
    gm.type("other", "Jane")
    picked = gm.within("[name=other]").input_value()
    live.add("Aaron")
    gm.sees("Aaron", "[name=other]")
    expect(gm.within("[name=other] option:checked")).to_have_text("Jane")
    expect(gm.within("[name=other]")).to_have_value(picked)


def test_a_refusal_fades_or_is_dismissed(live, screen):
    gm = screen(live.gm, width=390)
    live.gm.do("hurt", live.mercedes, damage=1)
    first = live.last_event
    live.gm.do("hurt", live.mercedes, damage=1)
    gm.go(live.url("log"))
    undo = gm.page.locator(f"main form[action='{live.url('undo', first.number)}'] button")
    gm.press(undo)
    gm.sees("is in the way", "#notices")
    gm.page.mouse.move(0, 0)
    gm.let_time_pass(seconds=10)
    gm.lacks("is in the way", "#notices")
    gm.press(undo)
    gm.sees("is in the way", "#notices")
    gm.press(gm.page.get_by_role("button", name="Dismiss"))
    expect(gm.page.locator("#notices")).to_be_empty()
