"""What the planner, the preview and a city's page show is what happens."""

import math
from html import unescape
from itertools import combinations

import pytest

from characters.models import Debt, Party, Skill
from cities.models import Block, Neighborhood
from cities.queries.graph_layout import ring_of
from herblore.models import Part
from tests.support.crawling import text, visit
from tests.support.forecasts import (
    assert_comes_on,
    promised,
)
from tests.support.hiring import hire
from tests.support.passing import pass_days, preview, stay


def test_a_confirmation_passes_its_own_week_and_no_other(cast):
    link = next(link for link in visit(cast.gm, cast.url("date_panel")).links if "days=7" in link)
    shown = visit(cast.gm, link).form("pass_days").values
    cast.gm.do("pass_days", **shown)
    refreshed = visit(cast.gm, link)
    assert "The week has passed already" in refreshed.html
    assert 'name="version"' not in refreshed.html
    for sent in (shown, shown | {"version": cast.version}, shown | {"start": None}):
        assert "The week has passed already, and it is 8 Frost" in cast.gm.refused("pass_days", **sent)


def test_a_preview_from_before_an_undo_passes_nothing(cast):
    pass_days(cast, 3)
    shown = preview(cast, 7).form().values
    cast.gm.undo()
    assert "has gone back" in cast.gm.refused("pass_days", **shown)


def test_a_repeated_rewind_says_that_it_is_done(cast):
    pass_days(cast, 3)
    number, version = cast.last_event.number, cast.version
    cast.gm.do("rewind", number, version=version)
    assert "has been taken back already" in cast.gm.refused("rewind", number, version=version)


@pytest.mark.parametrize(
    ("who", "journey", "conflict"),
    [
        ("Ansel", {"days": 0, "elsewhere": "The open sea"}, "the patient Mercedes will not be there"),
        ("Mercedes", {"days": 5, "elsewhere": "The shore"}, "The patient Mercedes will be on the road"),
    ],
)
def test_care_for_a_patient_out_of_reach_promises_nothing(cast, ansel, who, journey, conflict):
    cast.gm.do("travel", who=[cast.mercedes, ansel], days=0, elsewhere="The shore")
    cast.gm.do("travel", who=[cast.character(who)], **journey)
    panel = text(cast.gm.read("care_panel", ansel, patients=cast.mercedes.pk))
    assert conflict in panel
    assert "as without care" in panel
    cast.gm.do("care", ansel, patients=[cast.mercedes])
    assert conflict in cast.gm.read("downtime")
    assert promised(cast, "injury") == [28]
    assert "goes without care" in pass_days(cast, 3, "drop")
    assert_comes_on(cast, 28, lambda: not cast.mercedes.injury_list)


def test_care_at_a_ward_in_another_city_promises_nothing(cast, ansel):
    cast.gm.do("travel", who=[cast.mercedes, ansel], days=0, elsewhere="The shore")
    ward = cast.named(Block, "The Seven Basins").pk
    assert "as without care" in cast.gm.read("care_panel", ansel, patients=cast.mercedes.pk, block=ward)
    cast.gm.do("care", ansel, patients=[cast.mercedes], block=ward)
    assert promised(cast, "injury") == [28]


def test_the_preview_dates_what_spoils_and_each_payday(cast, ansel):
    porter = hire(cast, "Sailor")
    cast.gm.do("money", cast.mercedes, amount="96", way="pay")
    shown = unescape(text(preview(cast, 60, "owe").html))
    assert "13 Frost, year 1 Ansel's Cayenne (healing) spoils (12 doses)." in shown
    assert f"{porter} is paid 3b" in shown
    assert f"{porter} goes unpaid, and is owed 3b." in shown


def test_a_chemists_proposal_says_what_it_waives(cast, ansel):
    cayenne = cast.all(Part).get(herb__name="Cayenne")
    assert "with no stillroom" in cast.other.do("brew", ansel, parts=[cayenne], doses=2)
    cast.other.do("care", ansel, patients=[cast.mercedes])
    for page in (cast.gm.read("dashboard"), cast.gm.read("downtime"), preview(cast, 1).html):
        assert "with no stillroom" in page
        assert "with no place fit for care" in page
    stillroom = cast.all(Block).filter(stillroom=True).first()
    cast.gm.do("brew", ansel, parts=[cayenne], doses=2, block=stillroom)
    assert ansel.activities.last().waiver == ""


