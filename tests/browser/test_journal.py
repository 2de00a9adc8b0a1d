from playwright.sync_api import expect

from tests.support.writing import write


def test_a_page_with_a_suggested_link_is_found_by_keyboard_on_a_phone(live, screen):
    gm, phone = screen(live.gm), screen(live.player)
    gm.tap("Journal")
    gm.tap("New page")
    gm.type("title", "The chant")
    gm.page.locator("textarea").press_sequentially("Sung by the [[fiaj")
    expect(gm.page.locator(".suggestions button")).to_have_count(1)
    gm.settle()
    gm.page.keyboard.press("Tab")
    gm.page.keyboard.press("Enter")
    gm.page.keyboard.type(".\n:::secret\nBadly.")
    gm.tap("Everyone")
    gm.tap("Save")
    gm.sees("Sung by the Myths of Fiája.", "article")

    phone.page.keyboard.press("/")
    phone.page.get_by_role("searchbox").fill("fiaja")
    phone.page.keyboard.press("Enter")
    phone.sees("Sung by the Myths of Fiája.", "#results")
    phone.tap("Myths of Fiája")
    phone.tap("The chant", "#mentions")
    phone.sees("Sung by")
    phone.lacks("Badly")


def test_an_import_from_the_admin_site(live, screen):
    gm = screen(live.gm, "/admin/characters/weapon/")
    gm.tap("Import")
    gm.page.locator("[name=file]").set_input_files(
        {"name": "w.csv", "mimeType": "text/csv", "buffer": b"name;damage\nFlail;4\n"}
    )
    gm.tap("Show what it would do")
    gm.tap("Make 1 change")
    gm.sees("Import of 1 row of weapons: 1 change.", "#ledger-latest")


def test_a_picked_namesake_a_ticked_reader_and_a_page_made_private_during_an_edit(live, screen):
    write(live.gm, "", title="Jane")
    page = write(live.gm, "Ask")
    gm = screen(live.gm, live.url("edit_page", page))
    gm.page.locator("textarea").fill("Ask [[jan")
    gm.press(gm.page.locator(".suggestions button", has_text="character"))
    gm.tap("Mercedes", "#page-form")
    expect(gm.page.locator("[name=audience][value=chosen]")).to_be_checked()
    gm.tap("Save")
    expect(gm.page.locator("article a")).to_have_attribute("href", live.url("about", "character", live.jane))
    assert live.other.get("page", page).status_code == 404

    phone = screen(live.player, live.url("edit_page", page))
    phone.type("text", "My words")
    gm.tap("Edit")
    gm.tap("Private")
    expect(gm.page.locator("[name=readers]:checked")).to_have_count(0)
    gm.tap("Save")
    phone.tap("Save")
    phone.sees("no longer shared with you")
    expect(phone.page.locator("[name=text]")).to_have_value("My words")
