"""One person's screen. It counts their taps; typing a value counts as one."""

import re
import time
from contextlib import contextmanager

from playwright.sync_api import expect

PAUSE_MS = 530  # The page ignores a second tap on the same spot for half a second.

NOTE_WHAT_IS_SENT = """
addEventListener("click", (event) => { window.lastClick = event; }, true);
addEventListener("submit", (event) => { window.lastSent = { form: event.target, at: window.lastClick }; }, true);
"""
LOOKS_LIKE_A_DOUBLE_TAP = """target => {
  target.scrollIntoViewIfNeeded();
  const { form, at } = window.lastSent ?? {}, box = target.getBoundingClientRect();
  return target.form === form || Math.hypot(box.x + box.width / 2 - at?.x, box.y + box.height / 2 - at?.y) < 40;
}"""


class Screen:
    def __init__(self, page):
        self.page, self.taps, self.problems = page, 0, []
        self._under_way, self._posted = set(), False
        self._brisk, self._calm_at = False, 0
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("console", lambda note: "Content Security Policy" in note.text and self.problems.append(note.text))
        page.on("request", self._began)
        page.on("requestfinished", lambda request: self._under_way.discard(request))
        page.on("requestfailed", lambda request: self._under_way.discard(request))
        page.on("domcontentloaded", lambda _: self._under_way.clear())

    def be_brisk(self):
        """Sit out the pause after an action only before a tap that the page would ignore. Act through this class."""
        self._brisk = True
        self.page.add_init_script(NOTE_WHAT_IS_SENT)
        self.page.evaluate(NOTE_WHAT_IS_SENT)
        return self

    def _sit_out_the_pause(self):
        self.page.wait_for_timeout(max(0, 1000 * (self._calm_at - time.monotonic())))

    def _began(self, request):
        if request.resource_type != "eventsource":
            self._under_way.add(request)
            self._posted |= request.method == "POST"

    def settle(self):
        """Wait until the page has had its replies."""
        quiet = 0
        for _ in range(900):
            self.page.wait_for_timeout(25 if self._brisk else 40)
            quiet = 0 if self._under_way else quiet + 1  # One reply often sets off another request.
            if quiet >= 3:
                self.page.wait_for_load_state()
                if not self._posted:
                    return
                self._posted, quiet = False, 0
                self._calm_at = time.monotonic() + PAUSE_MS / 1000
                if self._brisk:
                    return
                self._sit_out_the_pause()
        raise AssertionError(f"No reply to {self._under_way}")

    def go(self, path):
        self.page.goto(path)
        self.settle()

    def within(self, selector=None):
        panel = self.page.locator("dialog[open]")
        scope = panel if panel.count() else self.page
        return scope.locator(selector) if selector else scope

    def find(self, name, inside=None):
        """A button, link or chip by the start of its words."""
        words = re.compile(rf"^\s*{re.escape(name)}")
        return (
            self.within(inside)
            .locator("button, a, summary, label.chip, label.check")
            .filter(has_text=words, visible=True)
            .first
        )

    def tap(self, name, inside=None):
        self.press(self.find(name, inside))

    def press(self, locator):
        self.taps += 1
        if time.monotonic() < self._calm_at and locator.evaluate(LOOKS_LIKE_A_DOUBLE_TAP):
            self._sit_out_the_pause()
        locator.click()
        self.settle()

    def type(self, name, value, inside=None):
        self.taps += 1
        field = self.within(inside).locator(f"[name={name}]").filter(visible=True).first
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))
        self.settle()

    def fill(self, inside=None, /, **values):
        for name, value in values.items():
            self.type(name, value, inside)

    def close_panel(self):
        self.press(self.within().get_by_role("button", name="Close", exact=True))

    def sees(self, words, inside="body"):
        expect(self.page.locator(inside)).to_contain_text(words)

    def lacks(self, words, inside="body"):
        expect(self.page.locator(inside)).not_to_contain_text(words)

    def shows(self, label, inside=".sheet-head"):
        expect(self.page.locator(inside).get_by_role("img", name=label, exact=True)).to_be_visible()

    @contextmanager
    def budget(self, taps):
        before = self.taps
        yield
        assert 0 < self.taps - before <= taps

    def tap_hex(self, q, r):
        self._sit_out_the_pause()
        self.page.locator("#map").scroll_into_view_if_needed()
        to_screen = (
            "([x, y]) => new DOMPoint(x, y).matrixTransform(document.getElementById('map').getScreenCTM()).toJSON()"
        )
        point = self.page.evaluate(to_screen, [36 * q + 18 * r, 30 * r])
        self.taps += 1
        touch = self.page.evaluate("navigator.maxTouchPoints")
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(point["x"], point["y"])
        self.settle()
