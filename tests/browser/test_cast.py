"""The GM's cast, in a browser."""

from playwright.sync_api import expect


def test_filters_live_in_the_address_through_an_action_and_back(live, screen):
    live.add("Vesk", is_npc=True, hidden=True)
    live.add("Orsolya", is_npc=True)
    gm = screen(live.gm, live.url("people"))
    with gm.budget(3):
        gm.tap("New NPC")
        gm.type("name", "Guard")
        gm.tap("Apprentice")
    gm.sees("Guard", "#goons")

    gm.tap("Hidden", ".cast-filters")
    gm.lacks("Orsolya", "main")
    gm.type("name", "ves", "main")
    gm.tap("Find", "main")
    gm.lacks("Guard", "main")
    gm.tap("Reveal Vesk")
    gm.sees("Nobody found", "main")

    gm.page.go_back()
    gm.settle()
    expect(gm.page.locator(".cast-filters [aria-current]")).to_have_text("Hidden")
    gm.sees("Guard", "#goons")
    gm.lacks("Vesk", "main")


def test_the_builders_button_stays_in_view_in_a_low_window(live, screen):
    gm = screen(live.gm, live.url("builder"))
    gm.page.set_viewport_size({"width": 1280, "height": 650})
    gm.tap("Soldier")
    gm.type("trade1", "Monk")
    expect(gm.find("Create")).to_be_in_viewport(ratio=1)
