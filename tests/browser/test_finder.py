"""The GM's "Search or do" box."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_look import problems_in_both_themes

LIST = "#finder-options"


@pytest.fixture
def gm(live, screen):
    live.add("Kenji", {"Athlete": 3})
    live.add("Ansel")
    return screen(live.gm)


def box(gm):
    return gm.page.locator("#finder-input")


def ask(gm, text):
    box(gm).fill(text)
    gm.settle()


def press(gm, *keys):
    for key in keys:
        gm.page.keyboard.press(key)
    gm.settle()


class HeldReplies:
    """The list's replies wait until they are let through."""

    def __init__(self, gm):
        self.gm, self.held, self.is_holding = gm, [], True
        gm.page.route("**/as-you-type/**", self._hold)

    def _hold(self, route):
        if self.is_holding:
            self.held.append(route)
        else:
            route.continue_()

    def let_through(self):
        self.is_holding = False
        for route in reversed(self.held):
            route.continue_()
        self.gm.settle()


def test_each_command_is_shown_and_then_done_by_enter(live, gm):
    start = live.today
    press(gm, "/")
    gm.sees("Try one of these", LIST)
    for typed, shown, told in [
        ("jane footpad expert", "34%", "Jane tests Footpad"),
        ("hurt kenji 2", "Health 4 → 2", "Kenji takes 2 damage"),
        ("pay ansel 3s", "purse 0b → 3s", "Ansel receives 3s"),
        ("2d6", "From 2 to 12", "rolls 2d6"),
        ("pass 3 days", "Pass 3 days, to", "3 days pass"),
    ]:
        gm.page.keyboard.type(typed)
        gm.settle()
        gm.sees(shown, LIST)
        assert told not in live.gm.log()
        press(gm, "Enter")
        expect(box(gm)).to_have_value("")
        assert live.gm.log().count(told) == 1
    assert (live.today, live.character("Ansel").purse) == (start + 3, 30)


def test_a_double_name_waits_for_a_choice(live, gm):
    live.add("Kenji the Younger", {"Athlete": 3})
    box(gm).fill("hurt kenji 1")
    press(gm, "Enter")
    gm.sees("Which do you mean?", LIST)
    press(gm, "Enter")
    assert "damage" not in live.gm.log()
    press(gm, "ArrowDown", "ArrowDown")
    chosen = gm.page.locator(f"#{box(gm).get_attribute('aria-activedescendant')}")
    expect(chosen).to_contain_text("Kenji the Younger")
    press(gm, "Enter")
    assert (live.body("Kenji").health, live.body("Kenji the Younger").health) == (4, 3)

    ask(gm, "kenji athlete")
    press(gm, "ArrowDown", "ArrowDown", "Enter")
    gm.sees("How hard is it?", LIST)
    press(gm, "ArrowDown", "ArrowRight", "Enter")
    assert "Kenji the Younger tests Athlete" in live.gm.log()
    assert "against 9" in live.gm.log()


def test_a_quick_enter_does_what_was_typed_and_not_what_was_listed(live, gm):
    ask(gm, "pay ansel 1")
    replies = HeldReplies(gm)
    gm.page.keyboard.type("2\n\npay ansel 5\ncharge ansel 17\npay jane 1\nkenji athlete\nfla")
    assert live.character("Ansel").purse == 0
    replies.let_through()
    moves = [line for line in live.gm.log().split(". ") if line.startswith("Ansel") and "and has" in line]
    assert [line.partition(",")[0] for line in moves] == [
        "Ansel receives 1s 2b",
        "Ansel receives 5b",
        "Ansel pays 1s 7b",
    ]
    gm.sees("“kenji athlete” was not done", "#notices")
    expect(box(gm)).to_have_value("fla")


def test_a_quick_enter_waits_for_a_warning_to_be_seen(live, gm):
    ask(gm, "hurt kenji 2")
    replies = HeldReplies(gm)
    gm.page.keyboard.type("0\n")
    replies.let_through()
    gm.sees("This kills Kenji", LIST)
    assert live.body("Kenji").injuries == 0
    press(gm, "Enter")
    gm.sees("Kenji takes 20 damage and dies", "#ledger-latest")


def test_the_list_follows_the_table_and_a_refusal_keeps_the_text(live, gm):
    ask(gm, "charge jane 5s")
    gm.sees("5s → 0b", LIST)
    live.gm.do("money", live.jane, way="receive", amount="1s")
    gm.sees("6s → 1s", LIST)

    def spend_it_first(route):
        live.gm.do("money", live.jane, way="pay", amount="2s")
        route.continue_()

    gm.page.route("**/money/move/", spend_it_first)
    press(gm, "Enter")
    gm.sees("1s short", "#notices")
    expect(box(gm)).to_have_value("charge jane 5s")
    assert live.jane.purse == 40


def test_a_lost_reply_acts_once_and_a_lost_preview_not_at_all(live, gm):
    gm.page.route("**/as-you-type/**", lambda route: route.abort())
    box(gm).fill("pay ansel 3s")
    press(gm, "Enter")
    gm.sees("“pay ansel 3s” was not done", "#notices")
    gm.page.unroute("**/as-you-type/**")

    gm.page.route("**/money/move/", lambda route: route.abort(), times=1)
    press(gm, "Enter")
    press(gm, "Enter")
    gm.tap("Send again")
    assert live.character("Ansel").purse == 30


def test_days_with_a_decision_open_their_preview(live, gm):
    start = live.today
    live.player.do(
        "plan_search", live.mercedes, search="anyone", days=3, descriptor="mental", skill=live.skill("Sailor")
    )
    box(gm).fill("pass a week")
    press(gm, "Enter")
    gm.sees("7 days", "dialog[open]")
    assert live.today == start


def test_a_rule_is_found_and_opened_and_escape_leaves(gm):
    ask(gm, "flank")
    press(gm, "Escape")
    expect(box(gm)).to_have_attribute("aria-expanded", "false")
    press(gm, "ArrowDown")
    press(gm, "ArrowUp", "Enter")
    expect(gm.page.locator("h3:target")).to_have_text("Flanking")
    ask(gm, "morale")
    press(gm, "Escape", "Escape")
    expect(box(gm)).to_have_value("")
    expect(box(gm)).not_to_be_focused()
    box(gm).fill("morale")
    press(gm, "Enter")
    gm.sees("lower is braver", "#results")


def test_the_list_is_accessible_and_can_be_tapped_on_a_phone(live, gm):
    found = []
    for typed in ("", "hurt kenji 9", "jane comb expert", "heal", "jane footpad"):
        box(gm).click()
        ask(gm, typed)
        expect(gm.page.locator(LIST)).to_be_visible()
        found += problems_in_both_themes(gm)
    assert found == []
    gm.page.set_viewport_size({"width": 320, "height": 640})
    gm.tap("Sage", LIST)
    assert "against 22" in live.gm.log()


def test_without_scripts_the_search_page_takes_the_command(live, gm):
    gm.page.route("**/static/**/*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    gm.page.route("**/static/*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    gm.go(live.url("dashboard"))
    box(gm).fill("hurt kenji 2")
    press(gm, "Enter")
    gm.sees("Health 4 → 2", "#understood")
    gm.press(gm.page.locator("#understood button"))
    gm.sees("1 new injury, after which health is 4", "#understood")
    assert live.body("Kenji").health == 2
