"""Conditions in plain tests, opposed tests and dosing."""

import pytest

from campaigns.log.action import acting
from characters.models import Call
from herblore.models import Preparation
from tests.support.afflicting import borne, put_on, terms_told
from tests.support.crawling import text

SWORD = "Combatant (Strength)"
SECRET = "the GM's modifier"


def footpad(cast, **values):
    """Jane has 1d6+2d4 +5, and needs 12."""
    return {"who": [cast.jane], "skill": cast.skill("Footpad"), "rank": "Professional", "how": "open", **values}


def sneak(cast, opponent, skill, **values):
    skills = {"skill": cast.skill("Footpad").pk, "opposing_skill": cast.skill(skill).pk}
    return {"who": cast.jane.pk, "opponent": opponent.pk, "how": "open", **skills, **values}


def test_every_screen_shows_the_number_that_is_then_rolled_against(cast):
    for name in ("Drunk", "Prone", "Smitten"):
        put_on(cast, "Jane", name)
    jane, skill = cast.jane.pk, cast.skill("Footpad").pk
    dock = text(cast.gm.read("dashboard", who=jane, skill=skill, rank="Professional"))
    assert "needs 16" in dock
    assert "+3 harder Prone +1 harder Drunk" in dock
    assert "Professional needs 12 to 16" in text(cast.gm.read("test_panel", who=[jane, cast.mercedes.pk], skill=skill))
    assert "needs 16" in cast.gm.read("search", q="jane footpad professional")
    assert "Professional 16" in text(cast.other.read("skill_panel", jane, skill))
    cast.gm.do("test", **footpad(cast, how="call"))
    assert "+5 needs 16" in text(cast.other.read("dashboard"))
    assert "15 against 16, failure" in cast.other.do("answer", jane, cast.all(Call).get(), real_dice=10)
    assert terms_told(cast.player)[-2:] == [("Prone", 3), ("Drunk", 1)]


def test_each_of_a_group_has_their_own_dv_unless_the_gm_sets_one(cast):
    put_on(cast, "Jane", "Drunk")
    both = footpad(cast, who=[cast.jane, cast.mercedes])
    told = cast.gm.do("test", **both)
    assert (told.count("against 13"), told.count("against 12")) == (1, 1)
    assert cast.gm.do("test", **both, set_dv=10).count("against 10") == 2


def test_players_see_secret_conditions_as_one_modifier_and_the_gm_sees_their_names(cast):
    put_on(cast, "Jane", "Cursed")
    put_on(cast, "Jane", "Drunk", secret=True)
    cast.gm.do("test", **footpad(cast, how="call"))
    pages = cast.other.read("dashboard") + cast.other.read("skill_panel", cast.jane, cast.skill("Footpad"))
    assert "+3 harder the GM&#39;s modifier" in text(pages)
    assert cast.other.do("answer", cast.jane, cast.all(Call).get(), real_dice=9).count("14 against 15") == 1
    assert terms_told(cast.other)[-2:] == [("Professional task", 12), (SECRET, 3)]
    assert terms_told(cast.gm)[-2:] == [("Cursed (secret)", 2), ("Drunk (secret)", 1)]
    assert "Cursed" not in pages + cast.other.read("log") + cast.tv.read("tv")


def test_an_unasked_roll_says_what_touches_it(cast):
    put_on(cast, "Jane", "Inspired")
    put_on(cast, "Jane", "Cursed")
    told = cast.other.do("roll", cast.jane, cast.skill("Footpad"), real_dice=7)
    assert told == "Jane rolls Footpad: 12. Inspired makes it 1 rank easier. Jane is no longer Inspired."
    assert "Cursed (secret) makes it 2 points harder" in cast.gm.log()


def test_the_next_roll_is_the_first_that_it_touches_and_undo_brings_it_back(cast):
    put_on(cast, "Jane", "Prone", lasts="roll")
    cast.gm.do("test", **footpad(cast, skill=cast.skill("Orator")))
    cast.gm.do("test", **footpad(cast, how="call"))
    assert borne(cast, "Jane") == ["Prone"]
    told = cast.other.do("answer", cast.jane, cast.all(Call).get(), real_dice=9)
    assert "against 15" in told
    assert borne(cast, "Jane") == []
    cast.gm.undo()
    assert borne(cast, "Jane") == ["Prone"]


