from playwright.sync_api import expect

from campaigns.log.action import acting
from cities.models import CardTable
from combat.models import Bet


def test_a_skin_fight_with_three_bets_within_the_budget(live, screen):
    ada = live.add("Ada", purse=30)
    gm, phone = screen(live.gm), screen(live.player)
    with gm.budget(12):
        gm.tap("Fights", ".places")
        gm.tap("Arena and casino", "main")
        gm.tap("Skin fight")
        for bettor in (live.mercedes, live.jane, ada):
            gm.type("amount", "1s", f"#bettor-{bettor.pk}")
            gm.tap("On ", f"#bettor-{bettor.pk}")
        phone.tap("Bet: Skin fight")
        phone.sees("Ada: 1s on", "#bets")
        gm.tap("Run it all")
    phone.sees("Settled", "#stage")
    phone.sees("and an injury", "#log")
    assert live.mercedes.purse == 90 + live.all(Bet).get(character=live.mercedes).returned


def test_a_blackjack_round_on_two_phones(live, screen):
    gm, phones = screen(live.gm, live.url("games")), [screen(live.player), screen(live.other)]
    gm.tap("Open a blackjack table")
    with acting(live.gm.member):
        live.all(CardTable).update(shoe=["5♠"] * 100)  # Every draw is a five, and the dealer ends on 20.
    for phone in phones:
        phone.tap("To the table")
        phone.type("amount", 10)
        phone.tap("Stake")
    first, second = phones
    first.tap("Deal")
    expect(second.page.locator("#dealer .playing-card")).to_have_text(["5♠", ""])
    expect(second.page.get_by_role("button", name="Hit")).to_have_count(0)
    first.tap("Hit")
    expect(second.page.locator("#hand-1 .playing-card")).to_have_count(3)
    first.tap("Hit")
    first.tap("Stand")
    second.tap("Double")
    first.sees("Dealer · 20")
    assert (live.mercedes.purse, live.jane.purse) == (100, 30)
