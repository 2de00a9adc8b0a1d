"""A seeded visitor who follows links and sends forms at random, favouring what it has done least."""

import math
import random
from collections import Counter, defaultdict

from tests.support.crawling import Page, route_of
from tests.support.watching import InvariantWatch

TEXTS = {
    "dice": ["2d6"],
    "amount": ["3", "1s 2b"],
    "price": ["5", "1s 3b"],
    "shape": ["1, 2", "2, 3"],
    "q": ["-2", "-1", "0", "1", "2"],
    "r": ["-2", "-1", "0", "1", "2"],
    "brush": ["wall", "wall", "erase"],
    "hexes": ["-3,0 -2,0 -1,0", "0,1 1,1 2,1", "3,0 4,0 4,-1"],
}
OPTIONAL = ("real_dice", "rival_dice", "set_dv", "set_damage", "elsewhere", "fee", "was", "since", "until", "character")
WRONG = ["", " ", "-1", "0", "1.5", "9" * 30, "x" * 30_000, "\0", "<b>{0}%s'\"", "٣", "1-1-1", "party", "NaN", "999999"]


class Wanderer:
    def __init__(self, cast, seed, avoid=()):
        self.cast, self.random, self.avoid = cast, random.Random(seed), set(avoid)
        self.watch = InvariantWatch(cast.campaign)
        self.tried, self.done = Counter(), Counter()
        self.links = defaultdict(lambda: defaultdict(list))

    def _least_tried(self, options, name):
        return min(options, key=lambda option: self.tried[name(option)] + 2 * self.random.random())

    def find_form(self):
        """Someone at the table, and a form on a page that they could reach."""
        home = self.cast.url("dashboard")
        while True:
            someone = self.random.choice([self.cast.gm] * 5 + [self.cast.player, self.cast.other])
            known, found = self.links[someone], []
            for _ in range(3):
                url = self.random.choice(self.random.choice([[home], *known.values()])[-8:])
                response = someone.client.get(url, follow=True)
                assert response.status_code in (200, 403, 404), url
                self.saw(someone, response)
                page = Page(url, response.text)
                for link in page.links:
                    if link.startswith(home) and "/as/" not in link:
                        others = [other for other in known[route_of(link)] if other != link]
                        known[route_of(link)] = [*others, link]
                found += [form for form in page.forms if route_of(form.url) not in self.avoid]
            if found:
                form = self._least_tried(found, lambda form: route_of(form.url))
                self.tried[route_of(form.url)] += 1
                return someone, form

    def saw(self, someone, response):
        """For a test to look at every response."""

    def fill(self, form):
        data, pick = dict(form.values), self.random.choice
        for name, choices in form.choices.items():
            if name in form.several:
                if self.random.random() < 0.4:
                    data[name] = self.random.sample(choices, self.random.randint(0, min(2, len(choices))))
            elif not data.get(name) or self.random.random() < 0.3:
                data[name] = [pick(choices)]
        for name, attrs in form.inputs.items():
            if (
                name in OPTIONAL
                or name.startswith(("tens_", "answer-dice"))
                or (data[name] != [""] and self.random.random() < 0.8)
            ):
                continue
            least = max(math.ceil(float(attrs.get("min", 1))), 0)
            numbers = [str(min(least + step, int(attrs.get("max", 99)))) for step in range(3)]
            words = [f"Name {self.random.randrange(10**6)}"]
            data[name] = [
                pick(
                    TEXTS.get(name)
                    if name in TEXTS and "min" not in attrs
                    else numbers
                    if attrs.get("type") == "number"
                    else words
                )
            ]
        return data | pick(form.buttons or [{}])

    def step(self, spoil=False):
        """Send one form, and return whether it acted. With `spoil`, one of its values is wrong or missing."""
        someone, form = self.find_form()
        data = self.fill(form)
        if spoil and data:
            data[self.random.choice(sorted(data))] = self.random.choice([*WRONG, None])
        response = someone.send(form.url, data)
        assert response.status_code in (200, 403, 404, 422), (form.url, data)
        self.saw(someone, response)
        acted = response.status_code == 200
        self.done[route_of(form.url)] += acted
        if acted:
            self.check_invariants(form.url, data)
        return acted

    def check_invariants(self, *last_step):
        assert not self.watch.breaches(), last_step
