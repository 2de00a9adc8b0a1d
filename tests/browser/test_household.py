from characters.models import Retainer
from herblore.models import Part
from tests.support.fighting import foe


def pass_until_the_next_thing(gm):
    gm.tap("Pass time")
    gm.tap("Until the next thing")
    gm.tap("Pass ")


def test_an_injured_fighter_through_brew_dose_and_care_to_health(live, screen):
    ansel = live.add("Ansel", {"Chemist": 15}, cognition=6)  # A Sage, whose tonic cannot fail here.
    live.gm.do("grant_herbs", ansel, part=live.all(Part).get(herb__name="Cayenne"), ounces=5)
    live.gm.do("hurt", live.mercedes, damage=4)
    gm, phone, row = screen(live.gm), screen(live.player), f"#plan-{ansel.pk}"
    with gm.budget(5):
        gm.tap("Downtime")
        gm.tap("Brew", row)
        gm.type("doses", 16)
        gm.sees("4.00 oz, in 1 stillroom day", "#panel")
        gm.tap("Plan the brew")
    pass_until_the_next_thing(gm)
    with gm.budget(5):
        gm.tap("Downtime")
        gm.tap("Give a tonic")
        gm.type("drinker", "Mercedes")
        gm.sees("The right dose for Mercedes is 2", "#panel")
        gm.tap("Give it")
    phone.sees("Mercedes swallows 2 doses")
    with gm.budget(5):
        gm.tap("Downtime")
        gm.tap("Care", row)
        gm.tap("Mercedes")
        gm.sees("recovers on 20 Frost, year 1, in place of 27 Frost", "#panel")
        gm.tap("Plan the care")
    for _ in range(3):
        pass_until_the_next_thing(gm)
    phone.shows("0 of 2 injuries")
    assert live.today == 28 - 2 - 7


def test_hiring_a_squad_and_leading_it_into_a_fight(live, screen):
    foe(live, "Ox", notches=0, set_health=50)
    gm, phone = screen(live.gm), screen(live.player, live.url("downtime"))
    phone.tap("Hire")
    phone.tap("Someone with one skill")
    phone.type("skill", "Combatant (Strength)")
    phone.type("days", 9)
    phone.sees("3 applicants", "#panel")
    phone.tap("Propose the search")
    gm.tap("Approve")
    gm.tap("Downtime")
    pass_until_the_next_thing(gm)
    phone.tap("Retainers")
    squad = [retainer.character.name for retainer in live.all(Retainer)][:2]
    for name in squad:
        phone.press(phone.page.get_by_role("checkbox", name=name))
    phone.tap("Hire these")
    phone.sees("1s a month in all")

    gm.tap("Table")
    gm.tap("Start a fight")
    gm.tap("Ox")
    gm.tap("Name and initiative")
    gm.type("first", "The party's side")
    gm.tap("Start now")
    phone.tap("Fight")
    for name in squad:
        phone.tap(name, "#roster")
        phone.tap("Engage Ox")
    gm.tap(squad[0], "#roster")
    gm.tap("Call a morale check")
    phone.type("real_dice", 12)
    phone.tap("Check")
    gm.tap("End turn")
    gm.tap("End turn")
    phone.tap("Roll", "#steps")
    gm.sees("clashes with Ox", "#log")
