"""Every page: accessible in both themes, within a small phone's width, and asking no other host for anything."""

from itertools import cycle

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse

from campaigns.log.action import acting
from campaigns.models import Site, User
from characters.models import Character, Trade
from cities.models import City
from combat.models import Fight
from tests.support import busy
from tests.support.cast import Cast
from tests.support.crawling import crawl, route_of, routes
from tests.support.depth import IS_EXHAUSTIVE

LONG = "Wolfeschlegelsteinhausenbergerdorff the Unpronounceable"
THEMES = {"light": 320, "dark": 1280}
"""Each with the width at which it is looked at."""
FINISH_FADES = """() => {
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
}"""
"""Links on the admin site fade from one theme's colour to the other's, and have too little contrast on the way."""


def problems(shown, urls):
    """Each page is audited in one theme, or in both in an exhaustive run. Both widths are always checked."""
    found = []
    home = shown.page.url.split("/")[2]

    def note_other_hosts(request):
        if request.url.split("/")[2] != home:
            found.append(("asks for", request.url))

    shown.page.on("request", note_other_hosts)
    for url, audited_theme in zip(urls, cycle(THEMES)):
        shown.page.goto(url)
        for theme in each_theme(shown):
            check = looks_wrong if IS_EXHAUSTIVE or theme == audited_theme else overflows
            found += [(url, theme, *problem) for problem in check(shown)]
    return found


def each_theme(shown):
    for theme, width in THEMES.items():
        shown.page.emulate_media(color_scheme=theme)
        shown.page.set_viewport_size({"width": width, "height": 800})
        shown.page.evaluate(FINISH_FADES)
        yield theme


def problems_in_both_themes(shown):
    return [(theme, *problem) for theme in each_theme(shown) for problem in looks_wrong(shown)]


def overflows(shown):
    if shown.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield ("overflows",)


def looks_wrong(shown):
    yield from overflows(shown)
    if not shown.page.evaluate("'axe' in window"):  # Axe.run would send and compile it again for each theme.
        shown.page.evaluate(Axe().axe_script)
    # axe's preload copies style sheets into the page, which its content security policy refuses.
    options = {"reporter": "no-passes", "preload": False}
    for violation in shown.page.evaluate("options => axe.run(options)", options)["violations"]:
        yield violation["id"], violation["nodes"][0]["html"][:120]


@pytest.fixture
def wordy(committed):
    demo = Cast(demo=True)
    busy.fill(demo)
    with acting(demo.gm.member):
        for name in ("Jane", "Mercedes", "Judge Orsolya"):
            demo.all(Character).filter(name=name).update(name=f"{name[0]}{LONG}")
        demo.all(Fight).update(name=LONG)
    demo.gm.do("rename_campaign", name=LONG)
    return demo


@pytest.mark.parametrize("who", ["gm", "other"])
def test_a_campaigns_pages(screen, wordy, who):
    someone = getattr(wordy, who)
    wordy.gm.do("link_screen")
    urls = [page.url for page in crawl(someone, wordy.url("dashboard"), most_of_a_route=1)]
    assert problems(screen(someone), urls) == []


def test_the_pages_around_a_campaign_and_its_dialogs(live, screen):
    User.objects.filter(is_owner=True).update(is_owner=False, username=f"was-{live.user.username}")
    User.objects.filter(pk=live.user.pk).update(is_owner=True)
    Site.objects.update_or_create(pk=1, defaults={"sign_up_is_open": True})
    live.campaign.shows_guide = True
    live.campaign.save(update_fields=["shows_guide"])
    outside = [reverse(route.name) for route in routes() if not route.pattern.converters]
    pages = [url for url in outside if route_of(url) != "health" and live.gm.client.get(url).status_code != 405]
    faults = ["/nowhere/", f"{live.url('dashboard')}as/{live.player.member.pk}/players/"]
    shown = screen(live.gm)
    found = problems(shown, [*pages, *faults, live.url("dashboard")])
    shown.tap("Athlete", "#party")
    shown.tap("", "#campaign-menu")
    found += problems_in_both_themes(shown)
    for key in "?t":
        shown.page.keyboard.press(key)
        shown.settle()
        found += problems_in_both_themes(shown)
    shown.go("/sign-up/")
    shown.tap("Make the account")
    assert [*found, *problems_in_both_themes(shown)] == []


def test_the_admin_site(live, screen):
    trade, city = live.named(Trade, "Soldier"), live.all(City).first()
    paths = ["", "characters/weapon/", "characters/skill/add/", f"characters/trade/{trade.pk}/change/"]
    paths += [f"cities/city/{city.pk}/change/", f"cities/city/{city.pk}/delete/"]
    assert problems(screen(live.gm), [f"/admin/{path}" for path in paths]) == []
