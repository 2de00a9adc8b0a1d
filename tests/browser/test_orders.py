"""A side and a squad are moved within the tap budgets, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from rulebook.hexes import Hex
from tests.support.fighting import Battle
from tests.support.squads_in_fights import assassins, spears

PLACES = {"Mercedes": (-2, 0), "Ada": (-4, 0), "Bo": (-4, 1), "Cy": (-5, 2), "Ox": (3, 0), "Rat": (3, 1), "Eel": (2, 2)}


@pytest.fixture
def battle(live):
    return Battle(live, [live.mercedes, *spears(live)], assassins(live), **PLACES)


def stand_around(battle, names, there):
    return all(battle[name].hex.distance(Hex(*there)) <= 1 for name in names)


def test_the_gm_moves_a_squad_by_keyboard_and_plays_a_side_in_one_tap(live, screen, battle):
    battle.advance()
    gm = screen(live.gm, live.url("fight", battle))
    gm.page.locator("#map").focus()  # The cursor starts on Mercedes.
    for keys in (["ArrowRight"] * 5, ["ArrowLeft"]):
        for key in (*keys, "Enter"):
            gm.page.keyboard.press(key)
        gm.settle()
    assert stand_around(battle, ("Ox", "Rat", "Eel"), (2, 0))
    gm.tap_hex(*battle["Rat"].hex)
    expect(gm.page.locator(".token.selected")).to_have_id(f"token-{battle['Rat'].pk}")

    live.gm.undo()
    live.gm.do("call_morale", battle, battle["Cy"])
    gm.sees("Roll all")
    for width in (390, 1024, 1280):
        gm.page.set_viewport_size({"width": width, "height": 800})
        for name in ("Advance and engage", "Roll all", "End turn", "End fight"):
            expect(gm.find(name, ".topbar")).to_be_in_viewport(ratio=0.99)
    with gm.budget(1):
        gm.tap("Advance and engage")
    assert battle.fight.engagements.count() == 3


def test_a_player_moves_checks_and_sends_in_their_squad(live, screen, battle):
    phone = screen(live.player, live.url("fight", battle))
    with phone.budget(2):
        phone.tap_hex(-4, 1)
        phone.tap_hex(-3, 2)
    assert stand_around(battle, ("Ada", "Bo", "Cy"), (-3, 2))

    live.gm.do("call_squad_morale", battle, battle["Ada"])
    phone.sees("3 check morale")
    phone.tap("Real dice for each")
    for box in phone.page.locator("#steps .real-dice").all():
        box.fill("11")
    phone.tap("Check all 3")
    with phone.budget(1):
        phone.tap("Advance and engage")
    assert battle.fight.engagements.count() == 3
