"""The Table, its dock, and the frame around every page."""

import pytest
from playwright.sync_api import expect

from characters.models import Character, HeldTally
from tests.support.cast import Cast

SKILLS = {"Combatant (Mindfulness)": 6, "Thaumaturge": 3, "Beast-Speaker": 3}


def party_of(count):
    demo = Cast(demo=True)
    for number in range(demo.all(Character).party().count(), count):
        demo.add(f"Wanderer {number}", SKILLS)
    return demo


def is_on_top(locator):
    return locator.evaluate(
        """node => {
          const { x, y, width, height } = node.getBoundingClientRect();
          return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def test_five_characters_their_retainers_and_the_dock_fit_one_screen(screen):
    gm = screen(party_of(5).gm)
    gm.tap("Pickpocket", "#party")
    assert gm.fits_one_screen()
    expect(gm.page.locator(".party-member")).to_have_count(5)
    for part in gm.page.locator(".party-member, .retinue, #dock, #ledger").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_tablet_on_its_side_shows_the_party_the_log_and_what_needs_you(screen):
    gm = screen(party_of(5).gm)
    gm.page.set_viewport_size({"width": 1024, "height": 768})
    gm.tap("Pickpocket", "#party")
    assert gm.fits_one_screen()
    expect(gm.page.locator("#scene .aloud")).to_be_in_viewport(ratio=0.99)
    gm.tap("Move")
    gm.tap("The streets")  # In a block, the log is under the scene.
    for part in ("#dock", "#log .entry", "#needs-you li"):
        expect(gm.page.locator(part).first).to_be_in_viewport(ratio=0.99)


def test_eight_characters_scroll_above_the_dock_in_a_low_window(screen):
    gm = screen(party_of(8).gm)
    gm.page.set_viewport_size({"width": 1280, "height": 650})
    gm.tap("Thaumaturge", ".party-member:has-text('Wanderer 7')")
    gm.sees("Wanderer 7 tests Thaumaturge", "#dock")
    assert gm.fits_one_screen()
    expect(gm.page.locator("#dock")).to_be_in_viewport(ratio=0.99)
    expect(gm.page.locator(".best-skills [aria-current]")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("width", [1280, 390])
def test_the_dock_tests_a_skill_within_the_budget(live, screen, width):
    gm = screen(live.gm, width=width)
    with gm.budget(4):
        gm.tap("Athlete", f"#character-{live.mercedes.pk}")
        gm.tap("Expert", "#dock")
        gm.sees("needs 15", "#dock")
        gm.type("real_dice", 11, "#dock")
        gm.tap("Roll", "#dock")
    gm.sees("Mercedes tests Athlete: 15 against 15, success", "#ledger-latest")
    expect(gm.page.locator("#dock [name=real_dice]")).to_have_value("")
    gm.page.reload()
    gm.sees("needs 15", "#dock")


def test_the_next_skill_keeps_the_difficulty_and_the_secrecy_and_nothing_else(live, screen):
    gm = screen(live.gm)
    gm.tap("Athlete", "#party")
    gm.tap("Expert", "#dock")
    gm.press(gm.page.get_by_text("Modify"))
    gm.type("minor", "2 points harder", "#dock")
    gm.type("real_dice", 7, "#dock")
    gm.press(gm.page.locator(".keeps-secret"))
    live.gm.do("hurt", live.jane, damage=1)
    gm.sees("takes 1 damage", "#ledger")
    gm.sees("needs 17", "#dock")
    expect(gm.page.locator("#dock [name=real_dice]")).to_have_value("7")
    gm.tap("Combatant (Str)", "#party")
    gm.sees("needs 15", "#dock")
    expect(gm.page.locator("#dock [name=real_dice]")).to_have_value("")
    gm.tap("Roll", "#dock")
    gm.sees("In secret: Mercedes tests Combatant", "#ledger-latest")


def test_a_secret_test_stays_secret_even_if_the_dock_was_not_drawn_again(live, screen):
    gm = screen(live.gm)
    gm.tap("Athlete", "#party")
    gm.page.route("**/?who=*", lambda route: route.abort())
    gm.press(gm.page.locator(".keeps-secret"))
    expect(gm.page.locator("#dock .ask")).to_be_hidden()
    gm.type("real_dice", 14, "#dock")
    gm.tap("Roll", "#dock")
    assert live.all(HeldTally).get().secret
    assert "tests Athlete" not in live.player.log()


def test_the_dock_cannot_roll_the_skill_before_while_it_waits_for_the_next(live, screen):
    gm, held = screen(live.gm), []
    gm.tap("Athlete", "#party")
    gm.page.route("**/?who=*", lambda route: held.append(route), times=1)
    with gm.page.expect_request("**/?who=*"):
        gm.find("Combatant (Str)", "#party").click()
    assert not is_on_top(gm.find("Roll", "#dock"))
    held[0].continue_()
    gm.sees("Mercedes tests Combatant (Str)", "#dock")
    gm.tap("Ask", "#dock")
    assert "The GM asks Mercedes to test Combatant (Strength)" in live.player.log()


def test_the_ledger_walks_back_one_action_at_a_time(live, screen):
    for damage in (1, 2):
        live.gm.do("hurt", live.mercedes, damage=damage)
    gm = screen(live.gm, live.url("downtime"))
    gm.tap("Undo", "#ledger-latest")
    gm.sees("Before that: Mercedes takes 1 damage", "#ledger-earlier")
    gm.tap("Undo", "#ledger-earlier")
    assert live.body("Mercedes").health == 4


@pytest.mark.parametrize("width", [1280, 390])
def test_a_refusal_and_a_lost_connection_show_over_an_open_panel(live, screen, width):
    gm = screen(live.gm, width=width)
    gm.tap_portrait("Mercedes")
    gm.page.evaluate("""document.querySelector('#ledger').insertAdjacentHTML('beforeend', '<form id="behind"></form>');
        behind.dispatchEvent(new CustomEvent('refused', { bubbles: true, detail: { '': ['Too late.'] } }))""")
    assert is_on_top(gm.page.get_by_text("Too late."))
    gm.page.context.set_offline(True)
    expect(gm.page.locator("#offline")).to_be_visible()
    assert is_on_top(gm.page.locator("#offline"))
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator("body > #notice-row #offline")).to_be_visible()
    assert is_on_top(gm.page.locator("#offline"))


def test_a_refusal_moves_nothing_and_leaves_the_latest_undo_in_reach(live, screen):
    for _ in range(2):
        live.gm.do("hurt", live.mercedes, damage=1)
    gm = screen(live.gm)
    gm.tap("Athlete", "#party")
    before = gm.page.locator("#dock").bounding_box()
    gm.tap("Undo", "#ledger-earlier")
    gm.sees("is in the way", "#notices")
    assert gm.page.locator("#dock").bounding_box() == before
    assert is_on_top(gm.find("Undo", "#ledger-latest"))


def test_the_campaigns_menu_leads_to_its_pages_and_closes(live, screen):
    gm = screen(live.gm)
    expect(gm.page.locator(".places a")).to_have_text(["Table", "Fights", "Cast", "Places", "Downtime", "Journal"])
    gm.tap("", "#campaign-menu")
    gm.page.keyboard.press("Escape")
    expect(gm.page.locator("#campaign-menu nav")).to_be_hidden()
    gm.tap("", "#campaign-menu")
    gm.tap("Workshop", "#campaign-menu nav")
    gm.sees("Workshop", "h1")
