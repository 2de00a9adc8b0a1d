"""Shooting, and being shot at."""

from characters.models import Item
from combat.models import Shot
from tests.support.fighting import Battle, foe


def test_shooting_spends_ammunition_and_stacks_its_penalties(cast):
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Ox")], Jane=(-16, 0), Mercedes=(-2, 1), Ox=(0, 0))
    battle.engage("Mercedes Ox")
    assert "18 against 18, and hits" in cast.other.do("shoot", battle, battle["Jane"], aim=battle["Ox"], real_dice=13)
    assert (cast.items("Jane")["Arrows"], cast.body("Ox").injuries) == (9, 1)
    assert "already shot" in cast.other.refused("shoot", battle, battle["Jane"], aim=battle["Ox"])
    cast.gm.do("hand_over", cast.jane, cast.all(Item).get(name="Arrows"), quantity=9)
    assert "out of arrows" in cast.gm.refused("shoot", battle, battle["Jane"], aim=battle["Ox"])


def test_an_engaged_archer_cannot_shoot_and_only_defends(cast, mob):
    mob.engage("Ox Jane")
    assert "engaged cannot shoot" in cast.other.refused("shoot", mob, mob["Jane"], aim=mob["Rat"])
    assert "Jane (Bow) only defends" in cast.other.read("fight", mob)


def test_a_player_who_is_shot_at_rolls_to_defend(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Archer", "Bow")])
    cast.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"], past_range="on")
    assert "Archer shoots at Mercedes" in cast.player.read("dashboard")
    shot = cast.all(Shot).get()
    assert cast.other.post("defend", battle, shot).status_code == 403
    assert "8 against 9, and is hit" in cast.player.do("defend", battle, shot, real_dice=4)
    assert cast.body("Mercedes").health == 1


def test_the_gms_damage_holds_for_a_shot_that_waits_on_a_phone(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Archer", "Bow")])
    cast.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"], set_damage=1)
    assert "1 damage (the GM's figure)" in cast.player.do("defend", battle, cast.all(Shot).get(), real_dice=4)
