"""Editing a thing's text in place."""

import pytest
from playwright.sync_api import expect

from cities.models import Block
from tests.browser.test_lost_replies import lose_next_reply


@pytest.fixture
def inn(live):
    block = live.all(Block).get(name="The Wet Dog")
    live.add("Captain Vesk", is_npc=True, hidden=True)
    live.gm.do("enter_block", block)
    return block


def page_of(live, block):
    return f"{live.url('city', block.neighborhood.city)}?block={block.pk}"


def purpose_of(block):
    block.refresh_from_db()
    return block.purpose


def test_a_text_is_tapped_linked_previewed_and_saved(live, inn, screen):
    place = f"#text-block-{inn.pk}-purpose"
    gm, phone = screen(live.gm, page_of(live, inn)), screen(live.player, page_of(live, inn))
    gm.press(gm.page.locator(f"{place} .as-read"))
    expect(gm.page.locator(f"{place} textarea")).to_be_focused()
    gm.page.keyboard.type(" %%Watered.%% *Ask* [[Captain V")
    gm.press(gm.page.locator(f"{place} .suggestions button", has_text="Captain Vesk"))
    gm.tap("Preview", place)
    gm.sees("Watered", f"{place} .previewed")
    gm.tap("As players", place)
    gm.sees("Ask (unknown)", f"{place} .previewed")
    gm.lacks("Watered", f"{place} .previewed")

    live.gm.do("save_text", "block", inn, "purpose", text=f"Damp. {inn.purpose}", was=inn.purpose)
    phone.sees("Damp. Hammocks")
    gm.settle()
    gm.tap("Save", place)
    expect(gm.page.locator(f"{place} textarea")).to_be_hidden()
    gm.sees("Damp. Hammocks", f"{place} .as-read")
    phone.sees("Damp. Hammocks, chowder and no questions. Ask (unknown)")
    assert "Watered" not in phone.page.content()

    gm.tap("Undo", "#ledger")
    phone.lacks("Ask (unknown)")
    gm.press(gm.page.locator(f"{place} summary"))
    expect(gm.page.locator(f"{place} textarea")).to_have_value(purpose_of(inn))


def test_typing_survives_a_reload_and_a_lost_reply_until_it_is_cancelled(live, inn, screen, server):
    place = f"#text-block-{inn.pk}-purpose"
    gm = screen(live.gm, page_of(live, inn))
    area = gm.page.locator(f"{place} textarea")
    gm.press(gm.page.locator(f"{place} summary"))
    gm.type("text", "Ale", place)
    gm.page.reload()
    expect(area).to_be_visible()
    expect(area).to_have_value("Ale")

    lose_next_reply(gm, server, live.gm)
    gm.tap("Save", place)
    gm.sees("No reply came")
    gm.type("text", "Ale and eels", place)
    gm.tap("Save", place)
    assert purpose_of(inn) == "Ale and eels"

    gm.press(gm.page.locator(f"{place} summary"))
    gm.type("text", "Nonsense", place)
    gm.tap("Cancel", place)
    expect(area).to_be_hidden()
    gm.page.reload()
    gm.settle()
    expect(area).to_be_hidden()
    expect(area).to_have_value("Ale and eels")


def test_a_preview_below_the_fold_is_brought_into_view(live, inn, screen):
    place = f"#text-block-{inn.pk}-purpose"
    gm = screen(live.gm, page_of(live, inn), width=390)
    gm.press(gm.page.locator(f"{place} .as-read"))
    button = gm.page.locator(f"{place} [data-show=own]")
    gm.page.set_viewport_size({"width": 390, "height": 400})
    button.evaluate("button => button.scrollIntoView({ block: 'end', behavior: 'instant' })")
    button.evaluate("button => scrollBy(0, button.getBoundingClientRect().bottom - innerHeight)")
    button.dispatch_event("click")
    expect(gm.page.locator(f"{place} .previewed")).to_be_in_viewport(ratio=0.9)
