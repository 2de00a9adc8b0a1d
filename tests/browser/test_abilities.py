"""Using abilities, from the Table, the fight and a phone."""

from tests.support.abilities import give
from tests.support.afflicting import borne
from tests.support.fighting import Battle, griffon


def test_an_ability_takes_three_taps_and_a_players_waits_for_one(live, screen):
    give(live, live.mercedes, "Bless", target="anyone", result="apply", condition="Blessed")
    gm = screen(live.gm)
    with gm.budget(3):
        gm.tap_portrait("Mercedes")
        gm.tap("Bless")
        gm.press(gm.page.locator("#at-hand button", has_text="Jane"))
    assert borne(live, "Jane") == ["Blessed"]

    battle = Battle(live, [live.mercedes], [griffon(live)])
    gm.go(live.url("fight", battle))
    with gm.budget(3):
        gm.press(gm.page.locator(f"[data-pick][href*='fighter={battle['Griffon'].pk}']").first)
        gm.tap("Swoop", "#selected")
        gm.press(gm.page.locator("#at-hand button", has_text="Mercedes"))
    gm.sees("No uses left", "#selected")

    phone = screen(live.player, live.url("fight", battle))
    phone.tap("Bless", "#selected")
    phone.press(phone.page.locator("#at-hand button", has_text="Griffon"))
    phone.sees("Mercedes waits for the GM")
    gm.sees("Mercedes asks to use Bless on Griffon", "#ability-requests")
    gm.tap("Allow", "#ability-requests")
    phone.lacks("Mercedes waits for the GM")
    assert borne(live, "Griffon") == ["Blessed"]
