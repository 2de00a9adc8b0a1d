"""A fight's rounds: turns, moves, clashes and leaving them."""

import pytest

from characters.models import Character, Item
from combat.models import Blow
from tests.support.cast import snapshot
from tests.support.crawling import crawl, text
from tests.support.fighting import Battle, foe


def test_a_quick_clash_names_its_roller_dv_and_odds(cast):
    cast.gm.do(
        "create_fight", style="clash", party=[cast.mercedes], goon="Pirate", count=2, rank="Expert", kind_count=1
    )
    card = text(cast.player.read("dashboard"))
    assert "15 Expert foe +1 harder foes win ties: more fighters 10% 1d6+2d4 +4 needs 16" in card
    assert "Expert foe" not in cast.other.read("dashboard")


def test_the_roller_places_the_hit_once(cast, mob):
    assert "not yours" in cast.other.refused("roll_clash", *mob.clash("Mercedes"))
    cast.player.do("roll_clash", *mob.clash("Mercedes"), real_dice=9)
    assert "already been rolled" in cast.gm.refused("roll_clash", *mob.clash("Mercedes"))
    blow = Blow.objects.get(victim=mob["Rat"])
    assert "still waiting" in cast.gm.refused("advance", mob, 1, 0)
    assert cast.other.post("place_hit", mob, blow.hit_id, blow=blow).status_code == 403
    assert (
        cast.player.do("place_hit", mob, blow.hit_id, blow=blow, set_damage=99)
        == "Mercedes hits Rat, who takes 3 damage and an injury."
    )
    assert "already been placed" in cast.gm.refused("place_hit", mob, blow.hit_id, blow=blow)


def test_a_lost_tie_is_one_hit_from_the_hardest_weapon(cast, mob):
    assert "12 against 12, and loses on a tie (more fighters). Ox hits Mercedes, who takes 3 damage." in mob.roll(
        "Mercedes", 8
    )


def test_a_players_modifiers_are_ignored_and_the_gms_are_logged(cast, mob):
    assert "against 12" in cast.player.do("roll_clash", *mob.clash("Mercedes"), real_dice=4, set_dv=1, major=-3)
    cast.gm.undo()
    told = mob.roll("Mercedes", 4, set_dv=30, set_damage=1)
    assert "against 30 (the GM's DV)" in told
    assert "1 damage (the GM's figure)" in told


def test_a_clash_that_shrinks_to_a_pair_is_not_rolled_again_and_an_old_round_is_refused(cast, mob):
    mob.roll("Mercedes", 4)
    cast.gm.do("hurt", cast.character("Ox"), damage=4)
    assert [clash.done for clash in mob.state.clashes()] == [True]
    stale = mob.clash("Mercedes")
    mob.advance()
    assert "now round 2" in cast.gm.refused("roll_clash", *stale)


def test_flanking_without_a_map_and_on_the_foes_hub(cast, mob):
    cast.gm.do("rule_fighter", mob, mob["Mercedes"], flanked="major")
    assert "against 15" in mob.roll("Mercedes", 4)
    sailor = cast.add("Tam", {}, "Club")
    pincer = Battle(cast, [cast.mercedes, sailor], [foe(cast, "Bull")], Bull=(0, 0), Mercedes=(2, 0), Tam=(-2, 0))
    pincer.engage("Mercedes Bull", "Tam Bull")
    assert "Mercedes clashes with Bull: 9 against 9, and wins on a tie" in pincer.roll("Bull", 5)


@pytest.mark.parametrize("places", [{}, {"Mercedes": (0, 0), "Pike": (4, 0)}])
def test_the_shorter_weapon_closes_a_hex_for_each_win(cast, places):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Pike", "Pike")], **places)
    battle.engage("Mercedes Pike")
    for _ in range(2):
        assert "nobody is hurt. Mercedes closes on Pike." in battle.roll("Mercedes", 12)
        battle.advance(3 if places else 1)
    assert "Mercedes hits Pike" in battle.roll("Mercedes", 12)


