from playwright.sync_api import expect

from characters.models import Character
from combat.models import Fight
from tests.support.cast import snapshot
from tests.support.fighting import foe


def row(character):
    return f"#character-{character.pk}"


def test_a_hit_across_an_injury_on_a_critical_reaches_the_phone_and_is_undone_exactly(live, screen):
    foe(live, "Brute", "Greatsword")
    gm, phone, other = screen(live.gm), screen(live.player), screen(live.other)
    gm.tap_portrait("Mercedes")
    gm.tap("Clash")
    gm.tap("Brute")
    gm.tap("Start now")
    for words in ("12 Professional foe", "Party wins ties: engaged first", "66%", "needs 12"):
        phone.sees(words, "#waiting")
    phone.page.evaluate("window.neverReloaded = true")
    before = snapshot()

    gm.type("real_dice", 3)
    gm.tap("Roll")
    phone.shows("Health 3 of 4")
    phone.shows("1 of 2 injuries")
    phone.shows("4 notches", "#skills")
    other.sees("Brute hits Mercedes, who takes 5 damage and an injury")
    other.lacks("Flash of Insight")

    with gm.budget(1):
        gm.tap("Undo", "#ledger-latest")
    phone.shows("0 of 2 injuries")
    assert snapshot() == before
    assert phone.page.evaluate("window.neverReloaded")
    gm.tap("Redo", "#ledger-latest")
    phone.shows("1 of 2 injuries")


def test_a_new_gm_goes_from_nothing_to_a_roll_on_a_phone(live, screen, browser):
    gm = screen(live.gm, "/campaigns/")
    gm.type("name", "Second evening")
    gm.tap("Start campaign")
    gm.tap("Add players")
    gm.type("name", "Blue")
    gm.tap("Add player")
    gm.tap("QR code")
    phone = browser.new_page()
    phone.goto(gm.page.locator("#panel input[readonly]").input_value())
    expect(phone.get_by_role("heading", level=1)).to_have_text("Welcome, Blue")
    gm.page.keyboard.press("Escape")
    gm.tap("Table")
    gm.tap("New character")
    gm.tap("Type in a finished sheet")
    gm.type("name", "Tam")
    gm.type("player", "Blue")
    gm.page.get_by_label("Sailor").fill("3")
    gm.tap("Create")
    phone.get_by_role("button", name="Roll Sailor").click()
    gm.sees("Tam")
    gm.tap("Whole log")
    gm.sees("Tam rolls Sailor", "main")
    gm.tap("", "#campaign-menu")
    gm.tap("Players")
    gm.tap("QR code")
    gm.tap("Revoke")
    expect(phone.locator("h1")).to_have_text("Nothing here")
    phone.close()


def test_the_dashboards_tap_budgets(live, screen):
    gm, mercedes = screen(live.gm), row(live.mercedes)
    with gm.budget(2):
        gm.tap_portrait("Mercedes")
        gm.tap("QR code")
    expect(gm.page.get_by_alt_text("QR code of Mercedes's link")).to_be_visible()
    gm.page.keyboard.press("Escape")
    with gm.budget(3):
        gm.tap_portrait("Mercedes")
        gm.tap("Athlete")
        expect(gm.find("Professional")).to_contain_text("66%")
        gm.tap("Professional")
    gm.sees("Mercedes tests Athlete", "#log")
    with gm.budget(4):
        gm.tap_portrait("Mercedes")
        gm.tap("Athlete")
        gm.type("real_dice", 11)
        gm.tap("Expert")
    gm.sees("15 against 15, success", "#log")
    with gm.budget(2):
        gm.tap("Combatant (Str)", mercedes)
        gm.tap("Tally", "#dock")
    gm.sees("Flash of Insight", "#log")
    with gm.budget(3):
        gm.tap("New NPC")
        gm.type("name", "Guard")
        gm.tap("Professional")
    assert live.character("Guard").weapon.name == "Sword"
    with gm.budget(4):
        gm.tap("Split loot")
        gm.type("amount", "1g 1b")
        gm.sees("5s each, and 1b over")
        gm.tap("Split")
    gm.sees("1g 5s", mercedes)


