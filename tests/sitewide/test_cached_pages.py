"""Whatever is done, in whatever order, a page that is put together from cached regions is the page drawn afresh."""

import pytest
from django.core.cache.backends.dummy import DummyCache

from campaigns.viewer import Viewer
from characters.models import Retainer
from combat.models import Fight
from tests.support import busy
from tests.support.crawling import steady
from tests.support.depth import seeds
from tests.support.wandering import Wanderer

ACTIONS = 45
WITH_NOTHING_KEPT_EVERY = 9
LOSES_A_SEAT = ("revoke_link", "remove_player", "remove_gm", "delete_campaign")


def live_pages(cast):
    """Who looks, and at which address."""
    pages = [(someone, cast.url("dashboard")) for someone in (cast.gm, cast.player, cast.other)]
    pages += [(cast.gm, cast.url("tv")), (cast.player, cast.url("gear"))]
    if retainer := cast.all(Retainer).first():
        pages.append((cast.gm, cast.url("sheet", retainer.character_id)))
    if fight := cast.all(Fight).running().first():
        pages += [(someone, cast.url("fight", fight)) for someone in (cast.gm, cast.player)]
    return pages


def drawn(someone, url):
    """As a refresh, since a whole page would also show, once, the toast of an action that led elsewhere."""
    update = someone.client.get(url, headers={"X-Held-Regions": "none"}).json()
    return steady("".join(update["html"][digest] for digest in update["order"]))


def drawn_afresh(someone, url, monkeypatch, keeps_nothing):
    """A request loads each thing once for all its regions. Without even that it is several times slower."""
    with monkeypatch.context() as patch:
        patch.setattr("campaigns.live.caching.cache", DummyCache("", {}))
        if keeps_nothing:
            patch.setattr(Viewer, "may_cache", False)
        return drawn(someone, url)


@pytest.mark.parametrize("seed", seeds(40))
def test_after_random_actions_every_cached_page_equals_the_uncached_one(demo, seed, monkeypatch):
    busy.fill(demo)
    wanderer = Wanderer(demo, seed, avoid=LOSES_A_SEAT)
    while sum(wanderer.done.values()) < ACTIONS:
        if not wanderer.step():
            continue
        keeps_nothing = sum(wanderer.done.values()) % WITH_NOTHING_KEPT_EVERY == 0
        for someone, url in live_pages(demo):
            afresh = drawn_afresh(someone, url, monkeypatch, keeps_nothing)
            assert drawn(someone, url) == afresh, (url, demo.gm.log()[-300:])
