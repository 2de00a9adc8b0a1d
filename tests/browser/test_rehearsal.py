from playwright.sync_api import expect

from characters.models import Weapon
from combat.models import Fight
from tests.browser.screen import PATIENCE_MS
from tests.browser.test_look import problems_in_both_themes

CARD = "#rehearsal"


def test_one_tap_rehearses_and_the_card_follows_the_fight_until_it_is_closed(live, screen):
    lineup = {"goon": "Pirate", "rank": "Professional", "weapon": live.named(Weapon, "Cutlass"), "kind_count": 1}
    live.gm.do("create_fight", party=[live.mercedes, live.jane], style="mind", prepare="on", count=1, **lineup)
    fight = live.all(Fight).get()
    gm = screen(live.gm, live.url("fight", fight))
    with gm.budget(1):
        gm.tap("Rehearse")
        expect(gm.page.locator(".rehearsal-risks .estimate")).to_have_count(4)

    live.gm.do("reinforce", fight, **lineup | {"goon": "Vesk"}, count=1, side="foes", arrives=1, hidden="on")
    gm.sees("with Vesk", CARD)
    gm.page.locator("#start [name=first]").select_option("foes")
    gm.sees("The foes go first", CARD)

    gm.tap("Suggest how many")
    gm.type("percent", "90%", CARD)
    expect(gm.page.locator(CARD)).to_contain_text("Nearest to 90%", timeout=PATIENCE_MS)  # Its worker gives way.
    assert problems_in_both_themes(gm) == []
    with gm.budget(1):
        gm.press(gm.page.locator(".rehearsal-counts button").last)
    expect(gm.page.locator("#rehearsal-working tbody tr")).not_to_have_count(4)

    gm.page.route("**/rehearsal/*", lambda route: route.abort())
    gm.tap("Again")
    expect(gm.page.locator("#rehearsal-figures")).to_be_hidden()
    gm.page.unroute("**/rehearsal/*")
    gm.page.reload()
    gm.sees("the party wins", CARD)

    gm.press(gm.page.get_by_role("button", name="Close the rehearsal"))
    gm.tap("Start")
    gm.lacks("the party wins", CARD)
