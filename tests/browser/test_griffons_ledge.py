"""A fight from blank map to victory: paint the ledge, rehearse it, hire six pirates, and win."""

import re

from playwright.sync_api import expect

from combat.models import Fight
from rulebook.health import State


def chance_of_winning(gm):
    """In percent, once its margin is under 10."""
    figure = gm.page.locator("#rehearsal .odds .estimate")
    expect(figure).to_have_text(re.compile(r"±\d\b|<\d%|>9\d%"), timeout=30_000)
    return float(re.search(r"[\d.]+", figure.inner_text())[0])


def paint_the_ledge(gm):
    with gm.budget(2 + 1):  # And the drag.
        gm.tap("Paint")
        gm.tap("Rock")
        gm.drag_hexes((-3, -4), (6, -4))
    gm.tap("Sheer drop")
    gm.drag_hexes((-7, 4), (2, 4))
    gm.tap("Rough ground")
    gm.drag_hexes((1, -3), (-2, 3))
    gm.tap("Paint")


def test_the_griffons_ledge_is_painted_rehearsed_and_won_with_six_pirates(live, screen):
    gm = screen(live.gm)
    gm.tap("Start a fight")
    gm.type("kind", "Griffon")
    gm.tap("Prepare in secret")
    fight = live.all(Fight).get()
    paint_the_ledge(gm)

    with gm.budget(1):
        gm.tap("Rehearse")
    alone = chance_of_winning(gm)
    with gm.budget(8):
        gm.tap("New squad")
        gm.fill(name="Pirate", count=6, weapon="Cutlass", employer="Mercedes")
        gm.tap("Hire them")
    gm.sees("Pirate", "#rehearsal")
    assert alone < 40 < chance_of_winning(gm)
    gm.press(gm.page.get_by_role("button", name="Close the rehearsal"))

    live.gm.do("change_setting", "add_margin", value="on")  # So that good dice make short work of it.
    gm.type("first", "The party's side")
    gm.tap("Start")
    phone = screen(live.player, live.url("fight", fight))
    phone.sees("Mercedes's pirates", "#map")
    phone.lacks("the party wins")
    phone.tap("Engage Griffon")
    with gm.budget(2):
        gm.tap("Advance and engage", ".topbar")
        gm.tap("End turn")
    assert fight.engagements.count() > 2

    for _ in range(5):
        gm.type("real_dice", 14, "#steps")
        gm.tap("Roll all")
        if live.character("Griffon").state is not State.UP:
            break
        fight.refresh_from_db()
        for phase in range(fight.phase, 3):
            live.gm.do("advance", fight, fight.round, phase)
        gm.sees(f"Round {fight.round + 1}", "#turn")
    gm.sees("It is decided")
    phone.sees("falls unconscious", "#log")
    gm.tap("End fight")
    gm.sees("Griffon", "#summary")
