"""The GM's word on a clash that a player rolls, and clashes in which both sides roll."""

import re

import pytest

from campaigns.log.action import acting
from characters.models import Character
from combat.models import Shot
from tests.support.crawling import text
from tests.support.fighting import Battle, foe, griffon
from tests.support.hiring import hire


@pytest.fixture
def duel(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox", set_health=30)])
    battle.engage("Mercedes Ox")
    return battle


@pytest.fixture
def quarrel(cast):
    battle = Battle(cast, [cast.mercedes], [cast.jane])
    battle.engage("Mercedes Jane")
    return battle


def leave_word(cast, battle, **rulings):
    return cast.gm.do("roll_clash", *battle.clash("Mercedes"), keep="on", **rulings)


def test_the_gms_modifiers_wait_for_the_players_roll(cast, duel):
    told = leave_word(cast, duel, major=1, minor=-1, set_damage=7)
    assert told == "The GM rules on the clash of Mercedes and Ox: a major hindrance, a minor advantage, 7 damage."
    card = text(cast.player.read("dashboard"))
    assert "12 Professional foe +3 harder a major hindrance -1 easier a minor advantage" in card.replace("−", "-")
    assert "needs 14" in card
    assert "If you win Ox takes 7" in card
    assert 'value="7"' in cast.gm.read("clash_panel", *duel.clash("Mercedes"))
    told = cast.player.do("roll_clash", *duel.clash("Mercedes"), real_dice=10, major=-5, set_damage=99)
    assert "14 against 14, and wins on a tie (engaged first). Mercedes hits Ox, who takes 7 damage (the GM's" in told


def test_they_hold_for_the_gms_own_roll_and_resolve_all_unless_replaced(cast, duel):
    leave_word(cast, duel, set_dv=30)
    assert "against 30" in duel.roll("Mercedes", 9)
    cast.gm.undo()
    assert "against 30" in cast.gm.do("resolve_all", duel, 1)
    cast.gm.undo()
    assert "against 13" in duel.roll("Mercedes", 9, set_dv="", minor=1)


def test_they_are_for_one_roll_in_one_round(cast, duel):
    leave_word(cast, duel, set_dv=30)
    duel.advance()
    assert "needs 12" in text(cast.player.read("dashboard"))
    leave_word(cast, duel, set_dv=0)
    duel.roll("Mercedes", 9)
    cast.gm.do("leave", duel, duel["Mercedes"], how="disengage")
    assert "against 12" in duel.roll("Mercedes", 9)


def test_they_can_be_taken_back_and_are_the_gms_alone(cast, duel):
    assert "Nothing was changed" in cast.gm.refused("roll_clash", *duel.clash("Mercedes"), keep="on", major=0)
    assert "Tap Roll" in cast.gm.refused("roll_clash", *duel.clash("Mercedes"), keep="on", major=1, real_dice=5)
    assert cast.player.post("roll_clash", *duel.clash("Mercedes"), keep="on", major=-1).status_code == 403
    leave_word(cast, duel, major=1)
    assert leave_word(cast, duel, major=0).endswith(": no modifiers.")


@pytest.mark.parametrize("hub_first", [True, False])
def test_a_called_shot_where_both_sides_roll_costs_its_caller_3_for_each_rank(cast, hub_first):
    knight, beast = foe(cast, "Knight", notches=15, strength=6), griffon(cast)
    battle = Battle(cast, *([[knight], [beast]] if hub_first else [[beast], [knight]]))
    battle.engage("Knight Griffon")
    assert re.search(r"Aim at Griffon, top injury: Head · [<\d]+%", text(cast.gm.read("fight", battle)))
    top = f"{battle['Griffon'].pk}-0-0"
    assert "Call the shot" in cast.gm.read("aim_panel", battle, at=top)
    to_beat = 10 + battle.state.combatant(battle["Griffon"]).ability.aptitude

    def call(lead):
        dice = [to_beat + 9 - 6 + lead, 10][:: 1 if hub_first else -1]
        return battle.roll("Knight", dice[0], rival_dice=dice[1], aim=top, set_damage=10)

    assert "Griffon hits Knight" in call(-1)
    cast.gm.undo()
    told = call(1)
    assert "Knight calls a shot at Griffon." in told
    assert "who takes 10 damage (the GM's figure) to the head and an injury (Head), and falls unconscious" in told


def test_a_players_called_shot_waits_with_their_dice_for_the_other_player(cast):
    beast = griffon(cast)
    with acting(cast.gm.member):
        cast.all(Character).filter(pk=beast.pk).update(player=cast.other.member, hidden=False)
    battle = Battle(cast, [cast.mercedes], [beast])
    battle.engage("Mercedes Griffon")
    top = f"{battle['Griffon'].pk}-0-0"
    assert "Pick an injury, then roll" in cast.player.read("fight", battle)
    assert "Pick an injury, then roll" not in cast.other.read("fight", battle)
    assert "not yours to call" in cast.other.refused("roll_clash", *battle.clash("Griffon"), aim=top)
    cast.player.do("roll_clash", *battle.clash("Griffon"), aim=top, real_dice=14)
    assert "called shot past 3 lower injuries" in cast.other.read("fight", battle)
    assert "Mercedes hits Griffon" in cast.other.do("roll_clash", *battle.clash("Griffon"), real_dice=3)
    assert cast.character("Griffon").dents == [[0, 0, 3]]


@pytest.mark.parametrize(("typed", "labels"), [(None, 0), (5, 1)])
def test_the_first_of_two_players_rolls_is_called_real_dice_only_if_it_was(cast, quarrel, typed, labels):
    cast.other.do("roll_clash", *quarrel.clash("Jane"), real_dice=typed)
    cast.player.do("roll_clash", *quarrel.clash("Jane"))
    assert cast.player.read("fight", quarrel).count("(real dice)") == labels


def test_whoever_has_rolled_ahead_keeps_the_weapon_that_they_rolled_with(cast, quarrel):
    cast.other.do("roll_clash", *quarrel.clash("Jane"), real_dice=14)
    bow = cast.jane.items.get(weapon__name="Bow")
    assert "has rolled with" in cast.other.refused("put_away", cast.jane, bow)
    cast.gm.do("set_track", cast.jane, cast.skill("Combatant (Dexterity)"), notches=0, tallies=0)
    assert "against 11" in cast.gm.do("roll_clash", *quarrel.clash("Jane"), real_dice=5, rival_dice=6)


def test_the_hireling_of_a_character_without_a_player_still_rolls_against_a_dv(cast):
    with acting(cast.gm.member):
        cast.all(Character).filter(name="Mercedes").update(player=None)
    battle = Battle(cast, [hire(cast, "Combatant (Strength)")], [foe(cast, "Ox")])
    cast.gm.do("engage", battle, battle["Ox"], foe=battle.fight.fighters.first())
    assert "12 Professional foe" in text(cast.gm.read("fight", battle))


def test_an_impossible_total_is_refused_beside_the_dice_that_it_was_typed_for(cast, quarrel):
    def blamed(someone, **dice):
        return list(someone.post("roll_clash", *quarrel.clash("Jane"), **dice).json()["errors"])

    assert blamed(cast.gm, real_dice=5, rival_dice=99) == ["rival_dice"]
    cast.player.do("roll_clash", *quarrel.clash("Jane"), real_dice=5)
    assert blamed(cast.other, real_dice=99) == ["real_dice"]


def test_a_called_shot_at_a_players_creature_waits_for_its_defence(cast):
    beast = griffon(cast)
    with acting(cast.gm.member):
        cast.all(Character).filter(pk=beast.pk).update(player=cast.other.member, hidden=False)
    battle = Battle(cast, [beast], [foe(cast, "Archer", "Bow", notches=15)])
    cast.gm.do("shoot", battle, battle["Archer"], aim=f"{battle['Griffon'].pk}-0-0")
    assert "7 against 12, and is hit" in cast.other.do("defend", battle, cast.all(Shot).get(), real_dice=3)
    assert cast.character("Griffon").dents == [[0, 0, 3]]