def test_the_gm_builds_a_soldier_within_the_budget(live, screen):
    gm = screen(live.gm)
    with gm.budget(15):
        gm.tap("New character")
        for name, value in {
            "name": "Tam",
            "player": "Jane",
            "strength": 5,
            "dexterity": 4,
            "cognition": 2,
            "communication": 2,
            "mindfulness": 4,
        }.items():
            gm.type(name, value)
        for choice in ("Soldier", "Pirates of Korg", "Sailor", "Arein Constabulary style", "Club + Sword", "Create"):
            gm.tap(choice)
    gm.sees("1d6+1d4 +5", "#skills")
    assert live.character("Tam").player == live.other.member


def test_a_player_builds_on_a_phone_for_the_gm_to_approve(live, screen):
    gm, phone = screen(live.gm), screen(live.player)
    phone.tap("New character")
    phone.type("name", "Tam")
    for choice in ("Thief", "The Low Tide", "Tinker"):
        phone.tap(choice)
    phone.sees("Tinker", "#taking-shape")
    phone.tap("Send to the GM")
    phone.sees("Pick exactly 2", "#step-1")
    phone.tap("Grokist")
    phone.type("trade1", "Monk")
    phone.page.reload()
    phone.sees("9 years in all", "#taking-shape")
    phone.tap("Send to the GM")
    phone.sees("waits for the GM's approval", "main")
    gm.tap("Approve")
    phone.lacks("Discard")
    assert live.all(Character).party().count() == 3


def test_a_called_test_is_answered_on_two_phones(live, screen):
    gm, phone, other = screen(live.gm), screen(live.player), screen(live.other)
    gm.tap("Test all")
    gm.tap("Footpad")
    gm.tap("Apprentice")
    phone.type("real_dice", 7)
    phone.tap("Roll", "#waiting")
    phone.sees("1d6 can show 1 to 6, not 7", "#waiting")
    expect(phone.page.locator("[name=real_dice]")).to_have_value("7")
    phone.type("real_dice", 6)
    phone.tap("Roll", "#waiting")
    other.tap("Roll", "#waiting")
    gm.sees("Mercedes tests Footpad: 9 against 9, success, on a critical", "#log")
    gm.sees("Jane tests Footpad", "#log")
    gm.sees("Nothing.", "#needs-you")


def test_rewind_from_the_log(live, screen):
    for damage in (1, 2):
        live.gm.do("hurt", live.mercedes, damage=damage)
    gm = screen(live.gm, live.url("log"))
    gm.tap("Rewind", ".entry:has-text('takes 1 damage')")
    gm.tap("Take back 2 actions")
    assert live.body("Mercedes").health == 4


def test_a_full_sheet_prints_on_one_page(live, screen):
    skills = "Athlete Sailor Footpad Gymnast Arcanist Chemist Mage Scholar Orator Leader"
    skills += " Ascetic Grokist Hunter Thaumaturge Tinker Wrangler"
    tam = live.add(
        "Tam",
        dict.fromkeys(skills.split(), 3),
        "Bow",
        "Mail",
        player=live.player.member,
        notes="Long notes. " * 58,  # Longer ones run on to another page, since none is cut.
        benefits="A benefit\n" * 4,
    )
    phone = screen(live.player, live.url("sheet", tam))
    assert b"/Count 1\n" in phone.page.pdf(format="Letter")


def test_undoing_what_a_page_shows_leads_to_the_table_with_redo_at_hand(live, screen):
    gm = screen(live.gm)
    gm.tap("Start a fight")
    gm.type("goon", "Pirate")
    gm.tap("Start now")
    phone = screen(live.player, live.url("fight", live.all(Fight).get()))
    gm.tap("Undo", "#ledger-latest")
    gm.sees("Needs you")
    phone.sees("Body and mind")
    gm.tap("Redo", "#ledger-latest")
    gm.sees("Fight with Pirate", "#needs-you")


def test_a_refusal_that_belongs_to_no_field_is_shown_too(live, screen):
    gm = screen(live.gm)
    gm.tap("Hurt", row(live.mercedes))
    gm.tap("Restore")
    gm.sees("already at full health", "#panel")
    gm.go(live.url("edit_character", live.mercedes))
    gm.tap("Save changes")
    gm.sees("Nothing was changed", "form:has(textarea)")
