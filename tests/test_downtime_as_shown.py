"""What the planner, the preview and a city's page show is what happens."""

import math
from html import unescape
from itertools import combinations

import pytest

from characters.models import Debt, Party, Skill
from cities.atlas import ring_of
from cities.models import Block, Neighborhood
from herblore.models import Part
from tests.crawling import text, visit
from tests.passing import pass_days, preview, stay
from tests.test_forecast import ansel, assert_comes_on, promised  # noqa: F401
from tests.test_retainers import hire


def test_a_confirmation_passes_its_own_week_and_no_other(table):
    link = next(link for link in visit(table.gm, table.url("date_panel")).links if "days=7" in link)
    shown = visit(table.gm, link).form("pass_days").values
    table.gm.do("pass_days", **shown)
    refreshed = visit(table.gm, link)
    assert "The week has passed already" in refreshed.html
    assert 'name="version"' not in refreshed.html
    for sent in (shown, shown | {"version": table.version}, shown | {"start": None}):
        assert "The week has passed already, and it is 8 Frost" in table.gm.refused("pass_days", **sent)


def test_a_preview_from_before_an_undo_passes_nothing(table):
    pass_days(table, 3)
    shown = preview(table, 7).form().values
    table.gm.undo()
    assert "has gone back" in table.gm.refused("pass_days", **shown)


def test_a_repeated_rewind_says_that_it_is_done(table):
    pass_days(table, 3)
    number, version = table.last_event.number, table.version
    table.gm.do("rewind", number, version=version)
    assert "has been taken back already" in table.gm.refused("rewind", number, version=version)


@pytest.mark.parametrize(
    ("who", "journey", "conflict"),
    [
        ("Ansel", {"days": 0, "elsewhere": "The open sea"}, "the patient Mercedes will not be there"),
        ("Mercedes", {"days": 5, "elsewhere": "The shore"}, "The patient Mercedes will be on the road"),
    ],
)
def test_care_for_a_patient_out_of_reach_promises_nothing(table, ansel, who, journey, conflict):  # noqa: F811
    table.gm.do("travel", who=[table.mercedes, ansel], days=0, elsewhere="The shore")
    table.gm.do("travel", who=[table.character(who)], **journey)
    panel = text(table.gm.read("care_panel", ansel, patients=table.mercedes.pk))
    assert conflict in panel
    assert "as without care" in panel
    table.gm.do("care", ansel, patients=[table.mercedes])
    assert conflict in table.gm.read("downtime")
    assert promised(table, "injury") == [28]
    assert "goes without care" in pass_days(table, 3, "drop")
    assert_comes_on(table, 28, lambda: not table.mercedes.injury_list)


def test_care_at_a_ward_in_another_city_promises_nothing(table, ansel):  # noqa: F811
    table.gm.do("travel", who=[table.mercedes, ansel], days=0, elsewhere="The shore")
    ward = table.named(Block, "The Seven Basins").pk
    assert "as without care" in table.gm.read("care_panel", ansel, patients=table.mercedes.pk, block=ward)
    table.gm.do("care", ansel, patients=[table.mercedes], block=ward)
    assert promised(table, "injury") == [28]


def test_the_preview_dates_what_spoils_and_each_payday(table, ansel):  # noqa: F811
    porter = hire(table, "Sailor")
    table.gm.do("money", table.mercedes, amount="96", way="pay")
    shown = unescape(text(preview(table, 60, "owe").html))
    assert "13 Frost, year 1: Ansel's Cayenne (healing) spoils (× 12)." in shown
    assert f"{porter} is paid 3b" in shown
    assert f"{porter} goes unpaid, and is owed 3b." in shown


def test_a_chemists_proposal_says_what_it_waives(table, ansel):  # noqa: F811
    cayenne = table.all(Part).get(herb__name="Cayenne")
    assert "with no stillroom" in table.other.do("brew", ansel, parts=[cayenne], doses=2)
    table.other.do("care", ansel, patients=[table.mercedes])
    for page in (table.gm.read("table"), table.gm.read("downtime"), preview(table, 1).html):
        assert "with no stillroom" in page
        assert "with no place fit for care" in page
    stillroom = table.all(Block).filter(stillroom=True).first()
    table.gm.do("brew", ansel, parts=[cayenne], doses=2, block=stillroom)
    assert ansel.activities.last().waiver == ""