def test_a_secret_test_makes_no_public_tag_vanish(cast):
    put_on(cast, "Jane", "Inspired")
    put_on(cast, "Jane", "Cursed", lasts="roll")
    heard = cast.other.log()
    told = cast.gm.do("test", **footpad(cast, how="secret", real_dice=7))
    assert "12 against 11" in told
    assert "Jane stays Inspired" in told
    assert (borne(cast, "Jane"), cast.other.log()) == (["Inspired"], heard)


def test_an_opponents_conditions_count_the_other_way_round_and_are_spent(cast):
    guard = cast.add("Zorvath", {"Hunter": 6}, is_npc=True)
    put_on(cast, "Jane", "Drunk")
    put_on(cast, "Zorvath", "Prone", lasts="roll")
    asked = sneak(cast, guard, "Hunter")
    assert "and needs 13" in text(cast.gm.read("opposed_panel", **asked))
    cast.gm.do("opposed_test", **asked | {"how": "call"})
    assert "-3 easier opponent: Prone" in text(cast.other.read("dashboard")).replace("−", "-")
    assert "13 against 13, success" in cast.other.do("answer", cast.jane, cast.all(Call).get(), real_dice=8)
    assert borne(cast, "Zorvath") == []


def test_where_both_roll_the_second_is_shown_what_they_really_need(cast):
    put_on(cast, "Jane", "Prone")
    cast.gm.do("opposed_test", **sneak(cast, cast.mercedes, SWORD, how="call"))
    assert "1 rank easier opponent: Prone" in text(cast.player.read("dashboard"))
    cast.other.do("answer", cast.jane, cast.all(Call).get(character=cast.jane), real_dice=9)
    assert "+4 needs 11" in text(cast.player.read("dashboard"))
    told = cast.player.do("answer", cast.mercedes, cast.all(Call).get(), real_dice=7)
    assert "11 against 11 (⚖ the opponent wins ties), and wins" in told


def test_an_unseen_opponents_conditions_are_not_named(cast, monkeypatch):
    put_on(cast, "Mercedes", "Drunk")
    monkeypatch.setattr("characters.queries.audiences.OUT_OF_SIGHT", [lambda character: character.name == "Mercedes"])
    cast.gm.do("opposed_test", **sneak(cast, cast.mercedes, SWORD, real_dice=7, rival_dice=7))
    assert terms_told(cast.other)[-1] == (SECRET, 1)


@pytest.mark.parametrize(("effect", "left_on"), [("healing", []), ("poison", ["Prone"])])
def test_dosing_counts_the_brewers_and_the_drinkers(cast, effect, left_on):
    ansel = cast.add("Ansel", {"Chemist": 3}, player=cast.other.member, cognition=4)
    with acting(cast.gm.member) as action:
        recipe = {"effect": effect, "herbs": 1, "brewer": ansel}
        tonic = Preparation.objects.create(campaign=action.campaign, owner=ansel, doses=2, made_on=0, **recipe)
    put_on(cast, "Ansel", "Drunk")
    put_on(cast, "Mercedes", "Prone", lasts="roll")
    assert "needs 10" in cast.gm.read("dose_panel", preparation=tonic.pk, drinker=cast.mercedes.pk)
    assert "10 against 10, success" in cast.gm.do("dose", preparation=tonic, drinker=cast.mercedes, real_dice=6)
    assert terms_told(cast.other)[-2:] == [("opponent: Prone", -3), ("Drunk", 1)]
    assert ("Drunk", 1) not in terms_told(cast.player)
    assert borne(cast, "Mercedes") == left_on


def test_the_sheet_shows_changed_figures_and_none_falls_below_0(cast):
    put_on(cast, "Mercedes", "Withered", secret=True, speed=-9, damage=-1, dr=2)
    sheet = text(cast.player.read("dashboard"))
    assert all(f"{figure} for now" in sheet for figure in ("Speed 0", "Damage 2", "Damage reduction 2"))
    assert "Withered" not in sheet
    assert "Withered (secret)" in cast.gm.read("sheet", cast.mercedes)
