"""Opposed tests and chases, from the Table."""

import pytest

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


def is_uncovered(locator):
    """Where it stands now. Playwright would scroll to it before a tap."""
    return locator.evaluate(
        """(control) => {
          const { left, right, top, bottom } = control.getBoundingClientRect();
          return [top + 3, bottom - 3].every((y) => control.contains(document.elementFromPoint((left + right) / 2, y)));
        }"""
    )


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (1280, 650), (390, 800)])
def test_nothing_covers_the_controls_of_an_opposed_test(live, screen, width, height):
    for number in range(12):
        live.add(f"Docker {number}", is_npc=True)
    live.add("Zorvath", {"Wrangler": 6}, is_npc=True)
    with acting(live.gm.member):
        Thread.objects.create(campaign=live.campaign, name="Chase", opened_on=0, steps=6)
    gm = screen(live.gm)
    gm.page.set_viewport_size({"width": width, "height": height})
    gm.tap("Footpad", "#party")
    gm.tap("Against…", "#dock")
    gm.press(gm.page.locator("#opposed .chip", has_text="Zorvath"))
    assert gm.page.locator(".opponents .chip:visible").count() == 1
    gm.press(gm.page.locator("#opposed .chip", has_text="Wrangler"))
    assert is_uncovered(gm.page.locator("#opposed-button"))
    gm.press(gm.page.get_by_text("Tie it to a thread"))
    gm.fill("#opposed", thread="Chase", on_failure="1 forward")
    gm.tap("Roll", "#opposed")
    gm.sees("advances to 1 of 6", "#notices")
    for control in ("#opposed-button", "#opposed-real_dice", "#opposed .ask"):
        assert is_uncovered(gm.page.locator(control)), control
    gm.page.evaluate("document.getElementById('panel-body').scrollTo(0, 0)")
    for name in ("purpose", "on_failure"):
        field = gm.page.locator(f"#opposed [name={name}]")
        field.focus()
        assert is_uncovered(field), name
    gm.press(gm.page.get_by_text("Someone else"))
    gm.press(gm.page.locator("#opposed .chip", has_text="Docker 3"))
    gm.sees("Docker 3 opposes with", "#opposed")
    assert gm.page.locator(".opponents .chip:visible").count() == 1


def test_a_long_roll_in_the_ledger_leaves_its_undo_clear(live, screen):
    rival = live.add("Captain Zorvath the Unready", is_npc=True, hidden=True)
    skill = live.skill("Footpad")
    live.gm.do("opposed_test", who=live.jane, skill=skill, opponent=rival, opposing_skill=skill, how="open")
    gm = screen(live.gm)
    undo, earlier = (gm.page.locator(part).bounding_box() for part in ("#ledger-latest button", "#ledger-earlier"))
    assert undo["x"] + undo["width"] <= earlier["x"]