@pytest.mark.parametrize("route", ["table", "downtime"])
def test_a_proposal_made_since_the_gm_looked_is_not_approved_unseen(table, route):
    table.player.do("plan_other", who=[table.mercedes], days=2)
    shown = visit(table.gm, table.url(route)).form("approve_plans").values
    table.player.do("plan_other", who=[table.mercedes], days=90, label="Rob the mint")
    assert "have just changed" in table.gm.refused("approve_plans", table.mercedes, **shown)
    shown = visit(table.gm, table.url(route)).form("approve_plans").values
    assert "Rob the mint" in table.gm.do("approve_plans", table.mercedes, **shown)


def test_a_character_who_sells_herbs_is_paid(table, ansel):  # noqa: F811
    cayenne = table.all(Part).get(herb__name="Cayenne")
    table.gm.do("grant_herbs", ansel, part=cayenne, ounces=-1, amount="4b")
    assert (table.character("Ansel").purse, ansel.herb_stock.get().ounces) == (104, 19)


@pytest.fixture
def unpaid(table):
    porter = hire(table, "Sailor")
    table.gm.do("money", table.mercedes, amount="100", way="pay")
    pass_days(table, 30, "owe")
    return porter


@pytest.mark.parametrize("how", ["jane", "party", "forgive"])
def test_a_debt_outlasts_dismissal_until_the_gm_settles_it(table, unpaid, how):
    table.gm.do("money", amount="10", way="receive")
    table.player.do("dismiss_retainer", unpaid.service)
    debt = table.all(Debt).get()
    assert all("owes 3b in wages" in someone.read("table") for someone in (table.gm, table.player))
    assert unpaid.name in table.player.read("retainers")
    assert table.player.post("forgive_debt", debt).status_code == 403
    assert "3b short" in table.gm.refused("pay_debt", debt)
    if how == "forgive":
        table.gm.do("forgive_debt", debt)
    else:
        table.gm.do("pay_debt", debt, purse=table.jane if how == "jane" else "party")
    purses = {"jane": (47, 10), "party": (50, 7), "forgive": (50, 10)}
    assert (table.jane.purse, table.all(Party).get().purse) == purses[how]
    assert "in wages</strong>" not in table.gm.read("table")
    assert unpaid.name not in table.other.read("retainers") + table.other.log()
    table.gm.undo()
    assert table.all(Debt).get().bronze == 3


def test_a_debt_outlasts_deleting_the_hireling_too(table, unpaid):
    assert "is still owed 3b" in table.gm.do("delete_character", unpaid)
    assert list(table.all(Debt).values_list("creditor", "bronze")) == [(unpaid.name, 3)]


def test_arrears_in_service_are_paid_from_any_purse_or_forgiven(table, unpaid):
    table.gm.do("pay_arrears", table.mercedes, purse=table.jane)
    assert table.jane.purse == 47
    table.gm.undo()
    assert "forgives the 3b" in table.gm.do("forgive_arrears", table.mercedes)
    assert "owes nothing" in table.gm.refused("pay_arrears", table.mercedes)


def test_a_way_that_starts_in_hostile_ground_is_not_called_safe(table):
    dockside = table.named(Neighborhood, "Dockside")
    table.gm.do("anger", dockside)
    goal = dockside.connections.exclude(faction=dockside.faction).first()
    shown = text(table.gm.read("city", dockside.city, **{"from": dockside.pk, "to": goal.pk}))
    assert "It starts in Dockside, which is hostile ground" in shown
    assert "A safe way" not in shown


@pytest.mark.parametrize("count", range(2, 13))
def test_a_street_shows_between_any_two_neighborhoods(count):
    width, height = 136, 46
    for (x1, y1), (x2, y2) in combinations(ring_of(count), 2):
        boxes_apart = max(abs(x2 - x1) / width, abs(y2 - y1) / height)
        assert math.dist((x1, y1), (x2, y2)) * (1 - 1 / boxes_apart) >= 24


def test_real_dice_pick_the_skill_of_each_day_of_entertainment(table):
    stay(table, table.jane, "The Gilded Mask", 3, "social")
    form = preview(table, 3).form()
    [box] = form.inputs
    social = [skill for skill in table.all(Skill) if skill.social]
    face = social.index(table.skill("Orator")) + 1
    for typed in ("x", "0", f"{len(social) + 1}", "1 " * 2000):
        assert f"from 1 to {len(social)}" in table.gm.refused("pass_days", **form.values | {box: typed})
    assert "4 dice, for 3 days" in table.gm.refused("pass_days", **form.values | {box: "1 1 1 1"})
    typed = {box: f"{face}, {face} {face}"}
    assert "A tally in Orator, Orator, Orator." in table.gm.read("preview", days=3, **typed)
    assert "3 days by real dice" in table.gm.do("pass_days", **form.values | typed)
    assert table.progress("Jane", "Orator") == (0, 3)
