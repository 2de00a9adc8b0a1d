"""A fight fits one screen, on the GM's laptop and on a player's phone."""

import pytest
from playwright.sync_api import expect

from campaigns.log.action import acting
from tests.support.fighting import FIGHTING, Battle, foe

WHOLLY = {"ratio": 0.99}
ALLIES = ("Ada", "Bruno", "Cleo", "Dara", "Emil")


@pytest.fixture
def eighteen(live):
    """Nine a side in two lines, each engaged with the one opposite, when the round has come to its clashes."""
    party = [live.mercedes, live.jane]
    party += [live.add(f"Ally{number}", dict.fromkeys(FIGHTING, 3), "Sword") for number in range(7)]
    foes = [foe(live, f"Foe{number}") for number in range(9)]
    places = {}
    for row, (friend, rival) in enumerate(zip(reversed(party), foes, strict=True)):
        places |= {friend.name: (-(row // 2), row), rival.name: (2 - row // 2, row)}
    battle = Battle(live, party, foes, **places)
    battle.engage(*(f"{rival.name} {friend.name}" for friend, rival in zip(reversed(party), foes, strict=True)))
    battle.advance(2)
    return battle


def page_scrolls(shown):
    return shown.page.evaluate(
        "document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth"
    )


def test_eighteen_fighters_fit_the_gms_screen_and_the_map_stays_put(live, screen, eighteen):
    gm = screen(live.gm, live.url("fight", eighteen))
    board, cards = gm.page.locator("#map"), gm.page.locator("#steps .step")
    place = board.bounding_box()
    assert not page_scrolls(gm)
    assert place["height"] > 500
    expect(cards).to_have_count(9)
    for token in gm.page.locator(".token").all():
        expect(token).to_be_in_viewport(**WHOLLY)
    for name in ("Roll all 9", "Next round", "End fight"):
        expect(gm.find(name)).to_be_in_viewport(**WHOLLY)

    expect(cards.last).not_to_be_in_viewport()
    gm.press(cards.last.get_by_role("button", name="Roll"))
    gm.tap("Fighters")
    expect(gm.page.locator("#side-party h2")).to_be_in_viewport()
    gm.tap("Mercedes", "#roster")
    expect(gm.find("Disengage", "#selected")).to_be_in_viewport(**WHOLLY)
    assert board.bounding_box() == place
    assert not page_scrolls(gm)


def test_a_phones_first_screen_has_the_map_and_the_players_own_step(live, screen, eighteen):
    phone = screen(live.player, live.url("fight", eighteen))
    own_card = phone.page.locator("#steps .step").filter(has_text="Mercedes")
    for width, height in ((390, 844), (320, 640)):
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.go(live.url("fight", eighteen))
        assert not page_scrolls(phone)
        assert phone.page.locator("#map").bounding_box()["height"] > 200
        for part in (phone.page.locator("#map"), phone.page.locator(".token.selected"), own_card):
            expect(part).to_be_in_viewport(**WHOLLY)

    phone.type("real_dice", 14)
    phone.tap("Roll", "#steps")
    expect(phone.page.locator(".latest-rolls .is-critical h2")).to_be_in_viewport(**WHOLLY)
    phone.sees("Won, on a critical", ".latest-rolls")


def test_a_foe_who_appears_out_of_view_is_pointed_to(live, screen):
    foes = [foe(live, "Ox"), foe(live, "Varro", hidden=True, alias="Lurker")]
    battle = Battle(live, [live.mercedes], foes, Mercedes=(0, 0), Ox=(2, 0), Varro=(-14, 0))
    live.gm.do("rule_fighter", battle, battle["Varro"], hidden="on")
    phone = screen(live.player, live.url("fight", battle))
    pointers = phone.page.locator("#map-pointers button")
    expect(pointers).to_have_count(0)

    live.gm.do("rule_fighter", battle, battle["Varro"], hidden="false")
    lurker = phone.page.locator(f"#token-{battle['Varro'].pk}")
    expect(pointers).to_have_text(["← Lurker"])
    expect(lurker).not_to_be_in_viewport()
    phone.press(pointers)
    expect(lurker).to_be_in_viewport(**WHOLLY)
    expect(pointers).to_have_text(["→ Ox"])


def test_the_gm_is_warned_of_a_kill_that_then_happens_and_the_player_is_not(live, screen):
    battle = Battle(live, [live.mercedes], [foe(live, "Ox", max_injuries=1)])
    battle.engage("Mercedes Ox")
    gm, phone = (screen(someone, live.url("fight", battle)) for someone in (live.gm, live.player))
    gm.lacks("would kill", "#steps")
    gm.tap("Ox", "#roster")
    gm.type("damage", 1)
    gm.tap("Hurt")
    expect(gm.page.get_by_text("A hit would kill Ox")).to_be_in_viewport(**WHOLLY)
    phone.sees("Ox takes 1 damage", "#log")
    for secret in ("would kill", "and dies", "falls"):
        assert secret not in phone.page.content()

    phone.type("real_dice", 12)
    phone.tap("Roll", "#steps")
    gm.sees("Ox, who takes 3 damage and dies", ".latest-rolls")


@pytest.fixture
def watch(live):
    """Seven against eleven whose names are long, in a fight with a long name. Mercedes has two of them on her."""
    party = [live.mercedes, live.jane]
    party += [live.add(f"Companion {name}", dict.fromkeys(FIGHTING, 3), "Sword") for name in ALLIES]
    foes = [foe(live, f"Harbour watchman {letter}") for letter in "ABCDEFGHIJK"]
    places = {friend.name: (-(row // 2), row) for row, friend in enumerate(party)}
    places |= {rival.name: (3 - row // 2, row) for row, rival in enumerate(foes)}
    places |= {foes[0].name: (2, 0), foes[1].name: (1, 1)}
    battle = Battle(live, party, foes, **places)
    with acting(live.gm.member):
        fight = battle.fight
        fight.name = "Fight with Harbour watchman, 12 Thaw, year 3"
        fight.save()
    for rival in foes[:2]:
        live.gm.do("engage", battle, battle[rival.name], foe=battle["Mercedes"])
    return battle


def resize(shown, width, height):
    shown.page.set_viewport_size({"width": width, "height": height})


def test_a_tablet_shows_the_map_and_cards_together(live, screen, eighteen):
    gm = screen(live.gm, live.url("fight", eighteen))
    cards = gm.page.locator("#steps .step")
    for width, height in ((820, 1180), (1024, 768)):
        resize(gm, width, height)
        for part in (gm.page.locator("#map"), cards.nth(0), cards.nth(1), gm.find("End fight")):
            expect(part).to_be_in_viewport(**WHOLLY)
    assert not page_scrolls(gm)


def test_long_names_cut_off_no_button_and_leave_room_to_search(live, screen, watch):
    gm = screen(live.gm, live.url("fight", watch))
    for width, height in ((1280, 800), (1280, 650), (1024, 768)):
        resize(gm, width, height)
        places = []
        for name in ("Harbour watchman E", "Mercedes"):
            gm.tap(name, "#roster")
            for button in gm.page.locator("#selected :is(button, .button)").all():
                expect(button).to_be_in_viewport(**WHOLLY)
            places.append(gm.page.locator("#map").bounding_box())
        assert places[0] == places[1]
        assert gm.page.locator("#finder").bounding_box()["width"] > 200
        assert not page_scrolls(gm)

    expect(gm.page.locator(".plate").filter(has_text="Harbour… K")).to_have_count(1)
    gm.tap("Free without a roll from Harbour watchman B")
    assert [rival.character.name for rival in watch.state.engaged_with(watch["Mercedes"])] == ["Harbour watchman A"]


def test_a_pointer_keeps_its_letter_and_keeps_clear_of_the_zoom_buttons(live, screen, watch):
    phone = screen(live.player, live.url("fight", watch), width=320)
    pointer = phone.page.locator("#map-pointers .bottom")
    expect(pointer).to_contain_text("Harbour… K")
    box = pointer.bounding_box()
    assert box["x"] + box["width"] <= phone.page.locator(".map-tools").bounding_box()["x"]


def test_the_tv_names_opponents_by_their_letters(live, screen, watch):
    watch.advance(2)
    tv = screen(live.gm, live.url("tv"))
    tv.sees("Mercedes against A and B", ".tv-steps")


def test_a_new_fight_can_be_started_without_scrolling(live, screen):
    gm = screen(live.gm, live.url("new_fight"))
    resize(gm, 1280, 650)
    start = gm.find("Start now").bounding_box()
    assert start["y"] + start["height"] <= gm.page.locator("#ledger").bounding_box()["y"]
