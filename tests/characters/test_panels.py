"""What the panels say in the states that a usual campaign is not in. An undefined name there would be an error."""

from html import unescape

from campaigns.log.action import acting
from characters.actions import health
from characters.models import Activity, Retainer
from rulebook.house import House
from tests.support.crawling import text
from tests.support.hiring import hire


def words(someone, route, *args, **query):
    return unescape(text(someone.read(route, *args, **query)))


def injure(cast, count):
    with acting(cast.gm.member) as action:
        health.injure(action, cast.mercedes, count)


def test_the_panels_of_the_unconscious_and_the_dead(cast):
    injure(cast, 2)
    assert "Rouse The next injury still kills." in words(cast.gm, "health_panel", cast.mercedes)
    skill_panel = words(cast.player, "skill_panel", cast.mercedes, cast.skill("Athlete"))
    assert "Mercedes is unconscious, and cannot roll." in skill_panel
    injure(cast, 1)
    assert "The dead do not heal by themselves." in words(cast.gm, "health_panel", cast.mercedes)


def test_a_split_shows_the_shares_and_what_is_left_over(cast):
    assert "3b each." in words(cast.gm, "split_panel", amount=6)
    assert "3b each, and 1b over for the party's purse." in words(cast.gm, "split_panel", amount=7)


def test_a_test_shows_the_dice_of_one_character_and_the_odds_of_each_of_several(cast):
    athlete = cast.skill("Athlete")
    alone = words(cast.gm, "test_panel", who=cast.mercedes.pk, skill=athlete.pk)
    assert f"Tap a difficulty to roll {cast.mercedes.ability(athlete, House())} Novice" in alone
    assert "Tap a difficulty to ask Novice" in words(cast.gm, "test_panel", skill=athlete.pk)
    assert "Mercedes 100%" in words(cast.gm, "test_panel", skill=athlete.pk)


def test_training_shows_banked_tallies_only_for_one_character(cast):
    cast.gm.do("tally", cast.mercedes, skill=cast.skill("Sailor"))
    assert "Sailor 1s 1 tally already earned" in words(cast.gm, "train_panel", who=cast.mercedes.pk)
    assert "earned" not in words(cast.gm, "train_panel", who=[cast.mercedes.pk, cast.jane.pk])


def test_a_paused_proposal_can_be_approved_or_resumed(cast):
    cast.player.do("train", who=[cast.mercedes], skill=cast.skill("Sailor"))
    proposal = cast.all(Activity).get()
    cast.gm.do("pause_activity", proposal, pause="")
    assert "Save and approve Resume" in words(cast.gm, "activity_panel", proposal)
    assert cast.gm.do("pause_activity", proposal, resume="").endswith("is resumed.")


def test_only_the_gm_is_offered_to_pay_arrears(cast):
    hire(cast, "Sailor")
    with acting(cast.gm.member):
        cast.all(Retainer).update(owed=3)
    assert "Pay the 3b owed" in words(cast.gm, "retainers")
    assert "owed 3b" in words(cast.player, "retainers")
    assert "Pay the" not in words(cast.player, "retainers")