@pytest.mark.parametrize("route", ["dashboard", "downtime"])
def test_a_proposal_made_since_the_gm_looked_is_not_approved_unseen(cast, route):
    cast.player.do("plan_other", who=[cast.mercedes], days=2)
    shown = visit(cast.gm, cast.url(route)).form("approve_plans").values
    cast.player.do("plan_other", who=[cast.mercedes], days=90, label="Rob the mint")
    assert "have just changed" in cast.gm.refused("approve_plans", cast.mercedes, **shown)
    shown = visit(cast.gm, cast.url(route)).form("approve_plans").values
    assert "Rob the mint" in cast.gm.do("approve_plans", cast.mercedes, **shown)


def test_a_character_who_sells_herbs_is_paid(cast, ansel):
    cayenne = cast.all(Part).get(herb__name="Cayenne")
    cast.gm.do("grant_herbs", ansel, part=cayenne, ounces=-1, amount="4b")
    assert (cast.character("Ansel").purse, ansel.herb_stock.get().ounces) == (104, 19)


@pytest.fixture
def unpaid(cast):
    porter = hire(cast, "Sailor")
    cast.gm.do("money", cast.mercedes, amount="100", way="pay")
    pass_days(cast, 30, "owe")
    return porter


@pytest.mark.parametrize("how", ["jane", "party", "forgive"])
def test_a_debt_outlasts_dismissal_until_the_gm_settles_it(cast, unpaid, how):
    cast.gm.do("money", amount="10", way="receive")
    cast.player.do("dismiss_retainer", unpaid.service)
    debt = cast.all(Debt).get()
    assert all("owes 3b in wages" in someone.read("dashboard") for someone in (cast.gm, cast.player))
    assert unpaid.name in cast.player.read("retainers")
    assert cast.player.post("forgive_debt", debt).status_code == 403
    assert "3b short" in cast.gm.refused("pay_debt", debt)
    if how == "forgive":
        cast.gm.do("forgive_debt", debt)
    else:
        cast.gm.do("pay_debt", debt, purse=cast.jane if how == "jane" else "party")
    purses = {"jane": (47, 10), "party": (50, 7), "forgive": (50, 10)}
    assert (cast.jane.purse, cast.all(Party).get().purse) == purses[how]
    assert "in wages</strong>" not in cast.gm.read("dashboard")
    assert unpaid.name not in cast.other.read("retainers") + cast.other.log()
    cast.gm.undo()
    assert cast.all(Debt).get().bronze == 3


def test_a_debt_outlasts_deleting_the_hireling_too(cast, unpaid):
    assert "is still owed 3b" in cast.gm.do("delete_character", unpaid)
    assert list(cast.all(Debt).values_list("creditor", "bronze")) == [(unpaid.name, 3)]


def test_arrears_in_service_are_paid_from_any_purse_or_forgiven(cast, unpaid):
    cast.gm.do("pay_arrears", cast.mercedes, purse=cast.jane)
    assert cast.jane.purse == 47
    cast.gm.undo()
    assert "forgives the 3b" in cast.gm.do("forgive_arrears", cast.mercedes)
    assert "owes nothing" in cast.gm.refused("pay_arrears", cast.mercedes)


def test_a_way_that_starts_in_hostile_ground_is_not_called_safe(cast):
    dockside = cast.named(Neighborhood, "Dockside")
    cast.gm.do("anger", dockside)
    goal = dockside.connections.exclude(faction=dockside.faction).first()
    shown = text(cast.gm.read("city", dockside.city, **{"from": dockside.pk, "to": goal.pk}))
    assert "It starts in Dockside, which is hostile ground" in shown
    assert "A safe way" not in shown


@pytest.mark.parametrize("count", range(2, 13))
def test_a_street_shows_between_any_two_neighborhoods(count):
    width, height = 136, 46
    for (x1, y1), (x2, y2) in combinations(ring_of(count), 2):
        boxes_apart = max(abs(x2 - x1) / width, abs(y2 - y1) / height)
        assert math.dist((x1, y1), (x2, y2)) * (1 - 1 / boxes_apart) >= 24


def test_real_dice_pick_the_skill_of_each_day_of_entertainment(cast):
    stay(cast, cast.jane, "The Gilded Mask", 3, "social")
    form = preview(cast, 3).form()
    [box] = form.inputs
    social = [skill for skill in cast.all(Skill) if skill.social]
    face = social.index(cast.skill("Orator")) + 1
    for typed in ("x", "0", f"{len(social) + 1}", "1 " * 2000):
        assert f"from 1 to {len(social)}" in cast.gm.refused("pass_days", **form.values | {box: typed})
    assert "4 dice, for 3 days" in cast.gm.refused("pass_days", **form.values | {box: "1 1 1 1"})
    typed = {box: f"{face}, {face} {face}"}
    assert "A tally in Orator, Orator, Orator." in cast.gm.read("preview", days=3, **typed)
    assert "3 days by real dice" in cast.gm.do("pass_days", **form.values | typed)
    assert cast.progress("Jane", "Orator") == (0, 3)
