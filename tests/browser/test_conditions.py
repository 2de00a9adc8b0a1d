from tests.support.fighting import Battle, foe


def test_a_condition_from_the_table_in_three_taps_and_off_again_in_two(live, screen):
    gm, phone = screen(live.gm, live.url("dashboard")), screen(live.other, live.url("dashboard"), width=390)
    with gm.budget(3):
        gm.tap("Condition")
        gm.tap("The whole party")
        gm.tap("Drunk")
    phone.sees("All tests are 1 harder", "#conditions")
    with gm.budget(2):
        gm.tap("Drunk", "#party")
        gm.tap("Take off all 2")
    phone.lacks("Drunk", ".sheet-head")

    gm.tap_portrait("Jane")
    gm.tap("Condition")
    gm.tap("Make one up")
    gm.fill(name="Soaked", touches="Named skills", minor=2)
    gm.tap("Footpad")
    gm.tap("Put it on")
    phone.sees("Footpad tests are 2 harder", "#conditions")


def test_a_condition_from_a_fighters_card_in_three_taps(live, screen):
    battle = Battle(live, [live.jane], [foe(live, "Pirate")])
    gm, tv = screen(live.gm, live.url("fight", battle)), screen(live.tv, live.url("tv"))
    with gm.budget(3):
        gm.tap("Pirate", "#roster")
        gm.tap("Condition")
        gm.tap("Prone")
    gm.sees("Prone", "#selected")
    tv.sees("Prone", "#fight")
