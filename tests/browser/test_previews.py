"""The preview of passing days, from two screens and with real dice."""

from tests.support.passing import pass_days, stay


def test_a_preview_does_not_slide_on_to_the_next_week(live, screen):
    stay(live, live.jane, "The Gilded Mask", 9, "social")
    gm = screen(live.gm)
    gm.press(gm.page.locator(".topbar .date"))
    gm.tap("A week")
    gm.tap("Real dice for entertainment")
    gm.page.locator("#real-dice input").fill("1 99")
    gm.sees("Type a number from 1 to", "#real-dice")
    gm.page.locator("#real-dice input").fill("1 2")
    gm.page.keyboard.press("Enter")
    gm.sees("2 days by real dice", "#panel")
    assert live.today == 0
    pass_days(live, 7)
    gm.sees("The week has passed already", "#panel")
    gm.lacks("Pass 7 days", "#panel")
