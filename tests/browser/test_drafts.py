"""Typed words are never lost, never overwrite a later edit, and never reach the next holder of a seat."""

import pytest
from playwright.sync_api import expect

from characters.models import Faction
from cities.models import Neighborhood
from journal.models import Page
from tests.browser.screen import Screen
from tests.support.crawling import visit


def box(screen, name="text"):
    return screen.page.locator(f"[name={name}]").first


def stored(screen):
    return screen.page.evaluate("JSON.stringify(Object.entries(localStorage).filter(([name]) => name !== 'theme'))")


def shared_page(live):
    live.gm.do("save_page", title="Rumours", text="One.\n\nTwo.\n\nThree.", audience="all")
    return live.all(Page).get(title="Rumours")


def test_a_draft_survives_leaving_and_is_cleared_once_saved_or_discarded(live, screen):
    phone = screen(live.player, live.url("story"))
    phone.type("text", "The ferryman lies")
    phone.tap("Gear")
    phone.page.go_back()
    live.gm.do("hurt", live.mercedes, damage=1)
    phone.shows("Health 3 of 4")
    expect(box(phone)).to_have_value("The ferryman lies")
    phone.page.reload()
    phone.sees("Your draft is back")
    phone.tap("Save notes")
    assert (live.mercedes.notes, stored(phone)) == ("The ferryman lies", "[]")
    phone.lacks("Your draft is back")

    phone.press(phone.page.locator("#notes .as-read"))
    phone.type("text", "Nonsense")
    phone.page.reload()
    phone.tap("Discard draft")
    expect(box(phone)).to_have_value("The ferryman lies")
    assert stored(phone) == "[]"


def test_a_restored_draft_merges_and_outlives_the_right_to_its_page(live, screen):
    page = shared_page(live)
    edit, was = live.url("edit_page", page), page.text
    phone = screen(live.player, edit)
    phone.fill(title="Lies", text=was.replace("One", "First"))
    live.gm.do("save_page", page, title="Rumours", text=was.replace("Three", "Third"), was=was, audience="all")
    phone.go(edit)
    phone.tap("Save")
    page.refresh_from_db()
    assert (page.title, page.text, stored(phone)) == ("Lies", "First.\n\nTwo.\n\nThird.", "[]")

    phone.go(edit)
    phone.type("text", "My own words")
    live.gm.do("save_page", page, title="Lies", text=page.text, was=page.text, audience="private")
    phone.sees("no longer yours to edit")
    expect(box(phone)).to_have_value("My own words")
    for path in (edit, live.url("dashboard")):
        phone.go(path)
        expect(phone.page.locator("#stranded-drafts textarea")).to_have_value("My own words")


def test_a_draft_that_cannot_be_merged_is_shown_beside_the_later_edit(live, screen):
    edit = live.url("edit_character", live.mercedes)
    gm = screen(live.gm, edit)
    gm.fill(name="Mercy", benefits="Mine")
    form = visit(live.gm, edit).form("save_character")
    live.gm.do("save_character", live.mercedes, **{**form.values, "benefits": "Theirs"})
    gm.go(edit)
    expect(box(gm, "name")).to_have_value("Mercy")
    expect(box(gm, "benefits")).to_have_value("Theirs")
    expect(gm.page.locator("draft-note textarea")).to_have_value("Mine")

    gm.go("/campaigns/")
    assert "Mine" in stored(gm)
    gm.tap("Sign out")
    assert stored(gm) == "[]"


def test_drafts_go_with_the_seat(live, screen):
    phone = screen(live.player, live.url("edit_page"))
    phone.type("text", "For my eyes")
    phone.go(live.other.member.link_path)
    assert stored(phone) == "[]"
    phone.go(live.url("edit_page"))
    phone.type("text", "For Jane's eyes")
    live.gm.do("revoke_link", live.other.member)
    phone.sees("Nothing here")
    phone.settle()
    assert stored(phone) == "[]"


def test_back_leaves_a_short_field_as_the_browser_refilled_it(live, screen):
    gm = screen(live.gm, live.url("campaign"))
    gm.type("name", "Half a na")
    gm.tap("Players")
    gm.page.go_back()
    live.gm.do("rename_campaign", name="Zed")
    gm.sees("Zed", ".topbar")
    expect(box(gm, "name")).to_have_value("Half a na")


def test_a_printed_sheet_has_every_line_of_its_notes(live, screen):
    lines = [f"Line {number} of what Mercedes knows about the ferryman" for number in range(30)]
    live.player.do("notes", live.mercedes, text="\n".join(lines), was="")
    phone = screen(live.player)
    phone.page.emulate_media(media="print")
    assert phone.page.locator("#printed-notes p").inner_text().splitlines() == lines


def test_the_admin_site_keeps_drafts_too(live, screen):
    edit = "/admin/characters/faction/add/"
    gm = screen(live.gm, edit)
    gm.type("description", "Runs and jumps")
    gm.go(edit)
    gm.sees("Your draft is back")
    gm.press(gm.page.locator("[name=_save]"))
    gm.sees("This field is required")
    assert "Runs and jumps" in stored(gm)
    gm.type("name", "Couriers")
    gm.press(gm.page.locator("[name=_save]"))
    gm.sees("was added successfully")
    assert (live.named(Faction, "Couriers").description, stored(gm)) == ("Runs and jumps", "[]")


def test_new_rows_of_an_admin_inline_come_back(live, screen):
    edit = f"/admin/cities/neighborhood/{live.all(Neighborhood).first().pk}/change/"
    gm = screen(live.gm, edit)
    rows = gm.page.locator("#blocks-group .inline-related:not(.empty-form)")
    before = rows.count()
    for name in ("Old Mill", "Ferry"):
        gm.tap("Add another", "#blocks-group")
        rows.last.locator("[name$=-name]").fill(name)
    gm.go(edit)
    gm.sees("Your draft is back")
    assert [row.locator("[name$=-name]").input_value() for row in rows.all()[before:]] == ["Old Mill", "Ferry"]


@pytest.mark.parametrize("second_tab", ["types", "discards"])
def test_a_second_tab_leaves_the_first_its_draft(live, screen, second_tab):
    edit = live.url("edit_page", shared_page(live))
    first = screen(live.gm, edit)
    first.type("text", "From the first tab")
    second = Screen(first.page.context.new_page())
    second.go(edit)
    if second_tab == "types":
        second.type("text", "From the second")
    else:
        second.tap("Discard draft")
    first.page.reload()
    expect(box(first)).to_have_value("From the first tab")
    if second_tab == "types":
        second.page.reload()
        expect(box(second)).to_have_value("From the second")
