"""Plans, service, places and herbs are never in a state that play could not reach."""

from collections import Counter

import pytest
from django.db.models import F

from campaigns.log.action import acting
from campaigns.log.invariants import breaches
from characters.actions import retainers
from characters.models import Activity, Retainer
from cities.models import Block, City, Neighborhood, Stay, Whereabouts
from herblore.models import Brew, Dose, Patient, Preparation
from tests.support.passing import stay


def test_a_reveal_is_not_undone_once_the_party_is_there(cast):
    dockside = cast.named(Neighborhood, "Dockside")
    cast.gm.do("reveal_place", "neighborhood", dockside)
    revealed = cast.last_event
    cast.gm.do("travel", who=[cast.jane], days=0, neighborhood=dockside)
    assert "Jane is now at Dockside" in cast.gm.refused("undo", revealed.number)


def test_a_block_in_a_players_plan_is_not_hidden_by_undo_or_by_hand(cast):
    beach = cast.named(Block, "Shingle Beach")
    cast.gm.do("reveal_place", "block", beach)
    revealed = cast.last_event
    stay(cast, cast.jane, "Shingle Beach", 3)
    assert "Stay at Shingle Beach" in cast.gm.refused("undo", revealed.number)
    for kind, place in (("block", beach), ("neighborhood", beach.neighborhood), ("city", beach.neighborhood.city)):
        assert "Drop the plan first" in cast.gm.refused("reveal_place", kind, place, hide="")


@pytest.mark.parametrize("later", ["plan", "retire"])
def test_a_hiring_is_not_undone_once_the_hireling_has_plans_or_has_retired(cast, later):
    with acting(cast.gm.member) as action:
        porter = retainers.bring(action, cast.mercedes, Counter([cast.skill("Sailor")]), is_follower=False)
    cast.gm.do("hire", cast.mercedes, hire=[porter.service])
    hired = cast.last_event
    if later == "plan":
        cast.gm.do("plan_other", who=[porter], days=3)
    else:
        cast.gm.do("retire", porter)
    assert ("“Rest”" if later == "plan" else "retires") in cast.gm.refused("undo", hired.number)


def test_each_invariant_sees_its_breach(demo):
    campaign, ansel = demo.campaign, demo.character("Ansel")
    assert not breaches(campaign.pk)
    with acting(demo.gm.member) as action:
        plan = {"campaign": campaign, "character": ansel, "position": 9, "days": 5, "done": 1, "approved": True}
        for kind in ("train", "train", "care", "care"):
            activity = Activity.objects.create(kind=kind, **plan)
            if kind == "care":
                Patient.objects.create(campaign=campaign, activity=activity, character=demo.jane, herbs=1)
        Activity.objects.create(kind="search", **plan)
        demo.jane.activities.update(done=F("days"))
        demo.all(Stay).delete()
        demo.all(Brew).delete()
        demo.all(Retainer).update(payday=action.today)
        demo.all(Whereabouts).update(arrives_on=action.today)
        demo.all(Preparation).update(made_on=action.today - 11)
        Dose.objects.create(campaign=campaign, drinker=ansel, acts_on=action.today, herbs=1)
        demo.all(Neighborhood).filter(name="Dockside").update(city=demo.all(City).exclude(name="Saltmarket").first())
    found = " ".join(breach.words for breach in breaches(campaign.pk).values())
    expected = [
        "two skills at once",
        "two chemists at once",
        "look for nobody",
        "had all its days",
        "at no block",
        "no herbs in it",
        "payday that has gone by",
        "neither hired nor applying",
        "still be on the road",
        "spoiled or used up",
        "past its day",
        "a street would join",
    ]
    assert [words for words in expected if words not in found] == []
