"""Every page: accessible in both themes, within a small phone's width, and asking no other host for anything."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse

from campaigns.action import acting
from campaigns.models import Site, User
from characters.models import Character, Trade
from cities.models import City
from combat.models import Fight
from tests import busy
from tests.cast import Table
from tests.crawling import crawl, route_of, routes

LONG = "Wolfeschlegelsteinhausenbergerdorff the Unpronounceable"
THEMES = {"light": 320, "dark": 1280}


def problems(shown, urls):
    found, home = [], shown.page.url.split("/")[2]
    shown.page.on("request", lambda one: one.url.split("/")[2] == home or found.append(("asks for", one.url)))
    for url in urls:
        shown.page.goto(url)
        found += [(url, *problem) for problem in looks_wrong(shown)]
    return found


def looks_wrong(shown):
    if shown.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield ("overflows",)
    # axe's preload copies style sheets into the page, which its content security policy refuses.
    for violation in (
        Axe().run(shown.page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    ):
        yield violation["id"], violation["nodes"][0]["html"][:120]


@pytest.fixture
def wordy(committed):
    demo = Table(demo=True)
    busy.fill(demo)
    with acting(demo.gm.member):
        for name in ("Jane", "Mercedes", "Judge Orsolya"):
            demo.all(Character).filter(name=name).update(name=f"{name[0]}{LONG}")
        demo.all(Fight).update(name=LONG)
    demo.gm.do("rename_campaign", name=LONG)
    return demo


@pytest.mark.parametrize("scheme", THEMES)
@pytest.mark.parametrize("who", ["gm", "other"])
def test_a_campaigns_pages(screen, wordy, who, scheme):
    someone = getattr(wordy, who)
    wordy.gm.do("link_screen")
    urls = [page.url for page in crawl(someone, wordy.url("table"), most_of_a_route=1)]
    assert problems(screen(someone, width=THEMES[scheme], color_scheme=scheme), urls) == []


@pytest.mark.parametrize("scheme", THEMES)
def test_the_pages_around_a_campaign_and_its_dialogs(live, screen, scheme):
    User.objects.filter(is_owner=True).update(is_owner=False, username=f"was-{live.user.username}")
    User.objects.filter(pk=live.user.pk).update(is_owner=True)
    Site.objects.update_or_create(pk=1, defaults={"sign_up_is_open": True})
    live.campaign.shows_guide = True
    live.campaign.save(update_fields=["shows_guide"])
    outside = [reverse(route.name) for route in routes() if not route.pattern.converters]
    pages = [url for url in outside if route_of(url) != "health" and live.gm.client.get(url).status_code != 405]
    faults = ["/nowhere/", f"{live.url('table')}as/{live.player.member.pk}/players/"]
    shown = screen(live.gm, width=THEMES[scheme], color_scheme=scheme)
    found = problems(shown, [*pages, *faults, live.url("table")])
    for key in "?t":
        shown.page.keyboard.press(key)
        shown.settle()
        found += looks_wrong(shown)
    shown.go("/sign-up/")
    shown.tap("Make the account")
    assert [*found, *looks_wrong(shown)] == []


@pytest.mark.parametrize("scheme", THEMES)
def test_the_admin_site(live, screen, scheme):
    trade, city = live.named(Trade, "Soldier"), live.all(City).first()
    paths = ["", "characters/weapon/", "characters/skill/add/", f"characters/trade/{trade.pk}/change/"]
    paths += [f"cities/city/{city.pk}/change/", f"cities/city/{city.pk}/delete/"]
    assert problems(screen(live.gm, color_scheme=scheme), [f"/admin/{path}" for path in paths]) == []
