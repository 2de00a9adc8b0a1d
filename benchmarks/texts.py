"""Times the hardest texts against plain prose of their length, in CPU time, through the site's own views."""

import gc
import json
import logging
from collections.abc import Callable
from html import unescape
from itertools import islice
from time import process_time
from typing import Any

from django.test import Client

from benchmarks import shapes
from campaigns.accounts import sign_in_links
from campaigns.actions import members
from campaigns.log.action import acting
from campaigns.viewer import Viewer
from campaigns.web.fields import LONG_TEXT
from characters.actions import people
from characters.models import Character
from journal.models import Page
from prodigy_site import database
from transfer.actions.campaigns import create_campaign

ROUNDS = 2


class Desk:
    """A GM and a player, who write on one page and one sheet."""

    def __init__(self) -> None:
        gm = create_campaign(sign_in_links.owner(), "Texts")
        with acting(gm) as action:
            seat = members.add_player(action, "Jane")
            self.jane = people.create(action, {}, name="Jane", player=seat)
            people.create(action, {}, name="Vesk", is_npc=True, hidden=True)
        self.url = Viewer(gm.campaign, gm).url
        self.gm = Client(SERVER_NAME="localhost")
        self.player = Client(SERVER_NAME="localhost")
        self.gm.force_login(sign_in_links.owner())
        self.player.get(seat.link_path)
        self.times: dict[str, float] = {}

    def measure(self, text: str, rounds: int = ROUNDS) -> dict[str, float]:
        """The least time that each step took."""
        self.times = {}
        for _ in range(rounds):
            self._page(text)
            self._notes(text)
        return self.times

    def _page(self, text: str) -> None:
        self._post("new page", self.gm, self.url("save_page"), title="Page", text=text, audience="all")
        pk = Page.objects.latest("pk").pk
        save = self.url("save_page", pk)
        form = {"title": "Page", "audience": "all"}
        self._get("GM reads", self.gm, self.url("page", pk))
        self._get("player reads", self.player, self.url("page", pk))
        self._get("search", self.player, self.url("search") + "?q=page")
        gms = _in_editor(self._get("GM's editor", self.gm, self.url("edit_page", pk)))
        players = _in_editor(self._get("player's editor", self.player, self.url("edit_page", pk)))
        self._post("player saves", self.player, save, text=_scattered(players), was=players, **form)
        self._post("GM merges", self.gm, save, text=_shuffled(gms), was=gms, **form)
        self._post("player merges", self.player, save, text=_shuffled(players), was=players, **form)
        self.gm.post(self.url("delete_page", pk))

    def _notes(self, text: str) -> None:
        save = self.url("notes", self.jane.pk)
        text = text[: LONG_TEXT - 100].strip()
        stored = Character.objects.get(pk=self.jane.pk).notes
        self._post("notes", self.player, save, text=_scattered(text), was=stored)
        self._post("notes merge", self.player, save, text=_shuffled(text), was=text)

    def _get(self, step: str, browser: Client, url: str) -> str:
        return self._time(step, lambda: browser.get(url))

    def _post(self, step: str, browser: Client, url: str, **data: str) -> str:
        return self._time(step, lambda: browser.post(url, data, headers={"HX-Request": "true"}))

    def _time(self, step: str, request: Callable[[], Any]) -> str:
        start = process_time()
        response = request()
        spent = (process_time() - start) * 1000
        if response.status_code not in (200, 422):  # A refusal is timed too.
            raise RuntimeError(f"{step} got {response.status_code}")
        self.times[step] = min(spent, self.times.get(step, spent))
        return str(response.text)


def _in_editor(html: str) -> str:
    return unescape(html.partition("<textarea")[2].partition(">")[2].partition("</textarea>")[0]).strip()


def _scattered(text: str) -> str:
    """With every list mark changed, and a letter in every hundred."""
    text = text.replace("-", "*")
    return "".join(f"x{text[start + 1 : start + 100]}" for start in range(0, len(text), 100))


def _shuffled(text: str) -> str:
    """With its halves swapped, and its lines reversed."""
    middle = len(text) // 2
    return "\n".join(reversed((text[middle:] + text[:middle]).split("\n")))


def main(most_texts: int | None = None) -> None:
    """Prints each text's slowest step, in milliseconds beside prose's."""
    with database.upgraded():
        desk = Desk()
        slowest = {}
        logging.getLogger("django.request").setLevel(logging.ERROR)  # Each refusal would be a warning.
        gc.freeze()  # As the server does.
        for number, (name, text) in enumerate(islice(shapes.hard_texts().items(), most_texts)):
            if number % 10 == 0:  # Now and then, since a machine's speed drifts.
                plain = desk.measure(shapes.prose())
            hard = desk.measure(text)
            step = max(hard, key=lambda step: hard[step] / plain[step])
            slowest[f"{name}, {step}"] = (hard[step], plain[step])
    print(json.dumps(slowest))
