from playwright.sync_api import expect

from combat.models import Fight
from tests.browser.playthrough.fights import dvs
from tests.support.fighting import FIGHTING, Battle, foe, griffon


def stones(screen):
    return screen.page.locator(".stone").filter(has_not_text="Anywhere")


def test_the_griffon_12_22_then_18(live, screen):
    hero = live.add("Hero", dict.fromkeys(FIGHTING, 10), "Greatsword", player=live.player.member, strength=6)
    battle = Battle(live, [hero], [griffon(live)])
    battle.engage("Hero Griffon")
    gm, phone, other = (screen(someone, live.url("fight", battle)) for someone in (live.gm, live.player, live.other))
    expect(stones(other)).to_have_text(dvs(22, 12, 12, 12))

    def call_the_shot(place, injury, dv, dice):
        with phone.budget(3):
            phone.press(stones(phone).nth(place))
            expect(phone.page.locator(".if-picked .step").filter(visible=True)).to_contain_text(f"needs {dv}")
            phone.type("real_dice", dice)
            phone.tap(f"Strike the {injury}")

    for _ in range(2):
        expect(stones(gm)).to_have_text(dvs(22, 12, 12, 12))
        call_the_shot(2, "haunch", 12, 10)
        gm.tap("Next round")
    for screen in (gm, phone, other):
        expect(stones(screen)).to_have_text(dvs(18, 12, None, 12))
    call_the_shot(0, "head", 18, 15)
    gm.tap("Next round")
    call_the_shot(0, "head", 18, 15)
    other.sees("falls unconscious")
    gm.tap("End fight")
    other.sees("It ended after 4 rounds")


def test_starting_a_fight_with_five_pirates_within_the_budget(live, screen):
    gm = screen(live.gm)
    with gm.budget(8):
        gm.tap("Start a fight")
        gm.type("goon", "Pirate")
        gm.type("count", 5)
        gm.type("rank", "Professional")
        gm.tap("Start now")
    expect(gm.page.locator(".token")).to_have_count(7)
    assert live.all(Fight).get().running


def test_six_a_side_with_a_spear_a_bow_and_a_flanked_hub_to_the_end(live, screen):
    allies = [
        live.add(name, dict.fromkeys(FIGHTING, 15), weapon, "Plate", strength=6, set_health=9)
        for name, weapon in {"Spear": "Spear", "Ada": "Sword", "Bo": "Sword", "Cy": "Sword"}.items()
    ]
    foes = [foe(live, name, "Cutlass", 1, max_injuries=1) for name in ("Ox", "Rat", "Eel", "Gull", "Crab", "Toad")]
    places = {"Mercedes": (-1, 0), "Jane": (-5, 1), "Spear": (-4, 5), "Ada": (-1, -3), "Bo": (-2, -2), "Cy": (-6, 4)}
    places |= {"Ox": (2, 0), "Rat": (3, -2), "Eel": (2, 4), "Gull": (4, -3), "Crab": (5, -1), "Toad": (4, 1)}
    battle = Battle(live, [live.mercedes, live.jane, *allies], foes, **places)
    gm, phone, archer = (screen(someone, live.url("fight", battle)) for someone in (live.gm, live.player, live.other))

    # The party's turn: a move by touch, and a shot.
    phone.tap_hex(0, 0)
    expect(gm.page.locator(f"#token-{battle['Mercedes'].pk}")).to_have_attribute("data-hex", "0,0")
    with archer.budget(3):
        archer.tap("Shoot")
        archer.type("real_dice", 9)
        archer.tap("Toad")
    gm.sees("Jane hits Toad", "#log")
    archer.sees("Jane hits Toad", ".latest-rolls")
    expect(archer.page.locator("#notices p:visible")).to_have_count(1)
    gm.tap("End turn")

    # The foes' turn, by mouse: two take Mercedes from opposite sides, and the spear stops a third.
    for name, there in (("Ox", (2, 0)), ("Rat", (-2, 0))):
        gm.tap_hex(*places[name])
        if there != places[name]:
            gm.tap_hex(*there)
        gm.tap_hex(0, 0)
    gm.tap_hex(*places["Eel"])
    gm.tap_hex(-1, 4)
    gm.sees("Spear stops Eel with a longer reach", "#log")
    gm.sees("Eel (Cutlass) must close in first", "#steps")
    gm.tap("End turn")

    # The clashes. The roll and the hit go to the hub's phone.
    for words in ("+3 harder Mercedes is flanked", "+1 harder foes win ties: more fighters", "needs 13"):
        phone.sees(words, "#steps")
    expect(archer.page.locator("#steps input")).to_have_count(0)
    with phone.budget(3):
        phone.type("real_dice", 10)
        phone.tap("Roll", "#steps")
        phone.tap("Ox takes 3")
    gm.tap("Roll all")
    gm.sees("Spear hits Eel", "#log")
    gm.tap("Next round")
    gm.page.reload()

    with phone.budget(3):
        phone.tap("Disengage")
        phone.type("real_dice", 12)
        phone.tap("Roll", "#steps")
    phone.sees("Mercedes is free", "#log")

    # Sages cannot lose to Apprentices, so the rest is certain whatever the dice show.
    for ally, name in (("Ada", "Gull"), ("Bo", "Rat"), ("Cy", "Crab")):
        live.gm.do("move", battle, battle[name], q=battle[ally].q - 1, r=battle[ally].r)
        gm.tap(ally, "#roster")
        gm.tap(f"Engage {name}")
    gm.tap("Roll all")
    assert all(live.character(fallen.name).state != "up" for fallen in foes)
    gm.tap("End fight")
    phone.sees("Injuries stay on the sheets", "#summary")


def test_the_map_by_keyboard_with_walls_pan_and_zoom(live, screen):
    battle = Battle(live, [live.mercedes], [foe(live, "Ox")], Mercedes=(0, 0), Ox=(6, 0))
    gm = screen(live.gm, live.url("fight", battle))
    board = gm.page.locator("#map")
    board.focus()
    for key in ("Enter", "ArrowRight", "ArrowDown", "Enter"):
        gm.page.keyboard.press(key)
        gm.settle()
    assert battle["Mercedes"].hex == (1, 1)
    gm.tap("Paint")
    gm.tap_hex(3, 0)
    gm.tap_hex(3, 1)
    assert battle.state.ground.blocked == {(3, 0), (3, 1)}
    gm.tap("Paint")

    views = [board.get_attribute("viewBox")]
    gm.page.get_by_label("Zoom in").click()
    views.append(board.get_attribute("viewBox"))
    board.drag_to(board, source_position={"x": 50, "y": 50}, target_position={"x": 150, "y": 90})
    views.append(board.get_attribute("viewBox"))
    assert len(set(views)) == 3
    battle.advance()
    gm.sees("Foes to move", "#turn")
    assert board.get_attribute("viewBox") == views[-1]
    assert len(battle.state.ground.blocked) == 2
