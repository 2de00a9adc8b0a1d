"""The months between adventures."""

from playwright.sync_api import expect

from tests.browser.playthrough.group import purse, row, turn_to


def _pass(gm, how_long, days):
    gm.press(gm.page.locator(".topbar .date"))
    gm.tap(how_long)
    gm.tap(f"Pass {days} day")


def jane_nurses_mercedes(group):
    gm, blue, red = group.screens
    group.open("Downtime", "Herbs")
    for herb in ("Cayenne fruit", "Catnip leaves"):
        gm.tap("Give or sell herbs", "section:has(h2:text-is('Jane'))")
        gm.fill(part=herb, ounces=7, amount="3b")
        gm.tap("Add to stock")
    turn_to(red, "Sheet")
    with red.budget(5):
        turn_to(red, "Downtime", "Brew")
        red.type("doses", 16)
        red.sees("10.08 oz, in 2 stillroom days", "#panel")
        red.tap("Propose the brew")
    group.open("Table")
    gm.tap("Approve")
    _pass(gm, "Until the next thing", 2)
    red.sees("16 doses brewed", "#digest")

    group.open("Table")
    with gm.budget(5):
        group.open("Downtime", "Care")
        gm.tap("Mercedes")
        gm.type("block", "The Seven Basins, Saltmarket (this reveals it)")
        gm.sees("Mercedes recovers on 10 Frost, year 1, in place of 25 Frost", "#panel")
        gm.tap("Plan the care")
    turn_to(blue, "Downtime", "Calendar")
    blue.sees("An injury of Mercedes's heals", "#day-9")
    group.open("Table")
    with gm.budget(5 + 1):  # Two rolls are typed in.
        group.open("Downtime", "Give a tonic")
        gm.fill(drinker="Mercedes", real_dice=12, onset=1)
        gm.sees("The right dose for Mercedes is 2", "#panel")
        gm.tap("Give it")
    blue.sees("acts on Mercedes", "#day-3")
    _pass(gm, "A week", 7)
    turn_to(blue, "Sheet")
    blue.shows("0 of 2 injuries")


def a_hireling_joins(group):
    gm, blue, _ = group.screens
    turn_to(blue, "Downtime", "Hire")
    blue.tap("Someone with one skill")
    blue.fill(skill="Combatant (Strength)", days=3)
    blue.sees("2 applicants will come", "#panel")
    blue.tap("Propose the search")
    gm.tap("Approve")
    _pass(gm, "Until the next thing", 3)
    blue.tap("Retainers")
    applicants = blue.page.locator("label:has([name=hire])")
    expect(applicants).to_have_count(2)
    name = applicants.first.locator("strong").inner_text()
    blue.sees("Applicants")
    blue.press(applicants.first)
    blue.tap("Hire these")
    blue.sees("5b a month in all")

    group.open("Table")
    gm.tap("Start a fight")
    gm.tap("Without a map")
    gm.type("kind", "Wolf")
    gm.tap("Start now")
    gm.tap(name, "#roster")
    gm.tap("Call a morale check")
    turn_to(blue, "Sheet")
    blue.sees("28% 2d6 needs 9", "#waiting")
    blue.type("real_dice", 9)
    blue.tap("Check")
    gm.tap("End fight")
    blue.sees(f"{name}'s morale improves to 8", "#lately")


def six_months_pass(group):
    gm, blue, red = group.screens
    before = purse(blue)
    group.open("Table")
    with gm.budget(4):
        group.open("Downtime")
        gm.tap("Add a plan", row("Mercedes"))
        gm.tap("Train")
        gm.tap("Leader")
    group.open("Table")
    with gm.budget(4):
        group.open("Downtime")
        gm.tap("Add a plan", row("Jane"))
        gm.type("days", 60)
        gm.sees("Stay at a block", "#panel")
        gm.tap("The Chained Shelves")
    turn_to(red, "Downtime", "Train")
    red.tap("Chemist")
    red.sees("proposed", "#planner")
    gm.sees("proposed", "#planner")
    group.open("Table")
    with gm.budget(3 + 1):
        gm.tap("13 Frost")
        gm.tap("Six months")
        gm.sees("Jane proposes “Train Chemist”", "#panel")
        gm.tap("Approve")
        gm.tap("Pass 180 days")
    gm.sees("13 Highsun, year 1", ".topbar")
    gm.sees("Elsewhere, injuries heal for", "#digest")
    red.sees("60 tallies", "#digest")
    red.sees("120 of 180 days", "#planner")
    turn_to(blue, "Story")
    blue.sees("The day comes: The salt fair", "main")
    blue.sees("notches in Leader 0 → 1", "main")
    blue.lacks("The pirates return")
    assert purse(blue) == before - 10 - 6 * 5


def followers_gather(group):
    gm, blue, _ = group.screens
    gm.tap("Travel")
    gm.fill(neighborhood="The Ford, Harrowford", days=2)
    gm.tap("Go")
    turn_to(blue, "Downtime", "Calendar")
    blue.sees("Mercedes arrives at The Ford", "#day-194")
    blue.sees("Mercedes's follower roll is ready", "#day-201")
    _pass(gm, "Until the next thing", 2)
    _pass(gm, "A week", 7)
    turn_to(blue, "Sheet")
    blue.sees("Mercedes: follower roll, 1d3", "#waiting")
    blue.type("real_dice", 2)
    blue.tap("Roll", "#waiting")
    expect(blue.page.locator("#retainers .person")).to_have_count(3)
    group.open("Downtime", "Retainers")
    gm.sees("9b a month in all")
