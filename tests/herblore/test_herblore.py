from decimal import Decimal

import pytest
from django.db import transaction

from characters.models import Activity, CreatureKind, Injury, Retainer
from cities.models import Block
from herblore.models import Dose, Herb, Part, Preparation, Stock
from tests.support.crawling import Page, crawl, steady, text
from tests.support.passing import contents, pass_days, pass_single_days, preview, stay


def part(cast, name):
    return next(row for row in cast.all(Part) if str(row) == name)


@pytest.fixture
def ansel(cast):
    """A Professional chemist of the other player's, with 20 oz of four herbs."""
    chemist = cast.add("Ansel", {"Chemist": 3}, player=cast.other.member, cognition=4, purse=100)
    for name in ("Catnip leaves", "Cayenne fruit", "Mistletoe berries", "Atropa belladonna leaves"):
        cast.gm.do("grant_herbs", chemist, part=part(cast, name), ounces="20")
    return chemist


def brew(cast, chemist, doses, *names, **values):
    return {"parts": [part(cast, name) for name in names], "doses": doses, **values}


def make(cast, chemist, doses, *names, **values):
    cast.gm.do("brew", chemist, **brew(cast, chemist, doses, *names, **values))
    pass_days(cast, cast.all(Activity).latest("pk").days)
    return cast.all(Preparation).latest("pk")


def shelf(cast):
    return list(cast.all(Preparation).values_list("made_on", "doses"))


def test_the_starter_herbal(cast):
    assert (cast.all(Herb).count(), cast.all(Herb).filter(invented=False).count()) == (12, 4)
    assert "curses" in cast.gm.read("herbs")
    assert "curses" not in cast.player.read("herbs")


def test_the_bench_shows_everything_before_anything_is_spent(cast, ansel):
    chosen = [part(cast, name).pk for name in ("Catnip leaves", "Cayenne fruit")]
    bench = cast.other.read("bench", ansel, parts=chosen, doses=14)
    assert all(
        words in bench
        for words in ("8.82 oz, in 3 stillroom days", "5.32 oz of Catnip", "spoil on 13 Frost", "at most 2 herbs")
    )
    assert "must share an effect" in cast.other.read("bench", ansel, parts=chosen[0])


@pytest.mark.parametrize(
    ("doses", "names", "reason"),
    [
        (1, ["Catnip leaves", "Mistletoe berries"], "share an effect"),
        (1, ["Atropa belladonna leaves", "Atropa belladonna cherries"], "goes in once"),
        (1, ["Catnip leaves", "Cayenne fruit", "Knitmoss fronds"], "at most 2"),
        (21, ["Mistletoe berries"], "lacks 1.00 oz of Mistletoe"),
    ],
)
def test_illegal_brews_are_refused_with_the_reason(cast, ansel, doses, names, reason):
    assert reason in cast.gm.refused("brew", ansel, **brew(cast, ansel, doses, *names))


def test_stock_and_ounces_balance_exactly_and_each_dose_has_its_own_day(cast, ansel):
    make(cast, ansel, 14, "Catnip leaves", "Cayenne fruit")
    left = {str(stock.part): stock.ounces for stock in cast.all(Stock)}
    assert (left["Catnip leaves"], left["Cayenne fruit"]) == (Decimal("14.68"), Decimal("16.50"))
    assert shelf(cast) == [(1, 4), (2, 5), (3, 5)]
    pass_days(cast, 8)
    assert len(shelf(cast)) == 3
    assert "4 doses spoiled" in pass_days(cast, None)
    cast.other.do("hand_over_doses", preparation=cast.all(Preparation).first(), doses=6, to=cast.mercedes)
    assert list(cast.mercedes.shelf.values_list("made_on", "doses")) == [(2, 5), (3, 1)]


def test_planned_brews_cannot_count_on_the_same_stock(cast, ansel):
    cast.gm.do("brew", ansel, **brew(cast, ansel, 15, "Mistletoe berries"))
    assert "lacks 1.00 oz" in cast.gm.refused("brew", ansel, **brew(cast, ansel, 6, "Mistletoe berries"))


def test_hidden_effects_take_a_thaumaturge_of_adjraysh(cast, ansel):
    for label, sees in (("The Order", False), ("Adjraysh", True)):
        cast.gm.do("set_track", ansel, cast.skill("Thaumaturge"), notches=1, tallies=0, labels=label)
        assert ("curses" in cast.other.read("herbs")) is sees
        assert make(cast, ansel, 1, "Atropa belladonna leaves", effect="curses").hidden is sees
    cast.other.do("hand_over_doses", preparation=cast.all(Preparation).last(), doses=1, to=cast.mercedes)
    assert "of unknown effect" in cast.player.read("herbs")
    assert "curses" not in cast.player.log() + cast.player.read("doses_panel") + cast.player.read("calendar")


