"""Searching in a picker, as the GM types."""

import pytest
from playwright.sync_api import expect

from campaigns.log.action import acting
from cities.actions import generating
from combat.models import Fighter
from tests.support.crowds import add_crowd


@pytest.fixture
def crowd(live):
    for name in ("Old Tam", "Widow Ash"):
        live.add(name, is_npc=True)
    add_crowd(live, 20)
    return live


def find(screen, name, words):
    screen.page.locator(f"#find-{name}").fill(words)
    screen.settle()


def test_paying_someone_who_is_found_by_typing(crowd, screen):
    gm = screen(crowd.gm)
    gm.tap("Pay", f"#character-{crowd.mercedes.pk}")
    gm.type("amount", "3")
    find(gm, "other", "tam")
    gm.page.keyboard.press("Enter")
    gm.settle()
    crowd.gm.do("roll_dice", dice="1d6")  # The panel refreshes, and must keep him.
    gm.sees("The GM rolls", "#log")
    gm.settle()
    expect(gm.page.locator("[name=other] option:checked")).to_have_text("Old Tam")
    gm.tap("Pay out")
    assert crowd.character("Old Tam").purse == 3


def test_fighters_from_two_searches_stay_ticked(crowd, screen):
    gm = screen(crowd.gm)
    gm.tap("Fight", "#party")
    gm.tap("Extra 20")
    for words, name in (("tam", "Old Tam"), ("ash", "Widow Ash")):
        find(gm, "npcs", words)
        gm.tap(name, ".picker-search")
    gm.tap("Start")
    foes = crowd.all(Fighter).filter(side="foes")
    assert {fighter.character.name for fighter in foes} == {"Extra 20", "Old Tam", "Widow Ash"}


def test_turning_a_page_in_a_panel_keeps_what_was_typed(live, screen):
    with acting(live.gm.member) as action:
        for _ in range(4):
            generating.generate(action, "", False, None)
    gm = screen(live.gm, live.url("downtime"))
    gm.press(gm.page.locator(f"a[href^='{live.url('stay_panel')}']").first)
    gm.type("days", 11)
    gm.tap("Next")
    gm.sees("6 to", "#panel")
    expect(gm.page.locator("#panel [name=days]")).to_have_value("11")
