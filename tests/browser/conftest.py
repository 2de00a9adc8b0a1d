import os
import shutil

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.browser.screen import Screen

expect.set_options(timeout=15_000)

PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
"""The first is the same engine without a browser's windows around it, and is the quickest."""
FEATURES_OFF = [
    # Chromium would start a process to draw each window's own toolbar, which doubles the cost of opening a screen.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own, of which these matter here.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "MediaRouter", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch", "AimEnabled", "LensOverlay"),
]


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not path:
        message = "Browser tests need Chromium on PATH. On Debian: apt-get install chromium"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    # Phones reach the site over plain HTTP by a name that is not localhost, where browsers offer less.
    arguments = [
        "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND",
        "--disable-background-networking",
        "--no-proxy-server",
        "--disable-gpu",
        f"--disable-features={','.join(FEATURES_OFF)}",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=arguments)


@pytest.fixture
def screen(browser, server, committed):
    """Opens a page: the GM's on a laptop, and a player's on a phone that has just scanned their QR code."""
    base, opened = f"http://table.test:{server.port}", []

    def open_for(someone, path=None, width=None, **options):
        phone = not someone.member.is_gm
        size = {"width": width or (390 if phone else 1280), "height": 800}
        context = browser.new_context(base_url=base, viewport=size, has_touch=phone, reduced_motion="reduce", **options)
        opened.append(Screen(context.new_page()))
        if phone:
            opened[-1].go(someone.member.link_path)
        else:
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": someone.client.cookies[name].value, "url": base}])
        if path or not phone:
            opened[-1].go(path or someone.cast.url("dashboard"))
        return opened[-1]

    logged = server.logged()
    yield open_for
    for opened_screen in opened:
        opened_screen.page.context.close()
    assert [problem for opened_screen in opened for problem in opened_screen.problems] == []
    assert server.logged() == logged
