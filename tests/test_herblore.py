from decimal import Decimal

import pytest
from django.db import transaction

from characters.models import Activity, CreatureKind, Injury, Retainer
from cities.models import Block
from herblore.models import Dose, Herb, Part, Preparation, Stock
from tests.crawling import Page, crawl, steady
from tests.passing import contents, pass_days, pass_single_days, preview, stay


def part(table, name):
    return next(one for one in table.all(Part) if str(one) == name)


@pytest.fixture
def ansel(table):
    """A Professional chemist of the other player's, with 20 oz of four herbs."""
    chemist = table.add("Ansel", {"Chemist": 3}, player=table.other.member, cognition=4, purse=100)
    for name in ("Catnip leaves", "Cayenne fruit", "Mistletoe berries", "Atropa belladonna leaves"):
        table.gm.do("grant_herbs", chemist, part=part(table, name), ounces="20")
    return chemist


def brew(table, chemist, doses, *names, **values):
    return {"parts": [part(table, name) for name in names], "doses": doses, **values}


def make(table, chemist, doses, *names, **values):
    table.gm.do("brew", chemist, **brew(table, chemist, doses, *names, **values))
    pass_days(table, table.all(Activity).latest("pk").days)
    return table.all(Preparation).latest("pk")


def shelf(table):
    return list(table.all(Preparation).values_list("made_on", "doses"))


def test_the_starter_herbal(table):
    assert (table.all(Herb).count(), table.all(Herb).filter(invented=False).count()) == (12, 4)
    assert "curses" in table.gm.read("herbs")
    assert "curses" not in table.player.read("herbs")


def test_the_bench_shows_everything_before_anything_is_spent(table, ansel):
    chosen = [part(table, name).pk for name in ("Catnip leaves", "Cayenne fruit")]
    bench = table.other.read("bench", ansel, parts=chosen, doses=14)
    assert all(
        text in bench
        for text in ("8.82 oz, in 3 stillroom days", "5.32 oz of Catnip", "spoil on 13 Frost", "at most 2 herbs")
    )
    assert "must share an effect" in table.other.read("bench", ansel, parts=chosen[0])


@pytest.mark.parametrize(
    ("doses", "names", "reason"),
    [
        (1, ["Catnip leaves", "Mistletoe berries"], "share an effect"),
        (1, ["Atropa belladonna leaves", "Atropa belladonna cherries"], "goes in once"),
        (1, ["Catnip leaves", "Cayenne fruit", "Knitmoss fronds"], "at most 2"),
        (21, ["Mistletoe berries"], "lacks 1.00 oz of Mistletoe"),
    ],
)
def test_illegal_brews_are_refused_with_the_reason(table, ansel, doses, names, reason):
    assert reason in table.gm.refused("brew", ansel, **brew(table, ansel, doses, *names))


def test_stock_and_ounces_balance_exactly_and_each_dose_has_its_own_day(table, ansel):
    make(table, ansel, 14, "Catnip leaves", "Cayenne fruit")
    left = {str(one.part): one.ounces for one in table.all(Stock)}
    assert (left["Catnip leaves"], left["Cayenne fruit"]) == (Decimal("14.68"), Decimal("16.50"))
    assert shelf(table) == [(1, 4), (2, 5), (3, 5)]
    pass_days(table, 8)
    assert len(shelf(table)) == 3
    assert "4 doses spoiled" in pass_days(table, None)
    table.other.do("hand_over_doses", preparation=table.all(Preparation).first(), doses=6, to=table.mercedes)
    assert list(table.mercedes.shelf.values_list("made_on", "doses")) == [(2, 5), (3, 1)]


def test_planned_brews_cannot_count_on_the_same_stock(table, ansel):
    table.gm.do("brew", ansel, **brew(table, ansel, 15, "Mistletoe berries"))
    assert "lacks 1.00 oz" in table.gm.refused("brew", ansel, **brew(table, ansel, 6, "Mistletoe berries"))


def test_hidden_effects_take_a_thaumaturge_of_adjraysh(table, ansel):
    for label, sees in (("The Order", False), ("Adjraysh", True)):
        table.gm.do("set_track", ansel, table.skill("Thaumaturge"), notches=1, tallies=0, labels=label)
        assert ("curses" in table.other.read("herbs")) is sees
        assert make(table, ansel, 1, "Atropa belladonna leaves", effect="curses").hidden is sees
    table.other.do("hand_over_doses", preparation=table.all(Preparation).last(), doses=1, to=table.mercedes)
    assert "of unknown effect" in table.player.read("herbs")
    assert "curses" not in table.player.log() + table.player.read("doses_panel") + table.player.read("calendar")


