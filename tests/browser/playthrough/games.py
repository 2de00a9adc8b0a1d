"""The arena and the casino."""

from playwright.sync_api import expect

from campaigns.log.action import acting
from cities.models import CardTable
from rulebook import money
from rulebook.house import House
from tests.browser.playthrough.group import purse


def bettor(name):
    return f"li:has(.stake-field:has-text('{name}'))"


def a_skin_fight(group):
    gm, blue, _ = group.screens
    before = purse(blue)
    group.open("Table")
    with gm.budget(12):
        group.open("Fights", "Arena and casino")
        gm.tap("Skin fight")
        for name, corner in (("Mercedes", 0), ("Jane", 0), ("Jane", 1)):
            gm.type("amount", "1s", bettor(name))
            gm.press(gm.within(bettor(name)).locator("[name=side]").nth(corner))
        blue.tap("Bet: Skin fight")
        blue.sees("Combat number")
        blue.lacks("True chance")
        gm.sees("True chance")
        gm.tap("Run it all")
    blue.sees("Settled", "#stage")
    result = blue.page.locator("#bets li:has-text('Mercedes:') .tag").inner_text()
    assert purse(blue) == before - 10 + (0 if result == "lost" else money.parse(result.removesuffix(" back"), House()))


def mercedes_in_the_arena(group):
    gm, blue, red = group.screens
    before = purse(red)
    group.open("Fights", "Arena and casino", "Pick the fighters")
    gm.tap("Armed bout")
    gm.tap("Mercedes", "[data-field=first]")
    gm.tap("Guard", "[data-field=second]")
    gm.sees("New bout", "#panel")
    gm.tap("Make the bout")
    gm.sees("Prepared in secret", "#stage")  # The guard is hidden.
    gm.tap("Open the bets")
    red.tap("Bet: Armed bout")
    red.type("amount", "1g")
    red.tap("On Mercedes")
    red.sees(group.either("to win 3s 6b", "to win 3s 3b"), "#bets")
    gm.tap("Close the bets and fight")
    blue.sees(group.either("9 Apprentice foe", "10 Keen foe"), "#waiting")
    blue.type("real_dice", 9)
    blue.tap("Roll", "#waiting")
    gm.sees("Mercedes hits Guard, who takes 2 damage and an injury", "#log")
    gm.sees("The bout is decided", "#steps")
    gm.tap("End fight")
    red.sees("Settled", "#stage")
    assert purse(red) == before + group.either(36, 33)


def _stack_the_shoe(card):
    """Cards are the one chance that cannot be typed in, and a split needs a pair."""
    table = CardTable.objects.latest("pk")
    with acting(table.campaign.members.first_gm()):
        CardTable.objects.filter(pk=table.pk).update(shoe=[card] * 100)


def blackjack(group):
    gm, blue, red = group.screens
    before = purse(blue), purse(red)
    group.open("Fights", "Arena and casino", "Open a blackjack table")
    _stack_the_shoe("8♥")
    for phone in (blue, red):
        phone.tap("To the table")
        phone.type("amount", "1s")
        phone.tap("Stake")
    blue.tap("Deal")
    blue.tap("Split")
    expect(red.page.locator(".hand")).to_have_count(3)
    blue.sees("to play", "#hand-1")
    blue.tap("Stand")
    blue.tap("Stand")
    red.tap("Hit")
    gm.sees("Dealer · 24", "#dealer")
    red.sees("24, bust", "#hand-3")
    expect(red.page.locator("#stakes [name=amount]")).to_have_value("1s")
    gm.tap("Close the table")

    group.open("Fights", "Arena and casino", "Enter results from real cards")
    gm.page.get_by_label("Mercedes").fill("-3s")
    gm.page.get_by_label("Jane").fill("1g 2b")
    gm.sees("Results from real cards", "#panel")
    gm.tap("Settle up")
    assert (purse(blue), purse(red)) == (before[0] + 20 - 30, before[1] - 10 + 102)
