"""Getting free on the map, and dice typed on the cards."""

from playwright.sync_api import expect

from tests.support.fighting import FIGHTING, Battle, foe


def test_a_spearman_disengages_is_followed_and_stays_free(live, screen):
    pike = live.add("Pike", dict.fromkeys(FIGHTING, 3), "Spear", player=live.player.member, strength=6)
    battle = Battle(live, [pike], [foe(live, "Ox")], Pike=(0, 0), Ox=(3, 0))
    battle.engage("Pike Ox")
    gm, phone = (screen(someone, live.url("fight", battle)) for someone in (live.gm, live.player))

    phone.tap("Disengage")
    phone.type("real_dice", 12)
    phone.tap("Roll", "#steps")
    phone.sees("Pike is free", "#log")
    phone.tap_hex(-2, 0)
    gm.sees("Pike moves 2 hexes", "#log")
    gm.tap("End turn")

    # Ox walks through the spear's reach, right up to him.
    gm.tap_hex(3, 0)
    gm.sees("6 hexes left to move", "#selected")
    expect(gm.page.locator("#map .stops")).to_have_attribute("d", "")
    gm.tap_hex(-1, 0)
    phone.sees("Ox moves 4 hexes", "#log")
    expect(gm.page.locator("#engage")).to_have_count(0)
    gm.tap("End turn")
    gm.tap("Next round")

    phone.sees("Round 2", "#turn")
    phone.sees("just got free", "#roster")
    phone.lacks("stops Ox", "#log")
    phone.tap_hex(-4, 0)
    expect(gm.page.locator(f"#token-{battle['Pike'].pk}")).to_have_attribute("data-hex", "-4,0")
    assert not battle.fight.engagements.exists()


def test_resolve_all_takes_the_dice_typed_on_two_cards(live, screen):
    battle = Battle(live, [live.mercedes, live.jane], [foe(live, "Ox"), foe(live, "Rat")])
    battle.engage("Mercedes Ox", "Rat Jane")
    gm = screen(live.gm, live.url("fight", battle))
    cards = {name: f"#clash-{battle.pk}-{battle.clash(name)[2].pk}" for name in ("Mercedes", "Jane")}
    gm.type("real_dice", 11, cards["Mercedes"])
    gm.type("real_dice", 99, cards["Jane"])
    gm.tap("Roll all")
    gm.sees("can show 3 to 14, not 99")
    gm.type("real_dice", 5, cards["Jane"])
    gm.tap("Roll all")
    gm.sees("Mercedes clashes with Ox: 15 against 12", "#log")
    gm.sees("Jane clashes with Rat: 10 against 12", "#log")
