"""The evening, outside its fights and games."""

from playwright.sync_api import expect

from tests.browser.playthrough.group import row, turn_to


def the_party_comes_to_town(group):
    gm, blue, red = group.screens
    group.open("Places")
    gm.fill(name="Korgmouth", size=4)
    gm.tap("Generate")
    expect(gm.page.locator(".city-graph .node")).to_have_count(4)
    gm.sees("✓", "#checklist")
    gm.lacks("✕", "#checklist")

    group.open("Places", "Saltmarket")
    gm.tap("Dockside", "#index")
    gm.tap("Move the party here")
    gm.sees("Travel", "#panel")
    gm.tap("Go")
    gm.tap("Lantern Hill", "#index")
    gm.tap("Reveal", "#visibility")
    gm.tap("Make them hostile")
    turn_to(red, "Downtime", "Places")
    red.lacks("Korgmouth")
    red.page.set_viewport_size({"width": 320, "height": 800})
    assert len({tab.bounding_box()["y"] for tab in red.page.locator(".tabs a").all()}) == 1
    red.page.set_viewport_size({"width": 390, "height": 800})
    red.tap("Saltmarket", "main")
    red.sees("the party is in Dockside", "#place")
    red.lacks("Secrets")
    red.fill(**{"from": "Dockside", "to": "Lantern Hill"})
    red.tap("Find the safest way")
    red.sees("There is no safe way", "#way")
    gm.tap("Change its holder")
    gm.type("safe_passage", "a cellar under the gate")
    gm.tap("Save")
    red.sees("A safe way: Dockside → Lantern Hill (by a cellar under the gate)", "#way")

    group.open("Downtime", "Calendar")
    for title, day, is_public in (("The salt fair", 20, True), ("The pirates return", 25, False)):
        gm.tap("Add an event")
        gm.fill(title=title, day=day)
        if is_public:
            gm.tap("Players know of it")
        gm.tap("Add it")
    gm.sees("The pirates return Secret", "#day-24")
    turn_to(blue, "Downtime", "Calendar")
    blue.sees("The salt fair", "#day-19")
    blue.lacks("The pirates return")


def skills_are_tested(group):
    gm, blue, red = group.screens
    group.open("Table")
    for phone in (blue, red):
        turn_to(phone, "Sheet")
    with gm.budget(3):
        gm.tap("Athlete", row("Mercedes"))
        gm.tap(group.either("Novice", "Green"), "#dock")
        gm.tap("Roll", "#dock")
    red.sees(f"against {group.either(6, 7)}, success", "#lately")
    with gm.budget(4):
        gm.tap_portrait("Mercedes")
        gm.tap("Sailor")
        gm.type("real_dice", group.either(10, 12))
        gm.sees(group.either("4%", "9%"), "#panel")
        gm.tap(group.either("Expert", "Veteran"))
    totals = group.either("15 against 15", "17 against 16")
    blue.sees(f"Mercedes tests Sailor: {totals}, success, on a critical", "#lately")
    with gm.budget(2):
        gm.tap_portrait("Mercedes")
        gm.press(gm.page.get_by_role("button", name="Mark a tally in Sailor"))
    blue.sees("Flash of Insight! Mercedes has 2 notches in Sailor", "#lately")
    red.lacks("Flash of Insight")
    with gm.budget(1):
        gm.tap("Undo", "#ledger-latest")
    blue.shows("1 notch", "#skills li:has-text('Sailor')")

    gm.tap("Test all")
    gm.tap("Footpad")
    gm.type("minor", "1 point harder")
    gm.tap(group.either("Apprentice", "Keen"))
    dv = group.either(10, 11)
    for phone, dice in ((blue, 4), (red, dv - 5)):
        phone.sees(f"needs {dv}", "#waiting")
        phone.type("real_dice", dice)
        phone.tap("Roll", "#waiting")
    gm.sees(f"Mercedes tests Footpad: 8 against {dv}, failure", "#log")
    gm.sees(f"Jane tests Footpad: {dv} against {dv}, success", "#log")

    red.tap("Orator", "#skills")
    red.type("real_dice", 2)
    red.sees(group.either("Apprentice", "Keen"), "#panel")
    red.tap("Roll")
    gm.sees("Jane: a tally in Orator", "#needs-you")
    gm.tap("Mark it")
    red.sees("Jane gains a tally in Orator", "#lately")


def people_are_invented(group):
    gm, blue, _ = group.screens
    with gm.budget(3):
        gm.tap("New NPC")
        gm.type("name", "Guard")
        gm.tap(group.either("Apprentice", "Keen"))
    group.open("Cast")
    gm.tap("New NPC")
    gm.fill("#generator", trade="Arbiter", name="Judge Orsolya", tens=2)
    gm.sees("New NPC", "#panel")
    gm.tap("Generate")
    group.open("Cast")
    gm.press(gm.page.locator("main").get_by_role("link", name="Sheet of Judge Orsolya"))
    gm.sees(f"real dice, with 2 tens: {group.either('Professional', 'Old Hand')}", "#origin")
    turn_to(blue, "Story", "People")
    blue.sees("Nobody yet")
    gm.tap("Reveal")
    blue.sees("Judge Orsolya", "main")
    blue.lacks("Guard")


def the_recap(group):
    gm, blue, _ = group.screens
    group.open("Journal", "Log")
    gm.tap("Draft a recap")
    turn_to(blue, "Story", "Journal")
    blue.lacks("Recap")
    gm.tap("Everyone")
    gm.tap("Save")
    blue.tap("Recap, to 1 Frost")
    for told in ("The party went to Dockside", "Judge Orsolya", "The salt fair"):
        blue.sees(told, "article")
    for secret in ("Korgmouth", "The pirates return"):
        blue.lacks(secret)