def test_too_little_too_much_and_one_tonic_for_an_injury(table, ansel):
    tonic = make(table, ansel, 12, "Cayenne fruit")
    table.gm.do("hurt", table.mercedes, damage=4)
    due, dose = table.all(Injury).get().heals_on, {"preparation": tonic, "drinker": table.mercedes}
    assert "too little" in table.gm.do("dose", doses=1, **dose)
    assert "Say what happens" in table.gm.refused("dose", doses=3, **dose)
    assert "rebounds: {hiccups}" in table.gm.do("dose", doses=3, overdose="fails", rebound="{hiccups}", **dose)
    assert "11 against 12, failure" in table.gm.do("dose", real_dice=7, **dose)
    assert not table.all(Dose).exists()
    for onset in (1, 3):
        table.gm.do("dose", real_dice=8, onset=onset, **dose)
    assert "acts on Mercedes" in table.player.read("calendar")
    pass_days(table, 3)
    assert (table.all(Injury).get().heals_on, shelf(table)) == (due - 2, [(1, 2)])


def test_a_poison_stays_secret_until_it_acts(table, ansel):
    poison = make(table, ansel, 2, "Mistletoe berries", "Atropa belladonna leaves")

    def seen():
        return [steady(page.html) for page in crawl(table.player, table.url("table"))]

    before = seen()
    table.gm.do("dose", preparation=poison, drinker=table.mercedes, real_dice=14, onset=2)
    assert seen() == before
    assert "Mercedes swallows 2 doses" in table.other.log()
    pass_days(table, 1)
    assert "poison" not in "".join(seen()).replace("resisting poison", "").lower().partition("herbal")[0]
    pass_days(table, 1)
    assert "Mercedes takes poison and 2 injuries, and falls unconscious." in table.player.log()


@pytest.mark.parametrize(("answer", "state"), [("dies", "dead"), ("spared", "unconscious")])
def test_nobody_dies_of_poison_silently(table, ansel, answer, state):
    poison = make(table, ansel, 2, "Mistletoe berries", "Atropa belladonna leaves")
    table.gm.do("hurt", table.mercedes, damage=4)
    table.gm.do("dose", preparation=poison, drinker=table.mercedes, real_dice=9, onset=1)
    assert "Poison is about to kill Mercedes" in preview(table, 1).html
    pass_days(table, 1, answer)
    assert table.mercedes.state == state


def test_poison_comes_off_the_bottom_of_a_pyramid(table, ansel):
    poison = make(table, ansel, 4, "Atropa belladonna leaves")
    table.gm.do("spawn", table.named(CreatureKind, "Griffon"), count=1)
    table.gm.do("dose", preparation=poison, drinker=table.character("Griffon"), real_dice=9, onset=1)
    assert "Griffon" in table.other.log()
    pass_days(table, 1)
    assert [injury.spot for injury in table.character("Griffon").injury_list] == [(1, 0)]


def test_long_term_care_its_limit_its_shortfall_and_its_gain(table, ansel):
    others = [table.add(name) for name in ("Ada", "Bo")]
    make(table, ansel, 20, "Cayenne fruit")
    for patient in (table.mercedes, table.jane, *others):
        table.gm.do("hurt", patient, damage=table.body(patient.name).health)
    assert "has 3" in table.gm.refused("care", ansel, patients=[table.mercedes, table.jane, *others])
    panel = table.other.read("care_panel", ansel, patients=[table.mercedes.pk, table.jane.pk])
    assert all(text in panel for text in ("24 Frost, year 1, in place of 1 Thaw", "too few doses for 1"))
    table.gm.do("care", ansel, patients=[table.mercedes, table.jane], block=table.named(Block, "The Seven Basins"))
    pass_days(table, 7, "some")
    assert [table.character(name).injury_list[0].heals_on for name in ("Jane", "Mercedes")] == [30 - 7 - 7, 30]
    assert sum(doses for _, doses in shelf(table)) == 6


