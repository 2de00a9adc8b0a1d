"""The three screens at the table. Blue plays Mercedes, and Red plays Jane."""

from rulebook import money
from rulebook.house import House

PLACES = ("Table", "Fights", "Cast", "Places", "Downtime", "Journal")


class Group:
    def __init__(self, gm, scan, ladder):
        self.gm, self.scan, self.blue, self.red = gm, scan, None, None
        self.ladder = ladder

    def either(self, printed, changed):
        """What is typed or expected under the printed ranks, and under `tests.support.ladders.CHANGED`."""
        return printed if self.ladder.is_printed else changed

    @property
    def screens(self):
        return self.gm, self.blue, self.red

    def open(self, *tabs):
        """The GM goes to a page by one of the six places or the campaign's menu, and then by the page's own tabs."""
        if tabs[0] in PLACES:
            self.gm.tap(tabs[0], ".places")
        else:
            self.gm.tap("", "#campaign-menu")
            self.gm.tap(tabs[0], "#campaign-menu nav")
        for tab in tabs[1:]:
            self.gm.tap(tab, "main")


def turn_to(phone, *tabs):
    phone.tap(tabs[0], ".places")
    for tab in tabs[1:]:
        phone.tap(tab, "main")


def row(name):
    """Someone's row on the dashboard, or in the planner."""
    return f"li:has(a.name:text-is('{name}'))"


def purse(phone):
    """In bronze, as the player's sheet shows it."""
    turn_to(phone, "Sheet")
    return money.parse(phone.page.locator("#purse").inner_text(), House())
