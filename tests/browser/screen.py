"""One person's screen. It counts their taps; typing a value counts as one."""

import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error, expect

PAUSE_MS = 530  # The page ignores a second tap on the same spot for half a second.
PATIENCE_MS = 40_000
WATCH = Path(__file__).with_name("watch.js")
NO_REPLY = ("htmx:afterRequest", "htmx:sendError", "htmx:sendAbort")


class Screen:
    def __init__(self, page):
        self.page, self.taps, self.problems = page, 0, []
        page.add_init_script(path=WATCH)
        page.on("pageerror", lambda error: self.problems.append(error))
        page.on("console", self._heard)

    def _heard(self, note):
        """Any error in the console fails the test, but for the browser's own report of a refusal or a lost reply."""
        is_refusal = note.text.startswith("Failed to load resource") and "/static/" not in note.location["url"]
        is_reply = is_refusal or note.text.startswith(NO_REPLY)
        if "Content Security Policy" in note.text or (note.type == "error" and not is_reply):
            self.problems.append(f"{note.text} on {self.page.url}")

    def settle(self):
        """Wait until the page has had its replies, and has done whatever they set off."""
        while True:
            try:
                self.page.wait_for_load_state()
                under_way = self.page.evaluate(
                    "options => window.settled?.(options)", {"patience": PATIENCE_MS, "skip": PAUSE_MS}
                )
            except Error as error:
                if "navigat" not in error.message:
                    raise
            else:
                assert not under_way, f"No end to {under_way}"
                return

    def let_time_pass(self, seconds):
        """The page's long timers run out only when a test says so."""
        self.page.evaluate("milliseconds => letTimePass(milliseconds)", seconds * 1000)
        self.settle()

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

    def tap_portrait(self, name):
        """On the Table. It opens all of that character's skills and actions."""
        self.press(self.page.get_by_role("link", name=f"{name}: all skills and actions"))

    def close_panel(self):
        self.press(self.within().get_by_role("button", name="Close", exact=True))

    def sees(self, words, inside="body"):
        expect(self.page.locator(inside)).to_contain_text(words)

    def lacks(self, words, inside="body"):
        expect(self.page.locator(inside)).not_to_contain_text(words)

    def shows(self, label, inside=".sheet-head"):
        expect(self.page.locator(inside).get_by_role("img", name=label, exact=True)).to_be_visible()

    def fits_one_screen(self):
        return self.page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    @contextmanager
    def budget(self, taps):
        before = self.taps
        yield
        assert 0 < self.taps - before <= taps

    def on_screen(self, q, r):
        """Where the middle of a hex is."""
        self.page.locator("#map").scroll_into_view_if_needed()
        to_screen = (
            "([x, y]) => new DOMPoint(x, y).matrixTransform(document.getElementById('map').getScreenCTM()).toJSON()"
        )
        point = self.page.evaluate(to_screen, [36 * q + 18 * r, 30 * r])
        return {"x": point["x"], "y": point["y"]}

    def drag_hexes(self, first, *others, settle=True):
        """With the mouse, which jumps from each of these hexes to the next. It counts as one tap."""
        self.taps += 1
        self.page.mouse.move(**self.on_screen(*first))
        self.page.mouse.down()
        for there in others:
            self.page.mouse.move(**self.on_screen(*there))
        self.page.mouse.up()
        if settle:
            self.settle()

    def tap_hex(self, q, r):
        point = self.on_screen(q, r)
        self.taps += 1
        touch = self.page.evaluate("navigator.maxTouchPoints")
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(point["x"], point["y"])
        self.settle()
