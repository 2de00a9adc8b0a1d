"""Saving a fight's map, and using it again."""

from campaigns.log.action import acting
from campaigns.log.invariants import breaches
from characters.models import CreatureKind
from cities.models import Block
from combat.models import Fight, GroundKind, SavedMap
from combat.queries import terrain
from rulebook.ground import covered
from rulebook.hexes import Hex
from tests.support.fighting import Battle, foe
from tests.support.packs import build_port
from tests.support.pictures import sees, upload
from tests.support.saved_maps import FOES_START, PARTY_START, drawn, fight_on, prepared, save_cave


def places(fight, side):
    return [fighter.hex for fighter in fight.fighters.filter(side=side)]


def test_a_new_fight_gets_the_whole_map_and_starts_where_the_sides_stood(cast):
    saved, first = save_cave(cast)
    assert not sees(cast.player, saved.backdrop_id)
    griffon = cast.named(CreatureKind, "Griffon")
    fight = fight_on(cast, saved, party=[cast.jane.pk, cast.mercedes.pk], count=3, kind=griffon, prepare="")
    assert drawn(fight) == drawn(first)
    assert places(fight, "party")[0] == PARTY_START
    assert places(fight, "party")[1].distance(PARTY_START) == 1
    assert all(there.distance(FOES_START) <= 2 for there in places(fight, "foes"))
    bodies = [there for fighter in fight.fighters.all() for there in covered(fighter.hex, fighter.character.size)]
    assert len(set(bodies)) == 5 + 7
    page = cast.player.get("fight", fight).text
    assert "Pool" in page
    assert "Trapdoor" not in page
    assert "Cave" not in page + cast.player.get("log").text
    assert sees(cast.player, saved.backdrop_id)


def test_foes_who_are_added_later_start_there_too(cast):
    fight = fight_on(cast, save_cave(cast)[0], goon="")
    cast.gm.do("reinforce", fight, goon="Bat", count=1, rank="Novice", kind_count=1, side="foes", arrives=1)
    assert places(fight, "foes") == [FOES_START]


def test_the_fight_and_the_saved_map_change_apart(cast):
    saved, first = save_cave(cast)
    as_saved = drawn(first)
    cast.gm.do("remove_backdrop", first)
    cast.gm.do("wall", first, q=9, r=9)
    second = fight_on(cast, saved)
    assert drawn(second) == as_saved
    cast.gm.do("replace_saved_map", first, saved_map=saved)
    assert drawn(fight_on(cast, saved)) == drawn(first) != as_saved
    cast.gm.do("delete_saved_map", saved)
    assert not cast.all(SavedMap).exists()
    assert drawn(second) == as_saved


def test_on_a_running_fight_only_the_blocked_need_move_and_it_is_one_undo(cast):
    saved, first = save_cave(cast)
    battle = Battle(cast, [cast.jane], [foe(cast, "Pirate")], Jane=(-3, 0), Pirate=(-2, 0))
    battle.engage("Jane Pirate")
    blank = drawn(battle)
    cast.gm.do("use_saved_map", battle, saved_map=saved, stay="on")
    assert drawn(battle) == drawn(first)
    assert battle["Pirate"].hex == Hex(-2, 0)
    assert battle["Jane"].hex.distance(Hex(-3, 0)) == 1
    assert battle["Jane"].hex not in terrain.blocked(battle.fight)
    assert not breaches(cast.campaign.pk)
    cast.gm.undo()
    assert (drawn(battle), battle["Jane"].hex, battle.fight.engagements.count()) == (blank, Hex(-3, 0), 1)


def test_fighters_can_take_each_others_hexes(cast):
    saved, _ = save_cave(cast)
    battle = Battle(cast, [cast.jane], [foe(cast, "Pirate")], Jane=FOES_START, Pirate=PARTY_START)
    cast.gm.do("use_saved_map", battle, saved_map=saved)
    assert (battle["Jane"].hex, battle["Pirate"].hex) == (PARTY_START, FOES_START)
    cast.gm.undo()
    assert (battle["Jane"].hex, battle["Pirate"].hex) == (FOES_START, PARTY_START)


def test_the_maps_of_the_partys_block_come_first_and_outlive_it(cast):
    build_port(cast)
    market = cast.named(Block, "Market")
    saved, first = save_cave(cast, market)
    cast.gm.do("save_map", first, name="Attic")

    def comes_first():
        page = cast.gm.get("new_fight").text
        return min(("Attic", "Cave (Market)"), key=page.index)

    assert comes_first() == "Attic"
    cast.gm.do("enter_block", market)
    assert comes_first() == "Cave (Market)"
    for someone, is_listed in ((cast.gm, True), (cast.player, False)):
        assert ("Cave" in someone.get("city", market.neighborhood.city, block=market.pk).text) == is_listed
    with acting(cast.gm.member):
        market.delete()
        cast.named(GroundKind, "Water").delete()
    assert "No block" in cast.gm.get("saved_maps").text
    assert {name for name, _ in drawn(fight_on(cast, saved))[0]} == {"Rock", "Wall"}


def test_renaming_and_what_is_refused(cast):
    saved, first = save_cave(cast)
    assert "already" in cast.gm.refused("save_map", first, name="cave")
    assert "blank" in cast.gm.refused("save_map", prepared(cast), name="Nothing")
    form = {"style": "mind", "goon": "Pirate", "count": 1, "rank": "Novice", "kind_count": 1}
    assert "needs a fight on the hex map" in cast.gm.refused("create_fight", saved_map=saved, **form)
    assert "is now “Grotto”" in cast.gm.do("edit_saved_map", saved, name="Grotto")
    assert cast.player.get("saved_maps").status_code == 403
    assert cast.all(Fight).count() == 2


def test_a_picture_that_a_saved_map_holds_cannot_be_undone_away(cast):
    fight = prepared(cast)
    cast.gm.do("upload_backdrop", fight, picture=upload())
    uploaded = cast.last_event
    cast.gm.do("save_map", fight, name="Cave")
    assert "is saved" in cast.gm.refused("undo", uploaded.number)