def test_a_player_moves_on_their_turn_within_their_speed_and_is_stopped_by_a_longer_reach(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Spear", "Spear")], Mercedes=(-8, 0), Spear=(0, 0))
    mercedes = battle["Mercedes"]
    assert cast.other.post("move", battle, mercedes, q=-7, r=0).status_code == 403
    cast.gm.do("wall", battle, q=-7, r=1)
    assert "Nobody can stand" in cast.player.refused("move", battle, mercedes, q=-7, r=1)
    assert "cannot get there" in cast.player.refused("move", battle, mercedes, q=-2, r=0)
    assert "Spear stops Mercedes" in cast.player.do("move", battle, mercedes, q=-3, r=0)
    assert "is engaged" in cast.player.refused("move", battle, mercedes, q=-4, r=0)
    assert "not yours to make now" in cast.player.refused("roll_clash", *battle.clash("Mercedes"))
    battle.advance()
    assert "your side's turn" in cast.player.refused("leave", battle, mercedes, how="flee")
    assert "The GM places" in cast.gm.do("move", battle, mercedes, q=9, r=9)
    assert battle.state.clashes() == []


@pytest.mark.parametrize(
    ("how", "dice", "dv", "free", "health"),
    [
        ("disengage", 12, 12, True, 4),
        ("disengage", 4, 12, False, 1),
        ("flee", 9, 15, True, 1),
        ("flee", 13, 15, True, 4),
    ],
)
def test_leaving(cast, mob, how, dice, dv, free, health):
    cast.player.do("leave", mob, mob["Mercedes"], how=how)
    assert f"against {dv}" in cast.player.do("roll_clash", *mob.clash("Mercedes"), real_dice=dice)
    assert (not mob.state.links(), cast.body("Mercedes").health) == (free, health)
    assert mob.state.clashes() == []
    assert not cast.all(Character).filter(is_npc=True, damage__gt=0).exists()


def test_whoever_gets_free_cannot_be_engaged_until_after_their_next_move(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Mercedes=(0, 0), Ox=(2, 0))
    battle.engage("Mercedes Ox")
    cast.player.do("leave", battle, battle["Mercedes"], how="disengage")
    battle.roll("Mercedes", 12)
    assert "moves 6 hexes" in cast.player.do("move", battle, battle["Mercedes"], q=-6, r=0)
    protected = []
    for _ in range(4):
        battle.advance()
        protected.append(battle.state.untouchable(battle["Mercedes"]))
    assert protected == [True, True, True, False]


def test_npc_against_npc_both_roll_and_players_see_no_aptitudes(cast):
    battle = Battle(cast, [foe(cast, "Ally")], [foe(cast, "Ox"), foe(cast, "Rat", notches=0)])
    battle.engage("Ox Ally", "Rat Ally")
    cast.gm.do("rule_fighter", battle, battle["Ally"], flanked="major")
    assert "+3" not in text(cast.player.read("fight", battle)).replace("flanked ⚖ ruling+3", "")
    assert "Ally clashes with Ox: 10 against 10, and loses on a tie" in battle.roll("Ally", 10, rival_dice=7)
    assert "aptitude" not in cast.player.read("fight", battle)


def test_the_unconscious_are_hit_without_a_roll(cast, mob):
    assert "cannot strike" in cast.player.refused("strike", mob, mob["Mercedes"], foe=mob["Ox"])
    cast.gm.do("hurt", cast.character("Ox"), damage=4)
    assert (
        cast.player.do("strike", mob, mob["Mercedes"], foe=mob["Ox"])
        == "Mercedes hits Ox, who takes 3 damage and dies."
    )


def test_resolve_all_is_one_undo(cast, mob):
    mob.engage("Rat Jane")
    before = snapshot()
    assert cast.gm.do("resolve_all", mob, 1).count("clashes with") == 2
    assert "Nothing is left" in cast.gm.refused("resolve_all", mob, 1)
    cast.gm.undo()
    assert snapshot() == before


@pytest.mark.parametrize("removal", ["Mercedes", "Ox", "party", "foes", "delete"])
def test_removing_anyone_leaves_a_valid_fight(cast, mob, removal):
    mob.roll("Mercedes", 12)
    if removal == "delete":
        cast.gm.do("delete_character", cast.mercedes)
    elif removal.islower():
        cast.gm.do("remove_side", mob, side=removal)
    else:
        cast.gm.do("remove_fighter", mob, mob[removal])
    assert crawl(cast.gm, cast.url("fight", mob))
    cast.gm.post("resolve_all", mob, 1)
    assert mob.advance() == "Round 2 begins."


def test_late_arrivals_come_in_their_round(cast, mob):
    cast.gm.do("reinforce", mob, goon="Watchman", side="foes", count=1, kind_count=1, rank="Novice", arrives=2)
    assert mob.advance() == "Round 2 begins. The GM skipped a clash of the last round. Arriving: Watchman."
    assert "Watchman" in cast.player.read("fight", mob)


def test_a_fight_does_not_end_over_a_waiting_hit(cast, mob):
    mob.roll("Mercedes", 12)
    assert "still waiting" in cast.gm.refused("end_fight", mob)


def test_the_start_of_a_turn_is_not_undone_from_under_what_happened_in_it(cast, mob):
    mob.advance()
    began = cast.last_event
    mob.roll("Mercedes", 4)
    assert "Mercedes clashes with Ox" in cast.gm.refused("undo", began.number)


def test_whoever_has_fought_in_a_round_cannot_also_leave_in_it(cast):
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Ox", set_health=30)])
    battle.engage("Ox Mercedes", "Ox Jane")
    battle.roll("Ox", 12)
    assert "had their roll" in cast.player.refused("leave", battle, battle["Mercedes"], how="disengage")


def test_two_players_each_roll_their_own_dice(cast):
    battle = Battle(cast, [cast.mercedes], [cast.jane])
    battle.engage("Mercedes Jane")
    assert "waits for Mercedes" in cast.other.do("roll_clash", *battle.clash("Jane"), real_dice=5)
    cast.other.refused("roll_clash", *battle.clash("Jane"), real_dice=14)
    assert "16 against 10, and wins" in cast.player.do("roll_clash", *battle.clash("Jane"), real_dice=12)


def test_weapons_change_on_ones_own_turn_and_the_table_sees_it(cast):
    cast.gm.do("acquire", cast.mercedes, name="Spear", quantity=1)
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Ox=(9, 0))
    spear, sword = (cast.all(Item).get(owner=cast.mercedes, weapon__name=name) for name in ("Spear", "Sword"))
    cast.player.do("change_weapon", battle, battle["Mercedes"], spear)
    assert "Mercedes readies: Spear" in cast.other.read("fight", battle)
    battle.advance()
    assert "your side's turn" in cast.player.refused("change_weapon", battle, battle["Mercedes"], sword)


@pytest.mark.parametrize(
    ("route", "thing", "told"),
    [
        ("ready", "Spear", "readies: Spear"),
        ("ready", "Mail", "readies: Mail"),
        ("put_away", "Sword", "puts away: Sword"),
    ],
)
def test_the_gear_tab_keeps_to_the_turns_of_a_fight(cast, route, thing, told):
    cast.gm.do("acquire", cast.mercedes, name=thing, quantity=1, free="on")
    item = next(item for item in cast.mercedes.items.all() if item.label == thing)
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Ox=(9, 0))
    cast.player.do(route, cast.mercedes, item)
    assert f"Mercedes {told}" in cast.other.read("fight", battle)
    cast.gm.undo()
    battle.advance()
    assert "your side's turn" in cast.player.refused(route, cast.mercedes, item)
    cast.gm.do("end_fight", battle)
    assert cast.player.do(route, cast.mercedes, item) == f"Mercedes {told}."
