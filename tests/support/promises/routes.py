"""Records a release's routes, by sending its own pages' links and forms to it in the busy demo."""

import gzip
import itertools
import json
import logging
import re
from collections import defaultdict
from urllib.parse import parse_qs, urlsplit

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.urls import resolve

from prodigy_site import database

from .requests import fields_read, open_the_site, takes

try:
    from tests.support import busy, crawling
    from tests.support.cast import Cast
    from tests.support.wandering import Wanderer
except ImportError:  # As the first release laid them out.
    from tests import busy, crawling
    from tests.cast import Table as Cast
    from tests.wandering import Wanderer

IDS_FOR_A_TABLE = 10**7
OUTSIDE_PAGES = ["/campaigns/", "/campaigns/import/", "/account/", "/accounts/", "/sign-in/", "/sign-up/"]
MOST_GUESSES = 40
TABLE_AFTER = {
    "accounts": "campaigns.user",
    "activities": "characters.activity",
    "bets": "characters.character",
    "bouts": "combat.bout",
    "calls": "characters.call",
    "casino": "cities.cardtable",
    "characters": "characters.character",
    "clashes": "combat.fighter",
    "fighters": "combat.fighter",
    "fights": "combat.fight",
    "hits": "combat.hit",
    "injuries": "characters.injury",
    "items": "characters.item",
    "shots": "combat.shot",
    "stakes": "characters.character",
    "weapons": "characters.item",
}
"""For guessing an address that no page offers just now: whose id follows each word."""
OTHERS_AFTER = {"spreadsheets": ["skills"], "phases": [0, 1, 2, 3], "rounds": [1, 2]}


def record_routes(campaign_file):
    """Returns each route's methods with their fields, and the few requests that make it ask for all of those."""
    cast = _busy_demo()
    client = cast.gm.client
    campaign_file.write_bytes(gzip.compress(cast.gm.get("export_campaign").content, mtime=0))
    offered = _offered(cast)
    placeholders = _placeholders()

    routes, samples = {}, {}
    for route in crawling.routes():
        pattern = _pattern_of(str(route.pattern))
        methods = [method for method in ("GET", "POST") if takes(client, method, re.sub("<.*?>", "0", pattern))]
        routes[pattern] = {}
        for method in methods:
            tries = offered[pattern, method] or [(url, {}) for url in _guesses(cast, pattern)]
            fields, needed = _fewest_that_read_all(client, method, tries)
            if method == "POST" and "GET" in methods and fields <= set(routes[pattern]["GET"]):
                continue  # It is a page that does not check its method.
            routes[pattern][method] = sorted(fields)
            if fields:
                samples[f"{method} {pattern}"] = [_without_ids(sample, placeholders) for sample in needed]
            sent = {re.sub(r"\d+", "N", name) for _, data in tries for name in data}
            if unread := sent - fields:
                print(f"Not pinned, since {method} {pattern} did not read them: {sorted(unread)}")
    return routes, samples


def _busy_demo():
    """Each table's ids have a range of their own, so that an id in an address or a field says which row it is."""
    settings.ALLOWED_HOSTS.append("testserver")
    logging.disable(logging.WARNING)
    with database.upgraded(), connection.cursor() as cursor:
        cursor.execute("DELETE FROM sqlite_sequence")
        for number, model in enumerate(apps.get_models(), start=1):
            cursor.execute(
                "INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, number * IDS_FOR_A_TABLE]
            )
    cast = Cast(demo=True)
    busy.fill(cast)
    open_the_site(cast.gm.client, cast.user)
    return cast


def _pattern_of(route):
    """Such as "/c/<campaign>/characters/<pk>/hurt/"."""
    return "/" + re.sub(r"<\w+:", "<", re.sub(r"^c/<.*?>", "c/<campaign>", route))


def _ids_by_table():
    ids = {}
    for model in apps.get_models():
        rows = model._base_manager.order_by("pk").values_list("pk", flat=True)
        ids[model._meta.db_table.replace("_", ".", 1)] = list(rows)
    return ids


def _offered(cast):
    """By pattern and method, the addresses and data that the pages of the GM and a player lead to."""
    home = f"/c/{cast.campaign.pk}/"
    pages = [*crawling.crawl(cast.gm, home, 12), *crawling.crawl(cast.player, home)]
    pages += [crawling.visit(cast.gm, url) for url in OUTSIDE_PAGES]
    for fighter in cast.all(apps.get_model("combat.Fighter")):
        pages.append(crawling.visit(cast.gm, f"{home}fights/{fighter.fight_id}/?fighter={fighter.pk}"))

    wanderer = Wanderer(cast, 1)
    offered = defaultdict(list)
    for page in pages:
        address = urlsplit(page.url)
        offered[_pattern_at(address.path), "GET"].append((address.path, parse_qs(address.query)))
        for form in page.forms:
            pressed = {name for button in form.buttons for name in button}
            data = {name: value for name, value in wanderer.fill(form).items() if name not in pressed}
            for button in form.buttons or [{}]:
                offered[_pattern_at(form.url), "POST"].append((form.url, data | button))

    # Forms that no page shows just now, whose views read a field only once another is right.
    fight = cast.all(apps.get_model("combat.Fight")).running().get()
    friend, foe = (fight.fighters.filter(side=side).first() for side in ("party", "foes"))
    for url, data in {
        f"{home}fights/{fight.pk}/fighters/{friend.pk}/closed/": {"foe": [str(foe.pk)]},
        f"{home}spreadsheets/skills/import/": {"version": [str(cast.version)]},
    }.items():
        offered[_pattern_at(url), "POST"].append((url, data))
    return offered


def _pattern_at(url):
    return _pattern_of(resolve(urlsplit(url).path).route)


def _guesses(cast, pattern):
    ids = _ids_by_table()
    parts = pattern.split("/")
    choices = [[""]]
    for word, part in itertools.pairwise(parts):
        if not part.startswith("<"):
            choices.append([part])
        elif word == "c":
            choices.append([cast.campaign.pk])
        elif word in TABLE_AFTER:
            choices.append(ids[TABLE_AFTER[word]][:MOST_GUESSES])
        else:
            choices.append(OTHERS_AFTER.get(word, [1]))
    return ["/".join(map(str, chosen)) for chosen in itertools.product(*choices)]


def _fewest_that_read_all(client, method, tries):
    """A view reads most of its fields even when nothing is sent, so data is kept only where it brings out more."""
    tries = tries[:: max(1, len(tries) // MOST_GUESSES)]
    bare = [(url, {}) for url in dict(tries)]
    fields, needed = set(), []
    for url, data in [*bare, *(pair for pair in tries if pair[1])]:
        read = fields_read(client, method, url, data)
        if read > fields:
            needed.clear()
        if read - fields:
            fields |= read
            needed.append([url, data])
    return fields, needed


def _placeholders():
    """By id, such as "<characters.item 3>" for the third item in the campaign file."""
    placeholders = {}
    for table, ids in _ids_by_table().items():
        for place, pk in enumerate(ids, start=1):
            if isinstance(pk, int) and pk > IDS_FOR_A_TABLE:
                placeholders[str(pk)] = f"<{table} {place}>"
    return placeholders


def _without_ids(sample, placeholders):
    """The campaign's version differs after an import too."""
    text = re.sub(r'"version": \["\d+"\]', '"version": ["<version>"]', json.dumps(sample))
    return json.loads(re.sub(r"\d+", lambda number: placeholders.get(number[0], number[0]), text))
