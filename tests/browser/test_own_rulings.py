"""Writing a ruling on the rules page."""

from playwright.sync_api import expect

PLACE = "#ruling-on-flanking"


def test_a_ruling_is_written_seen_live_removed_and_brought_back(live, screen):
    gm, phone = screen(live.gm, live.url("rules")), screen(live.player, live.url("rules"), width=390)
    gm.press(gm.page.locator(f"{PLACE} summary"))
    expect(gm.page.locator(f"{PLACE} textarea")).to_be_focused()
    gm.page.keyboard.type("Not in a doorway. %%Ghosts may.%%")
    gm.tap("Save", PLACE)
    expect(gm.page.locator(f"{PLACE} textarea")).to_be_hidden()
    phone.sees("Not in a doorway.", PLACE)
    assert "Ghosts" not in phone.page.content()

    gm.press(gm.page.locator(f"{PLACE} .as-read"))
    gm.page.keyboard.type(" On second thoughts")
    gm.tap("Remove", PLACE)
    phone.lacks("Not in a doorway.")
    expect(gm.page.locator(f"{PLACE} textarea")).to_be_hidden()
    expect(gm.page.locator(f"{PLACE} textarea")).to_have_value("")
    gm.tap("Undo", "#ledger")
    phone.sees("Not in a doorway.", PLACE)
