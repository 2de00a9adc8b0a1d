from playwright.sync_api import expect

from tests.browser.screen import Screen
from tests.browser.test_look import problems_in_both_themes
from tests.support.cast import Cast


def test_a_player_saves_a_file_that_opens_with_no_network_and_no_script(screen, browser, tmp_path):
    demo = Cast(demo=True)
    phone = screen(demo.player)
    with phone.budget(2), phone.page.expect_download() as download:
        phone.tap("Story", ".places")
        phone.tap("Take it home")
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert file.name.startswith("the-salt-road-mercedes-")

    # Its own policy is set aside, since that would hide any request that it tried to make.
    size = {"width": 390, "height": 800}
    with browser.new_context(viewport=size, offline=True, java_script_enabled=False, bypass_csp=True) as context:
        page, asked_for = context.new_page(), []
        page.on("request", lambda request: asked_for.append(request.url))
        page.goto(file.as_uri())
        page.get_by_role("link", name="Notes", exact=True).click()
        expect(page.get_by_role("heading", name="Your notes")).to_be_in_viewport()
        assert asked_for == [file.as_uri()]

    with browser.new_context(offline=True) as context:
        at_home = Screen(context.new_page())
        at_home.page.goto(file.as_uri())
        assert at_home.page.evaluate("document.images.length && [...document.images].every(img => img.naturalWidth)")
        assert (
            at_home.page.evaluate("Promise.all([...document.fonts].map(font => font.load())).then(all => all.length)")
            == 4
        )
        assert problems_in_both_themes(at_home) == []
        assert at_home.problems == []