def test_too_little_too_much_and_one_tonic_for_an_injury(cast, ansel):
    tonic = make(cast, ansel, 12, "Cayenne fruit")
    cast.gm.do("hurt", cast.mercedes, damage=4)
    due, dose = cast.all(Injury).get().heals_on, {"preparation": tonic, "drinker": cast.mercedes}
    assert "too little" in cast.gm.do("dose", doses=1, **dose)
    assert "Say what happens" in cast.gm.refused("dose", doses=3, **dose)
    assert "rebounds: {hiccups}" in cast.gm.do("dose", doses=3, overdose="fails", rebound="{hiccups}", **dose)
    assert "11 against 12, failure" in cast.gm.do("dose", real_dice=7, **dose)
    assert not cast.all(Dose).exists()
    for onset in (1, 3):
        cast.gm.do("dose", real_dice=8, onset=onset, **dose)
    assert "acts on Mercedes" in cast.player.read("calendar")
    pass_days(cast, 3)
    assert (cast.all(Injury).get().heals_on, shelf(cast)) == (due - 2, [(1, 2)])


def test_a_poison_stays_secret_until_it_acts(cast, ansel):
    poison = make(cast, ansel, 2, "Mistletoe berries", "Atropa belladonna leaves")

    def seen():
        return [steady(page.html) for page in crawl(cast.player, cast.url("dashboard"))]

    before = seen()
    cast.gm.do("dose", preparation=poison, drinker=cast.mercedes, real_dice=14, onset=2)
    assert seen() == before
    assert "Mercedes swallows 2 doses" in cast.other.log()
    pass_days(cast, 1)
    assert "poison" not in "".join(seen()).replace("resisting poison", "").lower().partition("herbal")[0]
    pass_days(cast, 1)
    assert "Mercedes takes poison and 2 injuries, and falls unconscious." in cast.player.log()


@pytest.mark.parametrize(("answer", "state"), [("dies", "dead"), ("spared", "unconscious")])
def test_nobody_dies_of_poison_silently(cast, ansel, answer, state):
    poison = make(cast, ansel, 2, "Mistletoe berries", "Atropa belladonna leaves")
    cast.gm.do("hurt", cast.mercedes, damage=4)
    cast.gm.do("dose", preparation=poison, drinker=cast.mercedes, real_dice=9, onset=1)
    assert "Poison is about to kill Mercedes" in preview(cast, 1).html
    pass_days(cast, 1, answer)
    assert cast.mercedes.state == state


def test_poison_comes_off_the_bottom_of_a_pyramid(cast, ansel):
    poison = make(cast, ansel, 4, "Atropa belladonna leaves")
    cast.gm.do("spawn", cast.named(CreatureKind, "Griffon"), count=1)
    cast.gm.do("dose", preparation=poison, drinker=cast.character("Griffon"), real_dice=9, onset=1)
    assert "Griffon" in cast.other.log()
    pass_days(cast, 1)
    assert [injury.spot for injury in cast.character("Griffon").injury_list] == [(1, 0)]


def test_long_term_care_its_limit_its_shortfall_and_its_gain(cast, ansel):
    others = [cast.add(name) for name in ("Ada", "Bo")]
    make(cast, ansel, 20, "Cayenne fruit")
    for patient in (cast.mercedes, cast.jane, *others):
        cast.gm.do("hurt", patient, damage=cast.body(patient.name).health)
    assert "has 3" in cast.gm.refused("care", ansel, patients=[cast.mercedes, cast.jane, *others])
    panel = text(cast.other.read("care_panel", ansel, patients=[cast.mercedes.pk, cast.jane.pk]))
    assert all(words in panel for words in ("24 Frost, year 1, in place of 1 Thaw", "too few doses for 1"))
    cast.gm.do("care", ansel, patients=[cast.mercedes, cast.jane], block=cast.named(Block, "The Seven Basins"))
    pass_days(cast, 7, "some")
    assert [cast.character(name).injury_list[0].heals_on for name in ("Jane", "Mercedes")] == [30 - 7 - 7, 30]
    assert sum(doses for _, doses in shelf(cast)) == 6


