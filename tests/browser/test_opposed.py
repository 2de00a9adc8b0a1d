"""Opposed tests and chases, from the Table."""

from campaigns.log.action import acting
from threads.models import Thread


def test_an_opposed_test_takes_five_taps(live, screen):
    live.add("Zorvath", {"Wrangler": 6}, is_npc=True)
    gm = screen(live.gm)
    with gm.budget(5):
        gm.tap("Footpad", "#party")
        gm.tap("Against…", "#dock")
        gm.press(gm.page.locator("#opposed .chip", has_text="Zorvath"))
        gm.press(gm.page.locator("#opposed .chip", has_text="Wrangler"))
        gm.sees("needs 15", "#opposed")
        gm.tap("Roll", "#opposed")
    gm.sees("Jane tests Footpad against Zorvath's Wrangler", "#log")


def test_a_chase_is_rolled_again_with_one_tap(live, screen):
    live.add("Zorvath", is_npc=True)
    with acting(live.gm.member):
        Thread.objects.create(campaign=live.campaign, name="Chase", opened_on=0, steps=6)
    gm = screen(live.gm)
    gm.tap("Athlete", "#party")
    gm.press(gm.page.get_by_text("Modify"))
    gm.fill("#dock", thread="Chase", on_failure="1 forward", purpose="To catch him")
    gm.tap("Roll", "#dock")
    gm.tap("Footpad", "#party")
    gm.tap("Roll", "#dock")
    gm.sees("Chase: 2 of 6", "#dock")
    gm.tap("Against…", "#dock")
    gm.press(gm.page.locator("#opposed .chip", has_text="Zorvath"))
    gm.press(gm.page.locator("#opposed .chip", has_text="Footpad"))
    for filled in (3, 4):
        gm.tap("Roll", "#opposed")
        gm.sees(f"Chase: {filled} of 6", "#opposed")
    assert live.gm.log().count("Jane tests Footpad against Zorvath's Footpad to catch him") == 2
