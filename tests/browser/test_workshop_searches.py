"""Changing the searches for hirelings in the workshop."""


def test_a_search_is_added_and_one_removed_in_one_change(live, screen):
    gm, phone = screen(live.gm, live.url("workshop_searches")), screen(live.player, live.url("rules"), width=390)
    gm.press(gm.page.locator("#search-row-new .chip"))
    gm.sees("New search", "#proposal")
    gm.page.locator("[name=name_new]").fill("Scouts")
    gm.page.locator("[name=needs_town_new]").uncheck()
    gm.press(gm.page.locator("#search-row-skill .chip"))
    gm.sees("removed", "#proposal")
    gm.sees("needing nothing", "#proposal")
    gm.settle()
    gm.tap("Confirm", "#proposal")
    phone.sees("Scouts", "#retainers table")
    phone.lacks("Someone with one skill", "#retainers table")
    gm.sees("As the rules stand")
    gm.tap("Back to the printed five")
    gm.tap("Confirm", "#proposal")
    phone.sees("Someone with one skill", "#retainers table")
