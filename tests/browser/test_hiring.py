from tests.support.fighting import Battle, foe


def hire_six_pirates(gm, button):
    with gm.budget(8):
        gm.tap(button)
        gm.fill(name="Pirate", count=6, weapon="Cutlass", employer="Mercedes")
        gm.sees("a month", "#recruits-foot")
        gm.tap("Hire them")


def test_six_pirates_are_hired_from_the_table_and_from_a_fight(live, screen):
    gm, phone = screen(live.gm), screen(live.player)
    hire_six_pirates(gm, "Squad")
    gm.sees("Mercedes's pirates", "#members")
    phone.sees("6 strong", "#retainers")

    battle = Battle(live, [live.mercedes], [foe(live, "Ox")], Mercedes=(0, 0))
    gm.go(live.url("fight", battle))
    hire_six_pirates(gm, "New squad")
    assert battle.fight.fighters.filter(side="party", character__weapon__name="Cutlass").count() == 6
    phone.sees("Mercedes's pirates 2", "#retainers")