def test_180_days_at_once_equal_180_single_days_with_everything_running(table, ansel):
    poison = make(table, ansel, 2, "Mistletoe berries")
    table.gm.do(
        "plan_search", table.mercedes, search="anyone", days=3, descriptor="mental", skill=table.skill("Sailor")
    )
    pass_days(table, 3)
    table.gm.do("hire", table.mercedes, hire=list(table.all(Retainer)))
    table.gm.do("dose", preparation=poison, drinker=table.jane, real_dice=9, onset=3)
    table.gm.do("hurt", table.mercedes, damage=5)
    table.gm.do("brew", ansel, **brew(table, ansel, 30, "Catnip leaves", "Cayenne fruit"))
    table.gm.do("care", ansel, patients=[table.mercedes])
    table.gm.do("plan_search", ansel, search="skill", days=7, descriptor="mental", skill=table.skill("Sailor"))
    table.gm.do("set_track", table.jane, table.skill("Leader"), notches=1, tallies=0)
    stay(table, table.jane, "The Lucky Eel", 120, "social")
    stay(table, table.mercedes, "The Sand Ring", 60, "physical")
    with transaction.atomic():
        told = pass_days(table, 180, "waive", "owe")
        at_once = contents()
        transaction.set_rollback(True)
    assert all(text in told for text in ("poison", "long-term care", "spoiled", "applicants", "owing", "follower roll"))
    pass_single_days(table, 180, "waive", "owe")
    assert contents() == at_once


def test_care_needs_potent_doses_on_its_first_day(table, ansel):
    table.gm.do("hurt", table.mercedes, damage=4)
    table.gm.do("brew", ansel, **brew(table, ansel, 14, "Cayenne fruit"))
    assert "potent doses for 1." in table.gm.read("care_panel", ansel, patients=table.mercedes.pk)
    table.gm.do("plan_other", who=[ansel], days=14)
    assert "potent doses for 0." in table.gm.read("care_panel", ansel, patients=table.mercedes.pk)
    table.gm.do("care", ansel, patients=[table.mercedes])
    assert "too few potent doses" in table.other.read("downtime")


def test_care_reaches_only_the_near_and_only_from_one_chemist_at_a_time(table, ansel):
    second = table.add("Bo", {"Chemist": 1})
    table.gm.do("hand_over_doses", preparation=make(table, ansel, 12, "Cayenne fruit"), doses=12, to=second)
    make(table, ansel, 16, "Cayenne fruit")
    table.gm.do("hand_over_doses", preparation=ansel.shelf.first(), doses=2, to=second)
    table.gm.do("hurt", table.mercedes, damage=4)
    for chemist in (ansel, second):
        table.gm.do("care", chemist, patients=[table.mercedes])
    assert "recovery 7 days sooner" in preview(table, 7).html
    table.gm.do("travel", who=[table.mercedes], days=0, elsewhere="An island")
    table.gm.do("travel", who=[ansel, second], days=0, elsewhere="The shore")
    assert "sooner" not in pass_days(table, 7, "drop")
    assert sum(doses for _, doses in shelf(table)) == 28


def test_the_calendar_counts_a_tonic_that_is_yet_to_act(table, ansel):
    tonic = make(table, ansel, 2, "Cayenne fruit")
    table.gm.do("hurt", table.mercedes, damage=4)
    table.gm.do("dose", preparation=tonic, drinker=table.mercedes, real_dice=9, onset=1)
    assert 'heals <span class="muted">in 26 days' in table.gm.read("table")


def test_the_only_recipe_and_the_only_preparation_are_picked_already(table, ansel):
    def picked(name, route, *args, **query):
        return Page("/", table.gm.read(route, *args, **query)).form().values[name]

    bo, cayenne = table.add("Bo", {"Chemist": 3}), part(table, "Cayenne fruit")
    table.gm.do("grant_herbs", bo, part=cayenne, ounces=5)
    assert picked("parts", "bench", bo) == [str(cayenne.pk)]
    assert picked("parts", "bench", bo, previewing=1) == picked("parts", "bench", ansel) == []
    tonic = make(table, bo, 2, "Cayenne fruit")
    assert picked("preparation", "dose_panel") == [str(tonic.pk)]
    make(table, ansel, 2, "Mistletoe berries")
    assert picked("preparation", "dose_panel") == []
