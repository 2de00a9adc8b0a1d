"""A fight on the map, and one with a creature that has a pyramid."""

import re

from playwright.sync_api import expect

from tests.browser.playthrough.group import purse, turn_to


def dvs(*numbers):
    """What a pyramid's injuries show, from the top. None is one that has been taken."""
    return [re.compile(rf"Needs\s+{number}\s*$" if number else "Taken") for number in numbers]


def five_pirates(group):
    gm, blue, red = group.screens
    before = purse(red)
    group.open("Table")
    with gm.budget(8):
        gm.tap("Start a fight")
        gm.fill(goon="Pirate", count=5)
        gm.tap("Name and initiative")
        gm.type("first", "The party's side")
        gm.sees("New fight", "#panel")
        gm.tap("Start now")
    first, second, third, *_ = gm.page.locator("#side-foes li b").all_inner_texts()
    for phone in (blue, red):
        turn_to(phone, "Fight")
    with red.budget(3):
        red.tap("Shoot")
        red.type("real_dice", 8)
        red.sees("(10 left)", "#panel")
        red.tap(third)
    blue.sees(f"Jane hits {third}, who takes 3 damage and an injury", "#log")
    red.tap_hex(-5, 1)
    gm.sees("Jane moves 2 hexes", "#log")
    blue.tap(f"Engage {first}")
    gm.tap("End turn")

    turn_to(blue, "Gear")
    blue.tap("Put away")
    blue.sees("Wait for your side's turn", "#notices")
    turn_to(blue, "Fight")
    gm.tap(second, "#roster")
    gm.tap("Engage Mercedes")
    gm.tap("End turn")

    gm.tap("Modify")
    gm.type("major", "1 rank harder")
    gm.sees("a major hindrance", "#panel")
    gm.tap("Leave it for Mercedes")
    blue.sees("a major hindrance", "#steps")
    blue.sees("foes win ties: more fighters", "#steps")
    with blue.budget(3):
        blue.type("real_dice", 13)
        blue.tap("Roll", "#steps")
        blue.sees("Who takes the hit?", "#steps")
        blue.tap(f"{second} takes 3")
    red.sees(f"Mercedes hits {second}", "#log")
    gm.tap("Next round")

    with blue.budget(3):
        blue.tap("Run away")
        blue.type("real_dice", 4)
        blue.tap("Roll", "#steps")
    gm.sees("hits Mercedes, who takes 2 damage", "#log")
    gm.sees("Mercedes is free", "#log")
    gm.tap("End fight")
    with gm.budget(4):
        gm.tap("Split loot")
        gm.type("amount", "1g 1b")
        gm.sees("5s each, and 1b over", "#panel")
        gm.tap("Split")
    gm.sees("It ended after 2 rounds", "#summary")
    assert purse(red) == before + 50


def the_griffon(group):
    gm, blue, red = group.screens
    group.open("Cast", "Bestiary")
    gm.sees("Bestiary", "h1")
    gm.tap("Add to cast", "section:has(a:text-is('Griffon'))")
    group.open("Table")
    gm.tap("Start a fight")
    for choice in ("Without a map", "Griffon", "Start now"):
        gm.tap(choice)
    gm.tap("Griffon", "#roster")
    gm.tap("Engage Mercedes")
    for phone in (blue, red):
        turn_to(phone, "Fight")
    stones = red.page.locator(".pyramid .stone")
    expect(stones).to_have_text(group.either(dvs(22, 12, 12, 12), dvs(25, 13, 13, 13)))
    with red.budget(3):
        red.press(stones.nth(2))
        red.sees("+3 harder shot into a clash", "#panel")
        red.sees(group.either("needs 15", "needs 16"), "#panel")
        red.type("real_dice", 11)
        red.tap("Shoot")
    gm.type("damage", 7)
    gm.tap("Hurt")
    expect(stones).to_have_text(group.either(dvs(18, 12, None, 12), dvs(20, 13, None, 13)))
    with blue.budget(3):
        blue.press(blue.page.locator(".stone.is-top"))
        blue.sees("+1 harder foes win ties: engaged first", ".stone.is-top + .if-picked")
        blue.sees(group.either("needs 19", "needs 21"), ".stone.is-top + .if-picked")
        blue.type("real_dice", 9)
        blue.tap("Strike the head")
    red.sees("hits Mercedes, who takes 3 damage and an injury", "#log")
    gm.sees(f"14 against {group.either(18, 20)}, and loses", "#log")
    gm.tap("End fight")
    turn_to(blue, "Sheet")
    blue.shows("1 of 2 injuries")
    blue.sees("An injury heals by 25 Frost", "#body")