def test_180_days_at_once_equal_180_single_days_with_everything_running(cast, ansel):
    poison = make(cast, ansel, 2, "Mistletoe berries")
    cast.gm.do("plan_search", cast.mercedes, search="anyone", days=3, descriptor="mental", skill=cast.skill("Sailor"))
    pass_days(cast, 3)
    cast.gm.do("hire", cast.mercedes, hire=list(cast.all(Retainer)))
    cast.gm.do("dose", preparation=poison, drinker=cast.jane, real_dice=9, onset=3)
    cast.gm.do("hurt", cast.mercedes, damage=5)
    cast.gm.do("brew", ansel, **brew(cast, ansel, 30, "Catnip leaves", "Cayenne fruit"))
    cast.gm.do("care", ansel, patients=[cast.mercedes])
    cast.gm.do("plan_search", ansel, search="skill", days=7, descriptor="mental", skill=cast.skill("Sailor"))
    cast.gm.do("set_track", cast.jane, cast.skill("Leader"), notches=1, tallies=0)
    stay(cast, cast.jane, "The Lucky Eel", 120, "social")
    stay(cast, cast.mercedes, "The Sand Ring", 60, "physical")
    with transaction.atomic():
        told = pass_days(cast, 180, "waive", "owe")
        at_once = contents()
        transaction.set_rollback(True)
    assert all(
        words in told for words in ("poison", "long-term care", "spoiled", "applicants", "owing", "follower roll")
    )
    pass_single_days(cast, 180, "waive", "owe")
    assert contents() == at_once


def test_care_needs_potent_doses_on_its_first_day(cast, ansel):
    cast.gm.do("hurt", cast.mercedes, damage=4)
    cast.gm.do("brew", ansel, **brew(cast, ansel, 14, "Cayenne fruit"))
    assert "potent doses for 1." in cast.gm.read("care_panel", ansel, patients=cast.mercedes.pk)
    cast.gm.do("plan_other", who=[ansel], days=14)
    assert "potent doses for 0." in cast.gm.read("care_panel", ansel, patients=cast.mercedes.pk)
    cast.gm.do("care", ansel, patients=[cast.mercedes])
    assert "too few potent doses" in cast.other.read("downtime")


def test_care_reaches_only_the_near_and_only_from_one_chemist_at_a_time(cast, ansel):
    second = cast.add("Bo", {"Chemist": 1})
    cast.gm.do("hand_over_doses", preparation=make(cast, ansel, 12, "Cayenne fruit"), doses=12, to=second)
    make(cast, ansel, 16, "Cayenne fruit")
    cast.gm.do("hand_over_doses", preparation=ansel.shelf.first(), doses=2, to=second)
    cast.gm.do("hurt", cast.mercedes, damage=4)
    for chemist in (ansel, second):
        cast.gm.do("care", chemist, patients=[cast.mercedes])
    assert "recovery 7 days sooner" in preview(cast, 7).html
    cast.gm.do("travel", who=[cast.mercedes], days=0, elsewhere="An island")
    cast.gm.do("travel", who=[ansel, second], days=0, elsewhere="The shore")
    assert "sooner" not in pass_days(cast, 7, "drop")
    assert sum(doses for _, doses in shelf(cast)) == 28


def test_the_calendar_counts_a_tonic_that_is_yet_to_act(cast, ansel):
    tonic = make(cast, ansel, 2, "Cayenne fruit")
    cast.gm.do("hurt", cast.mercedes, damage=4)
    cast.gm.do("dose", preparation=tonic, drinker=cast.mercedes, real_dice=9, onset=1)
    assert "heals in 26 days" in text(cast.gm.read("downtime"))


def test_the_only_recipe_and_the_only_preparation_are_picked_already(cast, ansel):
    def picked(name, route, *args, **query):
        return Page("/", cast.gm.read(route, *args, **query)).form().values[name]

    bo, cayenne = cast.add("Bo", {"Chemist": 3}), part(cast, "Cayenne fruit")
    cast.gm.do("grant_herbs", bo, part=cayenne, ounces=5)
    assert picked("parts", "bench", bo) == [str(cayenne.pk)]
    assert picked("parts", "bench", bo, previewing=1) == picked("parts", "bench", ansel) == []
    tonic = make(cast, bo, 2, "Cayenne fruit")
    assert picked("preparation", "dose_panel") == [str(tonic.pk)]
    make(cast, ansel, 2, "Mistletoe berries")
    assert picked("preparation", "dose_panel") == []


def test_the_brewers_test_is_shown_as_a_roll_that_names_nobody(cast, ansel):
    tonic = make(cast, ansel, 2, "Cayenne fruit")
    cast.gm.do("dose", preparation=tonic, drinker=cast.mercedes, real_dice=10)
    rolls = {line.roll for line in cast.last_event.lines.all() if line.roll}
    assert [(roll.who, roll.crest, roll.total, roll.won) for roll in rolls] == [("The brewer", None, 14, True)]
