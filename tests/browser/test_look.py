"""Every kind of page in the demo: accessible in both themes, and within a small phone's width."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from campaigns.action import acting
from characters.models import Character
from tests.cast import Table
from tests.crawling import crawl


@pytest.mark.parametrize(("who", "scheme"), [("gm", "light"), ("gm", "dark"), ("other", "light"), ("other", "dark")])
def test_pages_pass_axe_and_fit_320_px(screen, who, scheme):
    demo = Table(demo=True)
    with acting(demo.gm.member):
        demo.all(Character).filter(name="Jane").update(name="Wolfeschlegelsteinhausenbergerdorff the Unpronounceable")
    someone, problems = getattr(demo, who), []
    shown = screen(someone, width=320 if scheme == "light" else 1280, color_scheme=scheme)
    for page in crawl(someone, demo.url("table"), most_of_a_route=1):
        shown.page.goto(page.url)
        if shown.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            problems.append((page.url, "overflows"))
        for violation in Axe().run(shown.page).response["violations"]:
            problems.append((page.url, violation["id"], violation["nodes"][0]["html"][:120]))
    assert problems == []
