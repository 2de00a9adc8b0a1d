"""Shooting, and being shot at."""

from characters.models import Item
from combat.models import Shot
from tests.fighting import Battle, foe


def test_shooting_spends_ammunition_and_stacks_its_penalties(table):
    battle = Battle(table, [table.mercedes, table.jane], [foe(table, "Ox")], Jane=(-16, 0), Mercedes=(-2, 1), Ox=(0, 0))
    battle.engage("Mercedes Ox")
    assert "18 against 18, and hits" in table.other.do("shoot", battle, battle["Jane"], aim=battle["Ox"], real_dice=13)
    assert (table.items("Jane")["Arrows"], table.body("Ox").injuries) == (9, 1)
    assert "already shot" in table.other.refused("shoot", battle, battle["Jane"], aim=battle["Ox"])
    table.gm.do("hand_over", table.jane, table.all(Item).get(name="Arrows"), quantity=9)
    assert "out of arrows" in table.gm.refused("shoot", battle, battle["Jane"], aim=battle["Ox"])


def test_an_engaged_archer_cannot_shoot_and_only_defends(table, mob):
    mob.engage("Ox Jane")
    assert "engaged cannot shoot" in table.other.refused("shoot", mob, mob["Jane"], aim=mob["Rat"])
    assert "Jane (Bow) only defends" in table.other.read("fight", mob)


def test_a_player_who_is_shot_at_rolls_to_defend(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Archer", "Bow")])
    table.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"], past_range="on")
    assert "Archer shoots at Mercedes" in table.player.read("table")
    shot = table.all(Shot).get()
    assert table.other.post("defend", battle, shot).status_code == 403
    assert "8 against 9, and is hit" in table.player.do("defend", battle, shot, real_dice=4)
    assert table.body("Mercedes").health == 1


def test_the_gms_damage_holds_for_a_shot_that_waits_on_a_phone(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Archer", "Bow")])
    table.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"], set_damage=1)
    assert "1 damage (the GM's figure)" in table.player.do("defend", battle, table.all(Shot).get(), real_dice=4)
