"""From an empty campaign to two characters who are ready to play."""

from playwright.sync_api import expect

from tests.browser.playthrough.group import turn_to


def the_players_take_their_seats(group):
    gm, phones = group.gm, []
    gm.type("name", "Salt and Shards")
    gm.tap("Start campaign")
    group.open("Players")
    for name in ("Blue", "Red"):
        gm.type("name", name, "#add-player")
        gm.tap("Add player")
        gm.tap("QR code", f"li:has(strong:text-is('{name}'))")
        phones.append(group.scan(gm.page.locator("#panel input[readonly]").input_value()))
        phones[-1].sees(f"Welcome, {name}")
        gm.close_panel()
    group.blue, group.red = phones


def the_ranks_are_set(group):
    if group.ladder.is_printed:
        return
    gm = group.gm
    group.open("Workshop", "Ranks")
    for place, rung in enumerate(group.ladder.rungs):
        row = {"name": rung.name, "notches": rung.notches, "dice": rung.pool, "dv": rung.dv}
        row["other_names"] = ", ".join(rung.other_names)
        for column, value in row.items():
            gm.type(f"{column}_{place}", value)
    gm.sees("Legend", "#proposed-changes")
    gm.tap("Confirm")
    gm.sees("changed", "#ranks h2")


def the_characters_are_made(group):
    gm, blue, red = group.screens
    third_rank = group.either(3, 4)
    group.open("Table")
    with gm.budget(15):
        gm.tap("New character")
        aptitudes = {"strength": 5, "dexterity": 4, "cognition": 2, "communication": 4, "mindfulness": 2}
        gm.fill(name="Mercedes", player="Blue", **aptitudes)
        for choice in ("Soldier", "Pirates of Korg", "Sailor", "Sword", "Create"):
            gm.tap(choice)
    blue.sees("Soldier, 6 years", "#life")
    _grant(gm, "5g", {"Athlete": third_rank, "Combatant (Strength)": third_rank, "Caravanner": 2})
    blue.shows("Health 4 of 4")
    blue.sees(group.either("1d6+2d4 +5", "1d8+1d6 +5"), "#skills")

    red.tap("Build a character")
    red.fill(name="Jane", dexterity=5, cognition=5)
    red.tap("Monk")
    red.sees("Thaumaturge", "#taking-shape")
    red.tap("Send to the GM")
    group.open("Table")
    gm.sees("Red has built Jane", "#needs-you")
    gm.tap("Approve")
    with gm.budget(2):
        gm.tap_portrait("Jane")
        gm.tap("QR code")
    expect(gm.page.get_by_alt_text("QR code of Red's link")).to_be_visible()
    gm.close_panel()
    gm.tap("Jane", "#party")
    _grant(gm, "5g", {"Chemist": group.either(6, 7), "Combatant (Dexterity)": third_rank})
    red.sees("Member of The Order", "#life")
    red.sees(group.either("2d6+2d4 +5", "2d8 +5"), "#skills")


def _grant(gm, purse, notches):
    gm.tap("Edit")
    gm.type("purse", purse)
    for skill, count in notches.items():
        gm.page.get_by_role("spinbutton", name=skill, exact=True).fill(str(count))
    gm.tap("Save changes")


def a_house_rule_changes(group):
    gm, blue, _ = group.screens
    turn_to(blue, "Story", "Rules")
    blue.sees("Each injury heals 28 days after", "#health")
    group.open("Workshop", "Settings")
    gm.type("days_to_heal", 0)
    gm.sees("1 to 360", "#setting-days_to_heal")
    gm.type("days_to_heal", 24)
    gm.sees("Days to heal an injury", "#proposed-changes")
    gm.tap("Confirm")
    blue.sees("Each injury heals 24 days after", "#health")


def gear_is_bought_and_handed_over(group):
    gm, blue, red = group.screens
    group.open("Table", "Jane", "Gear")
    for thing in ("Bow", "Leather"):
        gm.tap("Buy or add")
        gm.tap(thing)
    gm.tap("Buy or add")
    gm.fill(quantity=10, amount="5b")
    gm.sees("Gear for Jane", "#panel")
    gm.tap("Arrows")
    gm.tap("Hand over", "#gear li:has-text('Leather')")
    gm.type("other", "Mercedes")
    gm.tap("Hand over")
    turn_to(red, "Gear")
    red.tap("Ready", "#gear li:has-text('Bow')")
    red.sees("in hand", "#gear li:has-text('Bow')")
    red.sees("Arrows × 10", "#gear")
    red.lacks("Leather", "#gear")
    red.sees("4g 6s 5b", "#purse")
    turn_to(blue, "Gear")
    blue.tap("Wear")
    blue.sees("worn", "#gear")
