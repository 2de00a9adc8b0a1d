"""The GM's word on a clash that a player rolls, and clashes in which both sides roll."""

import pytest

from campaigns.action import acting
from characters.models import Character
from combat.models import Shot
from tests.crawling import text
from tests.fighting import Battle, foe, griffon
from tests.test_retainers import hire


@pytest.fixture
def duel(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox", set_health=30)])
    battle.engage("Mercedes Ox")
    return battle


@pytest.fixture
def quarrel(table):
    battle = Battle(table, [table.mercedes], [table.jane])
    battle.engage("Mercedes Jane")
    return battle


def leave_word(table, battle, **rulings):
    return table.gm.do("roll_clash", *battle.clash("Mercedes"), keep="on", **rulings)


def test_the_gms_modifiers_wait_for_the_players_roll(table, duel):
    told = leave_word(table, duel, major=1, minor=-1, set_damage=7)
    assert told == "The GM rules on the clash of Mercedes and Ox: +1 major, -1 minor, 7 damage."
    card = text(table.player.read("table"))
    assert "against 14 (Professional foe, +1 major, -1 minor" in card
    assert "hits Ox for 7" in card
    assert 'value="7"' in table.gm.read("clash_panel", *duel.clash("Mercedes"))
    told = table.player.do("roll_clash", *duel.clash("Mercedes"), real_dice=10, major=-5, set_damage=99)
    assert "14 against 14, and wins on a tie (engaged first). Mercedes hits Ox, who takes 7 damage (the GM's" in told


def test_they_hold_for_the_gms_own_roll_and_resolve_all_unless_replaced(table, duel):
    leave_word(table, duel, set_dv=30)
    assert "against 30" in duel.roll("Mercedes", 9)
    table.gm.undo()
    assert "against 30" in table.gm.do("resolve_all", duel, 1)
    table.gm.undo()
    assert "against 13" in duel.roll("Mercedes", 9, set_dv="", minor=1)


def test_they_are_for_one_roll_in_one_round(table, duel):
    leave_word(table, duel, set_dv=30)
    duel.advance()
    assert "against 12" in text(table.player.read("table"))
    leave_word(table, duel, set_dv=0)
    duel.roll("Mercedes", 9)
    table.gm.do("leave", duel, duel["Mercedes"], how="disengage")
    assert "against 12" in duel.roll("Mercedes", 9)


def test_they_can_be_taken_back_and_are_the_gms_alone(table, duel):
    assert "Nothing was changed" in table.gm.refused("roll_clash", *duel.clash("Mercedes"), keep="on", major=0)
    assert "Tap Roll" in table.gm.refused("roll_clash", *duel.clash("Mercedes"), keep="on", major=1, real_dice=5)
    assert table.player.post("roll_clash", *duel.clash("Mercedes"), keep="on", major=-1).status_code == 403
    leave_word(table, duel, major=1)
    assert leave_word(table, duel, major=0).endswith(": no modifiers.")


@pytest.mark.parametrize("hub_first", [True, False])
def test_a_called_shot_where_both_sides_roll_costs_its_caller_3_for_each_rank(table, hub_first):
    knight, beast = foe(table, "Knight", notches=15, strength=6), griffon(table)
    battle = Battle(table, *([[knight], [beast]] if hub_first else [[beast], [knight]]))
    battle.engage("Knight Griffon")
    assert "Aim at Griffon, top injury<" in table.gm.read("fight", battle)
    top = f"{battle['Griffon'].pk}-0-0"
    assert "Call the shot" in table.gm.read("aim_panel", battle, at=top)
    to_beat = 10 + battle.field.combatant(battle["Griffon"]).ability.aptitude

    def call(lead):
        dice = [to_beat + 9 - 6 + lead, 10][:: 1 if hub_first else -1]
        return battle.roll("Knight", dice[0], rival_dice=dice[1], aim=top, set_damage=10)

    assert "Griffon hits Knight" in call(-1)
    table.gm.undo()
    told = call(1)
    assert "Knight calls a shot at Griffon." in told
    assert "Knight hits Griffon, who takes 10 damage (the GM's figure) and an injury, and falls unconscious" in told


def test_a_players_called_shot_waits_with_their_dice_for_the_other_player(table):
    beast = griffon(table)
    with acting(table.gm.member):
        table.all(Character).filter(pk=beast.pk).update(player=table.other.member, hidden=False)
    battle = Battle(table, [table.mercedes], [beast])
    battle.engage("Mercedes Griffon")
    top = f"{battle['Griffon'].pk}-0-0"
    assert "Aim at" not in table.other.read("fight", battle)
    assert "not yours to call" in table.other.refused("roll_clash", *battle.clash("Griffon"), aim=top)
    table.player.do("roll_clash", *battle.clash("Griffon"), aim=top, real_dice=14)
    assert "called shot past 3 lower injuries" in table.other.read("fight", battle)
    assert "Mercedes hits Griffon" in table.other.do("roll_clash", *battle.clash("Griffon"), real_dice=3)
    assert table.character("Griffon").dents == [[0, 0, 3]]


@pytest.mark.parametrize(("typed", "labels"), [(None, 0), (5, 1)])
def test_the_first_of_two_players_rolls_is_called_real_dice_only_if_it_was(table, quarrel, typed, labels):
    table.other.do("roll_clash", *quarrel.clash("Jane"), real_dice=typed)
    table.player.do("roll_clash", *quarrel.clash("Jane"))
    assert table.player.read("fight", quarrel).count("(real dice)") == labels


def test_whoever_has_rolled_ahead_keeps_the_weapon_that_they_rolled_with(table, quarrel):
    table.other.do("roll_clash", *quarrel.clash("Jane"), real_dice=14)
    bow = table.jane.items.get(weapon__name="Bow")
    assert "has rolled with" in table.other.refused("put_away", table.jane, bow)
    table.gm.do("set_track", table.jane, table.skill("Combatant (Dexterity)"), notches=0, tallies=0)
    assert "against 11" in table.gm.do("roll_clash", *quarrel.clash("Jane"), real_dice=5, rival_dice=6)


def test_the_hireling_of_a_character_without_a_player_still_rolls_against_a_dv(table):
    with acting(table.gm.member):
        table.all(Character).filter(name="Mercedes").update(player=None)
    battle = Battle(table, [hire(table, "Combatant (Strength)")], [foe(table, "Ox")])
    table.gm.do("engage", battle, battle["Ox"], foe=battle.fight.fighters.first())
    assert "against 12 (Professional foe" in text(table.gm.read("fight", battle))


def test_an_impossible_total_is_refused_beside_the_dice_that_it_was_typed_for(table, quarrel):
    def blamed(someone, **dice):
        return list(someone.post("roll_clash", *quarrel.clash("Jane"), **dice).json()["errors"])

    assert blamed(table.gm, real_dice=5, rival_dice=99) == ["rival_dice"]
    table.player.do("roll_clash", *quarrel.clash("Jane"), real_dice=5)
    assert blamed(table.other, real_dice=99) == ["real_dice"]


def test_a_called_shot_at_a_players_creature_waits_for_its_defence(table):
    beast = griffon(table)
    with acting(table.gm.member):
        table.all(Character).filter(pk=beast.pk).update(player=table.other.member, hidden=False)
    battle = Battle(table, [beast], [foe(table, "Archer", "Bow", notches=15)])
    table.gm.do("shoot", battle, battle["Archer"], aim=f"{battle['Griffon'].pk}-0-0")
    assert "7 against 12, and is hit" in table.other.do("defend", battle, table.all(Shot).get(), real_dice=3)
    assert table.character("Griffon").dents == [[0, 0, 3]]
