"""What a card says a roll would bring is what it brings, and only those who may know are told."""

import re

import pytest

from campaigns.log.action import acting
from campaigns.models import HouseRules, Line
from combat.models import Fight, Fighter
from tests.support.crawling import steady, text
from tests.support.fighting import Battle, foe, griffon

WINS, LOSES = 13, 4


def duel(cast, rival):
    battle = Battle(cast, [cast.mercedes, cast.jane], [rival])
    battle.engage(f"Mercedes {rival.name}")
    return battle


def cards(someone, battle):
    return text(re.search(r'<section id="steps".*?</section>', someone.read("fight", battle), re.S)[0])


def set_house_rules(cast, **values):
    with acting(cast.gm.member):
        cast.all(HouseRules).update(**values)


@pytest.mark.parametrize(
    ("taken", "is_spared", "ending", "warning", "state"),
    [
        (0, False, "and an injury", None, "up"),
        (2, False, "and falls unconscious", "knock out", "unconscious"),
        (7, False, "and dies", "kill", "dead"),
        (7, True, "and falls unconscious", "knock out", "unconscious"),
    ],
)
def test_losing_brings_what_the_card_says(cast, taken, is_spared, ending, warning, state):
    set_house_rules(cast, felling_blow_stops=is_spared)
    battle = duel(cast, foe(cast, "Ox"))
    if taken:
        cast.gm.do("hurt", cast.mercedes, damage=taken)
    cast.gm.do("roll_clash", *battle.clash("Mercedes"), set_damage=6, keep="on")
    for someone in (cast.gm, cast.player):
        card = cards(someone, battle)
        assert f"If you lose Mercedes takes 6 {ending}" in card
        assert re.findall(r"A hit would (kill|knock out) Mercedes", card) == list(filter(None, [warning]))
    assert cards(cast.other, battle).endswith("If Mercedes loses Mercedes takes 6")
    battle.roll("Mercedes", LOSES)
    assert cast.mercedes.state == state


def test_only_the_gm_is_told_what_a_hit_does_to_a_foe(cast):
    battle = duel(cast, foe(cast, "Ox", max_injuries=1))
    unhurt = steady(cards(cast.player, battle))
    assert "would kill" not in cards(cast.gm, battle)
    cast.gm.do("hurt_fighter", battle, battle["Ox"], damage=1)
    assert "If you win Ox takes 3 and dies" in cards(cast.gm, battle)
    assert "A hit would kill Ox" in cards(cast.gm, battle)
    assert steady(cards(cast.player, battle)) == unhurt
    assert "If you win Ox takes 3 If you lose" in unhurt
    assert "Ox, who takes 3 damage and dies" in battle.roll("Mercedes", WINS)


def test_the_choice_of_a_victim_says_what_it_does_only_to_the_gm(cast, mob):
    mob.roll("Mercedes", WINS)
    assert "Ox takes 3 and an injury" in cards(cast.gm, mob)
    assert "injury" not in cards(cast.player, mob)


def test_where_the_margin_adds_to_damage_the_warning_is_of_the_worst(cast):
    set_house_rules(cast, add_margin=True)
    battle = duel(cast, foe(cast, "Ox"))
    card = cards(cast.gm, battle)
    assert "Ox takes 3 or more and an injury" in card
    assert "A hit by a wide margin would kill Ox" in card
    assert "takes 8 damage and dies" in battle.roll("Mercedes", WINS)


def test_a_called_shot_at_the_top_fells_a_creature_and_the_next_injury_kills(cast):
    battle = duel(cast, griffon(cast))
    cast.gm.do("set_closed", battle, battle["Mercedes"], foe=battle["Griffon"], closed="on")
    rulings = {"set_damage": 10, "set_dv": 1}
    top = f"{battle['Griffon'].pk}-0-0"
    cast.gm.do("roll_clash", *battle.clash("Mercedes"), keep="on", **rulings)
    assert "Griffon takes 10 and an injury" in cards(cast.gm, battle)
    assert "Griffon takes 10 to the head and falls unconscious" in text(cast.gm.read("aim_panel", battle, at=top))
    assert "Griffon takes 10 to the head If you lose" in text(cast.player.read("aim_panel", battle, at=top))
    assert "falls unconscious" in battle.roll("Mercedes", WINS, aim=top)
    battle.advance()
    cast.gm.do("rouse", cast.character("Griffon"))
    battle.engage("Mercedes Griffon")
    cast.gm.do("set_closed", battle, battle["Mercedes"], foe=battle["Griffon"], closed="on")
    cast.gm.do("roll_clash", *battle.clash("Mercedes"), keep="on", **rulings)
    assert "A hit would kill Griffon" in cards(cast.gm, battle)
    assert "and dies" in battle.roll("Mercedes", WINS)


def test_a_pulled_blow_does_not_tell_a_player_the_foes_health(cast):
    battle = duel(cast, foe(cast, "Ox"))
    with acting(cast.gm.member):
        cast.all(Fight).update(friendly=True)
        cast.all(Fighter).update(loses_at=1)
    assert "Ox takes 2 and an injury" in cards(cast.gm, battle)
    assert "Ox takes 3 If you lose" in cards(cast.player, battle)
    assert "takes 2 damage" in battle.roll("Mercedes", WINS)


@pytest.mark.parametrize(("how", "lost"), [("disengage", "stays engaged"), ("flee", "gets free, if still standing")])
def test_the_card_of_an_escape(cast, how, lost):
    battle = duel(cast, foe(cast, "Ox"))
    cast.player.do("leave", battle, battle["Mercedes"], how=how)
    assert f"If you win No damage; Mercedes gets free If you lose Mercedes takes 3 Mercedes {lost}" in cards(
        cast.player, battle
    )


def rolls_told_to(someone):
    return [line.roll for line in Line.objects.seen_by(someone.member).order_by("pk") if line.roll]


def test_a_rolls_dice_name_a_hidden_foe_as_each_audience_knows_it(cast):
    battle = duel(cast, foe(cast, "Varro", hidden=True, alias="Lurker"))
    battle.roll("Mercedes", 14)
    [for_gm], [for_players] = rolls_told_to(cast.gm), rolls_told_to(cast.other)
    assert (for_gm.what, for_players.what) == ("Clash with Varro", "Clash with Lurker")
    assert (for_players.total, for_players.against, for_players.headline) == (18, 12, "Won, on a critical")
    page = cast.other.read("fight", battle)
    assert "Won, on a critical" in page
    assert "Varro" not in page
    assert ">V<" not in page
    cast.gm.undo()
    assert "Won, on a critical" not in cast.other.read("fight", battle)


def test_players_are_not_shown_an_npcs_dice(cast):
    battle = Battle(cast, [foe(cast, "Guard")], [foe(cast, "Ox")])
    battle.engage("Guard Ox")
    battle.roll("Guard", None)
    [shown] = rolls_told_to(cast.gm)
    assert sum(shown.faces) + shown.bonus == shown.total
    assert rolls_told_to(cast.player) == []


def test_initiative_and_a_shot_show_their_dice(cast):
    lineup = {"party": [cast.jane], "goon": "Rat", "count": 1, "rank": "Novice", "kind_count": 1}
    cast.gm.do("create_fight", style="mind", party_die=5, foes_die=2, **lineup)
    fight = cast.all(Fight).get()
    jane, rat = fight.fighters.all()
    cast.other.do("shoot", fight, jane, aim=rat.pk, real_dice=9)
    assert [(roll.who, roll.against, roll.outcome) for roll in rolls_told_to(cast.player)] == [
        ("The party", 2, "Goes first"),
        ("Jane", 6, "Hit"),
    ]
