"""The sheet on a phone, on a laptop and on paper."""

import re

from playwright.sync_api import expect

from tests.support.cast import Cast

SWORD = "Combatant (Strength)"


def call_for(cast, skill):
    cast.gm.do("test", who=[cast.mercedes], skill=cast.skill(skill), rank="Professional", how="call")


def test_a_call_is_answered_from_another_tab_and_its_result_stays_dismissed(live, screen):
    phone = screen(live.player, live.url("downtime"))
    call_for(live, SWORD)
    phone.sees("needs 12", "#waiting")
    phone.type("real_dice", 14)
    phone.tap("Roll", "#waiting")
    phone.sees("Critical success", ".own-moment")
    phone.sees("3 notches become 4", ".own-moment")
    phone.tap("Carry on")
    expect(phone.page.locator(".own-moment")).to_have_count(0)
    phone.go(live.url("dashboard"))
    phone.shows("4 notches", "#skills")
    expect(phone.page.locator(".own-moment")).to_have_count(0)
    phone.tap("Roll Athlete")
    phone.sees("Athlete", ".own-moment")
    phone.lacks("Insight", ".own-moment")


def test_a_roll_far_down_the_sheet_answers_the_call_and_brings_its_result_into_view(live, screen):
    call_for(live, "Wrangler")
    phone = screen(live.player)
    phone.tap("Untrained skills")
    phone.tap("Roll Wrangler")
    phone.sees("against 12", ".own-moment")
    expect(phone.page.locator(".roll-total")).to_be_in_viewport()
    expect(phone.page.locator("#purse")).to_be_in_viewport()


def test_the_gm_types_real_dice_for_a_call_or_withdraws_it(live, screen):
    call_for(live, SWORD)
    call_for(live, "Sailor")
    gm = screen(live.gm)
    gm.press(gm.page.locator(".call-row summary").first)
    gm.type("real_dice", 8, ".call-row")
    gm.tap("Roll", ".call-row")
    assert "12 against 12, success" in live.gm.log()
    gm.press(gm.page.locator(".call-row summary"))
    gm.tap("Withdraw")
    expect(gm.page.locator(".call-row")).to_have_count(0)
    assert "tests Sailor" not in live.gm.log()


def test_a_sheet_fills_a_laptop_and_prints_on_one_page(committed, screen):
    demo = Cast(demo=True)
    for skill in ("Hunter", "Orator", "Tinker", "Scholar", "Footpad", "Gymnast", "Chemist"):
        demo.gm.do("set_track", demo.mercedes, demo.skill(skill), notches=4, tallies=2)
    demo.player.do("notes", demo.mercedes, text="The ferryman is lying.\n" * 6, was=demo.mercedes.notes)
    for someone in (demo.gm, demo.player):
        page = screen(someone, demo.url("sheet", demo.mercedes)).page
        page.set_viewport_size({"width": 1280, "height": 800})
        skills, body = (page.locator(card).bounding_box() for card in ("#skills", "#body"))
        assert skills["x"] + skills["width"] < body["x"]
        assert body["x"] + body["width"] > 1240
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
