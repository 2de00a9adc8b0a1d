"""What the workshop says that the rules lead to, in the campaign's own world."""

from statistics import mean

import pytest
from django.db.models import Sum

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from characters.models import Character, Item, Skill, Trade, TradeGear, Weapon
from cities.models import BlockKind
from screens.queries.workshop.examples import examples_of
from screens.queries.workshop.outlook import Outlook
from tests.support.ladders import PRINTED_WORDS, put_in_force
from tests.support.passing import pass_days, stay
from tests.support.workshop import presets, settings, words_of


def says(cast, part):
    return words_of(cast.gm.read("house_rules"), f"outlook-{part}")


def test_the_published_figures(cast):
    assert "1 roll in 6,912 is how often a critical comes at the rank of Sage" in says(cast, "rolls")
    assert "Professional 1 in 48 192 rolls" in says(cast, "rolls")
    season = "About 19 notches come to a new Soldier from 180 days at the arena, against training's one"
    assert season in says(cast, "season")
    assert "2 sword hits kill a new character with no Athlete" in says(cast, "blows")


def test_the_season_is_what_passing_the_days_gives(cast):
    skills = dict.fromkeys(["Athlete", "Sailor", "Beast-Speaker"], 1)
    skills |= {skill.name: 1 for skill in cast.all(Skill).filter(role=Skill.Role.COMBATANT)}
    soldiers = [cast.add(f"Soldier {number}", skills, purse=200) for number in range(12)]
    for soldier in soldiers:
        stay(cast, soldier, "The Sand Ring", 180, "physical")
    pass_days(cast, 180)
    gained = [soldier.tracks.aggregate(all=Sum("notches"))["all"] - len(skills) for soldier in soldiers]
    viewer = Viewer(cast.campaign, cast.gm.member)
    _, said = Outlook(examples_of(viewer), viewer.house).gains[0]
    assert mean(gained) == pytest.approx(said, abs=1.5)


def test_it_follows_the_campaigns_rules(cast):
    presets(cast, "sturdier").confirm()
    settings(cast, training_days=90).confirm()
    put_in_force(cast)
    assert "3 sword hits kill a new character with no Athlete, who falls after 2" in says(cast, "blows")
    assert "About 11 notches come to a new Soldier from 90 days" in says(cast, "season")
    assert "1 roll in 256 is how often a critical comes at the rank of Legend" in says(cast, "rolls")
    assert not PRINTED_WORDS.search(cast.gm.read("workshop_settings") + says(cast, "rolls") + says(cast, "blows"))


def test_it_copes_with_a_renamed_world_and_an_emptied_one(cast):
    with acting(cast.gm.member):
        cast.all(Trade).filter(name="Soldier").update(name="Legionary")
        cast.all(Weapon).filter(name="Sword").update(name="Gladius")
        cast.all(BlockKind).filter(name="Arena").update(name="Circus")
    assert "About 19 notches come to a new Legionary from 180 days at the circus" in says(cast, "season")
    assert "hits kill a new character" in says(cast, "blows")
    with acting(cast.gm.member):
        for model in (Item, Character, TradeGear, Trade, Weapon):
            cast.all(model).delete()
    assert "This needs a trade" in says(cast, "season")
    assert "6 fist hits kill" in says(cast, "blows")
    assert "Fist hits to kill, with no Athlete 6 becomes 9" in settings(cast, base_health=3).shows("outlook")
