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
    gm.tap("Start a fight")
    gm.tap("Extra 20")
    for words, name in (("tam", "Old Tam"), ("ash", "Widow Ash")):
        find(gm, "npcs", words)
        gm.tap(name, ".picker-search")
    gm.tap("Start")
    foes = crowd.all(Fighter).filter(side="foes")
    assert {fighter.character.name for fighter in foes} == {"Extra 20", "Old Tam", "Widow Ash"}


def ticked(screen, name):
    return set(screen.page.locator(f"label:has([name={name}]:checked)").all_inner_texts())


def test_enter_waits_for_the_names(crowd, screen):
    gm = screen(crowd.gm)
    gm.tap("Pay", f"#character-{crowd.mercedes.pk}")
    gm.page.locator("#find-other").press_sequentially("widow\n")
    gm.settle()
    expect(gm.page.locator("[name=other] option:checked")).to_have_text("Widow Ash")


def test_a_name_that_was_only_typed_pays_nobody(crowd, screen):
    gm = screen(crowd.gm)
    gm.tap("Pay", f"#character-{crowd.mercedes.pk}")
    gm.type("amount", "3")
    find(gm, "other", "tam")
    before = crowd.version
    gm.tap("Pay out")
    gm.sees("Pick one of the names found", "#panel")
    assert crowd.version == before
    gm.tap("Old Tam", ".picker-search")
    gm.tap("Pay out")
    assert crowd.character("Old Tam").purse == 3


def test_enter_ticks_one_after_another_and_typing_leaves_the_box_in_place(crowd, screen):
    gm = screen(crowd.gm, crowd.url("new_fight"))
    box = gm.page.locator("#find-npcs")
    box.focus()
    before = box.bounding_box()
    find(gm, "npcs", "extra")
    assert box.bounding_box() == before
    for _ in range(3):
        box.press("Enter")
    gm.settle()
    assert ticked(gm, "npcs") == {"Extra 1", "Extra 2", "Extra 3"}


def test_back_keeps_those_who_were_found(crowd, screen):
    gm = screen(crowd.gm, crowd.url("card_panel"))
    for corner, name in (("first", "Old Tam"), ("second", "Widow Ash")):
        find(gm, corner, name)
        gm.tap(name, f"#search-{corner}")
    gm.page.goto(gm.page.url.replace(crowd.url("card_panel"), crowd.url("people")).partition("?")[0])
    gm.page.go_back()
    gm.settle()
    assert (ticked(gm, "first"), ticked(gm, "second")) == ({"Old Tam"}, {"Widow Ash"})


def test_back_keeps_a_new_fights_foes_and_whom_to_pay(crowd, screen):
    gm = screen(crowd.gm, crowd.url("new_fight"))
    site = gm.page.url.removesuffix(crowd.url("new_fight"))
    gm.tap("Extra 20")
    find(gm, "npcs", "tam")
    gm.tap("Old Tam", ".picker-search")
    gm.page.goto(site + crowd.url("money_panel"))
    gm.settle()
    find(gm, "other", "ash")
    gm.tap("Widow Ash", ".picker-search")
    gm.page.goto(site + crowd.url("people"))
    gm.page.go_back()
    gm.settle()
    expect(gm.page.locator("[name=other] option:checked")).to_have_text("Widow Ash")
    gm.page.go_back()
    gm.settle()
    assert ticked(gm, "npcs") == {"Extra 20", "Old Tam"}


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
    expect(gm.page.locator("#panel [name=days]")).to_be_in_viewport()
