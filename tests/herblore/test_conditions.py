"""Love potions and overdoses, which leave their drinker with a condition."""

import pytest
from django.db import transaction

from campaigns.log.action import acting
from characters.models import Condition
from herblore.models import Dose, Effect, Herb, Part, Preparation
from tests.support.crawling import crawl, steady, visit
from tests.support.passing import contents, pass_days, pass_single_days


@pytest.fixture
def potion(cast):
    """Nine doses of Blushcup, brewed by the other player's chemist, and who is to swallow them."""
    ansel = cast.add("Ansel", {"Chemist": 3}, player=cast.other.member, cognition=4)
    nectar = cast.all(Part).get(name="nectar")
    cast.gm.do("grant_herbs", ansel, part=nectar, ounces="1")
    cast.gm.do("brew", ansel, parts=[nectar], doses=9)
    pass_days(cast, 1)
    return {"preparation": cast.all(Preparation).get(), "drinker": cast.mercedes, "real_dice": 9, "onset": 2}


def conditions_of(cast):
    return [applied.condition.name for applied in cast.mercedes.condition_list]


def love(cast):
    return cast.named(Herb, "Blushcup").effects.get()


def test_a_love_potion_is_secret_until_it_acts_and_then_only_its_condition_is_told(cast, potion):
    def seen():
        return [steady(page.html) for page in crawl(cast.player, cast.url("dashboard"))]

    before = seen()
    cast.gm.do("dose", **potion)
    assert seen() == before
    pass_days(cast, 1)
    assert conditions_of(cast) == []
    pass_days(cast, 1)
    assert "Mercedes is Smitten for 3 days." in cast.player.log()
    assert "Blushcup" not in cast.player.log()
    assert "Blushcup (love) acts on Mercedes." in cast.gm.log()
    cast.gm.undo()
    assert (conditions_of(cast), cast.all(Dose).count()) == ([], 1)


@pytest.mark.parametrize(("days", "left_with"), [(4, ["Smitten"]), (5, ["Smitten"]), (6, []), (180, [])])
def test_a_season_with_love_potions_equals_its_single_days(cast, potion, days, left_with):
    cast.gm.do("dose", **potion | {"onset": 1})
    cast.gm.do("dose", **potion | {"onset": 3})  # It renews the first.
    with transaction.atomic():
        pass_single_days(cast, days)
        singly = contents()
        transaction.set_rollback(True)
    pass_days(cast, days)
    assert contents() == singly
    assert conditions_of(cast) == left_with


@pytest.mark.parametrize(("answer", "doses_at_work"), [("rebounds", 0), ("both", 1)])
def test_an_overdose_offers_its_condition(cast, potion, answer, doses_at_work):
    asked = {"preparation": potion["preparation"].pk, "drinker": cast.mercedes.pk, "doses": 3}
    assert f'value="{answer}"' in cast.gm.read("dose_panel", **asked)
    assert "Mercedes is Sickened for 3 days." in cast.gm.do("dose", doses=3, overdose=answer, **potion)
    assert (conditions_of(cast), cast.all(Dose).count()) == (["Sickened"], doses_at_work)
    assert "too much" not in cast.player.log()

    with acting(cast.gm.member):
        cast.named(Condition, "Sickened").applied.all().delete()
        cast.all(Effect).update(overdose=None)
    assert f'value="{answer}"' not in cast.gm.read("dose_panel", **asked)
    assert "names no condition" in cast.gm.refused("dose", doses=3, overdose=answer, **potion)
    assert cast.all(Preparation).get().doses == 6


def test_a_secret_condition_is_kept_from_the_drinker_the_brewer_and_the_herbs_page(cast, potion):
    herb, cursed = cast.named(Herb, "Blushcup"), cast.named(Condition, "Cursed")
    assert "Smitten" in cast.player.read("about", "herb", herb)
    form = visit(cast.gm, cast.url("about", "herb", herb)).form("save_thing_detail")
    changed = form.values | {"condition": cursed.pk, "overdose": cursed.pk}
    assert "condition Smitten → Cursed" in cast.gm.do("save_thing_detail", "effect", love(cast), **changed)
    cast.gm.do("dose", doses=3, overdose="both", **potion)
    pass_days(cast, 2)
    assert conditions_of(cast) == ["Cursed"]
    for player in (cast.player, cast.other):
        assert "Cursed" not in player.log() + player.read("about", "herb", herb)


@pytest.mark.parametrize(("change", "left_with"), [("unlinked", []), ("renamed", ["Smitten"])])
def test_a_potion_follows_its_own_herb_as_it_is_today(cast, potion, change, left_with):
    cast.gm.do("dose", **potion)
    with acting(cast.gm.member):
        if change == "unlinked":
            cast.all(Effect).filter(pk=love(cast).pk).update(condition=None)
        else:
            cast.all(Herb).filter(name="Blushcup").update(name="Maiden's cup")
    pass_days(cast, 2)
    assert conditions_of(cast) == left_with


def test_an_older_campaigns_herbs_are_linked_when_it_takes_the_starters_conditions(cast):
    with acting(cast.gm.member):
        cast.all(Effect).update(condition=None, overdose=None)
        cast.named(Condition, "Smitten").delete()
        cast.all(Effect).filter(herb__name="Dovefoot").update(condition=cast.named(Condition, "Drunk"))
    assert "effects of herbs" in cast.gm.do("add_starter_rules")
    assert (love(cast).condition.name, love(cast).overdose.name) == ("Smitten", "Sickened")
    assert cast.all(Effect).get(herb__name="Dovefoot", name="love").condition.name == "Drunk"
