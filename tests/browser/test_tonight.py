"""The Tonight card, and jotting a note."""

from playwright.sync_api import expect

from journal.models import Evening
from tests.browser.test_lost_replies import lose_next_reply, losing_the_reply_afterwards
from tests.support.cast import Cast


def test_a_line_is_ticked_in_one_tap_and_an_open_editor_keeps_both(screen, committed):
    cast = Cast()
    cast.gm.do("save_plan", text="- [ ] Bribe\n- [ ] Flee", was="")
    table = screen(cast.gm)
    prep = screen(cast.gm, cast.url("tonight"))
    prep.tap("Edit", "#plan")
    prep.type("text", "- [ ] Hide\n- [ ] Bribe\n- [ ] Flee", "#plan")

    with table.budget(1):
        table.press(table.page.get_by_role("checkbox", name="Bribe"))
    table.sees("Flee", ".is-next")
    prep.sees("Ticked: Bribe", "#ledger")
    prep.tap("Save", "#plan")
    table.sees("Hide", ".is-next")
    expect(table.page.get_by_role("checkbox", checked=True)).to_have_accessible_name("Bribe")

    with table.budget(2):
        table.tap("Add a line")
        table.type("text", "Rest", "#plan-line")
        table.page.keyboard.press("Enter")
    table.sees("Rest", "#plan-lines")


def test_lines_are_added_one_after_another(screen, committed):
    cast = Cast()
    gm = screen(cast.gm)
    gm.tap("Add a line")
    expect(gm.page.get_by_label("A line for tonight")).to_be_focused()
    held = []
    gm.page.route(lambda url: url.endswith(cast.url("add_plan_line")), lambda route: held.append(route), times=1)
    with gm.page.expect_request(lambda request: request.method == "POST"):
        gm.page.keyboard.type("Bribe the guard\nInn\nInn\n\nRum")  # All before the first reply has come.
    gm.page.wait_for_timeout(100)
    held[0].continue_()
    expect(gm.page.get_by_label("A line for tonight")).to_have_value("Rum")
    gm.page.keyboard.type("ours\nJug\n")
    gm.sees("Jug", "#plan-lines")
    expect(gm.page.get_by_label("A line for tonight")).to_have_value("")
    lines = cast.all(Evening).get().plan.splitlines()
    assert lines == ["- [ ] Bribe the guard", "- [ ] Inn", "- [ ] Inn", "- [ ] Rumours", "- [ ] Jug"]


def test_lines_that_wait_behind_a_lost_reply_are_each_added_once(screen, server, committed):
    cast = Cast()
    gm = screen(cast.gm)
    gm.tap("Add a line")
    expect(gm.page.get_by_label("A line for tonight")).to_be_focused()
    with losing_the_reply_afterwards(gm, server, cast.gm):
        gm.page.keyboard.type("Inn\nJug\n")
    gm.sees("No reply came")
    gm.tap("Send again")
    gm.sees("Jug", "#plan-lines")
    expect(gm.page.get_by_label("A line for tonight")).to_have_value("")
    assert cast.all(Evening).get().plan == "- [ ] Inn\n- [ ] Jug"


def test_a_line_typed_after_a_lost_reply_sends_both_once(screen, server, committed):
    cast = Cast()
    gm = screen(cast.gm)
    gm.tap("Add a line")
    expect(gm.page.get_by_label("A line for tonight")).to_be_focused()
    lose_next_reply(gm, server, cast.gm)
    gm.page.keyboard.type("Inn\n")
    gm.sees("No reply came")
    gm.page.keyboard.type("Jug\n")
    gm.sees("Jug", "#plan-lines")
    gm.lacks("Send again")
    expect(gm.page.get_by_label("A line for tonight")).to_have_value("")
    assert cast.all(Evening).get().plan == "- [ ] Inn\n- [ ] Jug"


def test_words_typed_outside_a_box_press_no_shortcuts(screen, committed):
    cast = Cast()
    cast.gm.do("hurt", cast.mercedes, damage=1)
    gm = screen(cast.gm)
    gm.page.keyboard.type("rumours")
    gm.page.wait_for_timeout(1100)
    gm.page.keyboard.press("j")
    expect(gm.page.locator("#panel [name=text]")).to_be_focused()
    gm.close_panel()
    gm.page.keyboard.type("sun")
    gm.sees("Split loot", "#panel-title")
    gm.settle()
    assert not cast.last_event.is_undo


