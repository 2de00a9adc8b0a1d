from tests.support.cast import snapshot


def plan(character):
    return f"#plan-{character.pk}"


def test_a_season_for_five_within_the_tap_budgets(live, screen):
    ada, bo, cy = (
        live.add(name, {"Athlete": 1}, purse=purse) for name, purse in (("Ada", 200), ("Bo", 200), ("Cy", 5))
    )
    gm, phone = screen(live.gm), screen(live.player, live.url("downtime"))
    for character in (ada, live.jane):
        with gm.budget(4):
            gm.tap("Downtime")
            gm.tap("Add a plan", plan(character))
            gm.tap("Train")
            gm.tap("Athlete")
    for character in (bo, cy):
        with gm.budget(4):
            gm.tap("Downtime")
            gm.tap("Add a plan", plan(character))
            gm.type("days", 60)
            gm.tap("The Lucky Eel")
    gm.sees("The purse will be 5s 5b short", plan(cy))
    phone.tap("Train")
    phone.tap("Sailor")
    gm.tap("Approve")
    gm.tap("Table")

    before = snapshot()
    with gm.budget(3 + 1):
        gm.tap("1 Frost")
        gm.tap("Six months")
        gm.sees("Cy must pay 1b for entry", "#panel")
        gm.tap("Pay from Ada's purse")
        gm.sees("5s 5b for Cy's entry", "#panel")
        gm.tap("Pass 180 days")
    gm.sees("1 Highsun, year 1", ".topbar")
    phone.sees("Mercedes: notches in Sailor 0 → 1; paid 1s for training, leaving 9s.", "#digest")
    gm.tap("Undo", "#ledger-latest")
    assert snapshot() == before
    phone.lacks("What the last days brought")


def test_a_number_of_days_is_typed_in_and_too_many_are_refused(live, screen):
    gm = screen(live.gm)
    gm.tap("1 Frost")
    gm.type("days", 400)
    gm.tap("Preview")
    gm.sees("at most a year", "#panel")
    gm.tap("Pick again")
    gm.type("days", 3)
    gm.tap("Preview")
    gm.tap("Pass 3 days")
    assert live.today == 3
