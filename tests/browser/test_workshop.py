"""Tinkering in the workshop, with the preview following every key."""

from playwright.sync_api import expect

from tests.browser.test_look import problems_in_both_themes


def test_ranks_are_previewed_as_they_are_typed_beside_another_screen(live, screen):
    gm = screen(live.gm, live.url("workshop_ranks"))
    gm.type("dv_3", 11)
    gm.sees("DVs must rise", "#rank-3")
    gm.type("dv_3", 14)
    gm.type("notches_2", 4)
    gm.sees("Mercedes", "#proposed-people")
    gm.lacks("DVs must rise")
    gm.page.keyboard.press("Enter")

    live.gm.do("change_ranks", name_5="Legend", dv_3=16)
    gm.sees("Another screen has just set this to 16", "#rank-3")
    expect(gm.page.locator("[name=name_5]")).to_have_value("Legend")
    assert problems_in_both_themes(gm) == []
    gm.tap("Confirm")
    gm.sees("“Expert's DV” is now 14, not 16", "#ledger")
    gm.tap("Undo", "#ledger")
    expect(gm.page.locator("[name=dv_3]")).to_have_value("16")
    gm.sees("As the rules stand")


def test_a_preset_and_a_switch_take_two_taps_each(live, screen):
    gm = screen(live.gm, live.url("house_rules"))
    with gm.budget(2):
        gm.tap("Try it", "#preset-sturdier")
        gm.sees("Jane", "#proposed-people")
        gm.tap("Confirm")
    gm.sees("3 sword hits", "#outlook-blows")
    gm.tap("Settings")
    with gm.budget(2):
        gm.press(gm.page.get_by_role("switch", name="A felling blow stops"))
        gm.tap("Confirm")
    gm.sees("“A felling blow stops” is now off", "#ledger")


def test_unconfirmed_changes_wait_while_another_tab_is_open(live, screen):
    gm = screen(live.gm, live.url("workshop_ranks"))
    gm.type("dv_3", 14)
    gm.tap("Settings")
    gm.sees("Your changes to Ranks are not confirmed")
    gm.tap("Ranks", ".workshop-head")
    expect(gm.page.locator("[name=dv_3]")).to_have_value("14")
    gm.tap("Discard")
    gm.tap("Settings")
    expect(gm.page.locator("[data-unconfirmed]:visible")).to_have_count(0)