def test_a_note_is_jotted_with_one_key_or_one_button(screen, committed):
    cast = Cast()
    gm = screen(cast.gm, cast.url("people"))
    gm.page.keyboard.press("j")
    expect(gm.page.locator("#panel [name=text]")).to_be_focused()
    gm.page.keyboard.type("The ferryman lied\n")
    gm.sees("Secret The ferryman lied", "#ledger")

    gm.page.set_viewport_size({"width": 320, "height": 600})
    with gm.budget(2):
        gm.tap("Jot")
        gm.type("text", "He wants gold")
        gm.page.keyboard.press("Enter")
    gm.sees("He wants gold", "#ledger")
    assert "ferryman" not in cast.player.log()


def test_names_are_offered_in_a_jotted_note_and_in_a_line_of_the_plan(screen, committed):
    cast = Cast()
    cast.add("Captain Vesk", is_npc=True)
    gm = screen(cast.gm)
    gm.page.keyboard.press("j")
    expect(gm.page.locator("#panel [name=text]")).to_be_focused()
    gm.page.keyboard.type("Watch [[ves")
    gm.press(gm.page.locator(".suggestions button", has_text="Captain Vesk"))
    gm.page.keyboard.type(" closely\n")
    gm.sees("Watch Captain Vesk closely", "#ledger")

    gm.tap("Add a line")
    gm.type("text", "Follow [[ves", "#plan-line")
    gm.sees("Captain Vesk", "#plan-line .suggestions")
    gm.tap("Cancel", "#plan-line")
    gm.tap("Add a line")
    expect(gm.page.locator("#plan-line .suggestions button")).to_have_count(0)
    gm.type("text", "Follow [[ves", "#plan-line")
    gm.press(gm.page.locator("#plan-line .suggestions button", has_text="Captain Vesk"))
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator("#plan-lines").get_by_role("link", name="Captain Vesk", exact=True)).to_be_visible()

    gm.type("text", "Ask [[ves", "#plan-line")
    gm.sees("Captain Vesk", "#plan-line .suggestions")
    gm.tap("Add", "#plan-line-form")
    expect(gm.page.locator("#plan-line .suggestions button")).to_have_count(0)


def test_enter_takes_the_first_name_and_escape_only_puts_the_names_away(screen, committed):
    cast = Cast()
    cast.add("Captain Vesk", is_npc=True)
    gm = screen(cast.gm)
    gm.page.keyboard.press("j")
    note = gm.page.locator("#panel [name=text]")
    expect(note).to_be_focused()
    gm.page.keyboard.type("Watch [[ve")
    gm.sees("Captain Vesk", "#panel .suggestions")
    gm.settle()
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator("#panel .suggestions button")).to_have_count(0)
    gm.page.keyboard.type("sk")
    gm.sees("Captain Vesk", "#panel .suggestions")
    gm.settle()
    gm.page.keyboard.press("Enter")
    expect(note).to_have_value("Watch [[Captain Vesk]]")
    gm.page.keyboard.press("Enter")
    gm.sees("Watch Captain Vesk", "#ledger")


def test_a_half_typed_note_outlasts_its_panel(screen, committed):
    gm = screen(Cast().gm)
    gm.tap("Jot")
    gm.type("text", "The ferryman")
    gm.close_panel()
    gm.tap("Jot")
    expect(gm.page.locator("#panel [name=text]")).to_have_value("The ferryman")
    gm.page.locator("#panel [name=text]").press("Enter")
    gm.sees("Secret The ferryman", "#ledger")
    gm.tap("Jot")
    expect(gm.page.locator("#panel [name=text]")).to_have_value("")


def test_the_plan_stays_in_view_however_much_needs_the_gm(screen, committed):
    gm = screen(Cast(demo=True).gm)
    for height in (800, 650):
        gm.page.set_viewport_size({"width": 1280, "height": height})
        for card in ("#needs-you", "#tonight", "#ahead", "#quick"):
            expect(gm.page.locator(card)).to_be_in_viewport(ratio=0.99)
