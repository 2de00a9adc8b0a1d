"""Nothing tells the players of a prepared fight, or of a fighter who is out of sight."""

import re

import pytest

from campaigns.log.action import acting
from characters.models import CreatureKind
from combat.models import Fight
from herblore.models import Dose
from tests.support.crawling import crawl, steady, text
from tests.support.fighting import Battle, foe
from tests.support.passing import pass_days


def sit_a_test(cast, character):
    return cast.gm.do("test", who=[character], skill=cast.skill("Footpad"), rank="Novice", how="open")


def be_poisoned(cast, character):
    with acting(cast.gm.member):
        cast.all(Dose).create(
            campaign=cast.campaign, drinker=character, acts_on=1, name="Nightcap", effect="poison", herbs=1
        )
    return pass_days(cast, 1)


def retire(cast, character):
    return cast.gm.do("retire", character)


@pytest.mark.parametrize("event", [sit_a_test, be_poisoned, retire])
@pytest.mark.parametrize(
    ("how", "is_told"), [({"hidden": "on"}, False), ({"arrives": 2}, False), ({"exposed": 1}, True)]
)
def test_what_befalls_a_known_npc_is_told_only_while_it_is_in_sight(cast, event, how, is_told):
    ox = foe(cast, "Ox")
    battle = Battle(cast, [cast.mercedes], [ox])
    cast.gm.do("rule_fighter", battle, battle["Ox"], **how)
    heard = cast.player.log()
    assert "Ox" in event(cast, ox)
    assert ("Ox" in cast.player.log().removeprefix(heard)) == is_told


def test_retiring_the_foes_does_not_give_away_a_known_npc_who_lurked(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox"), foe(cast, "Rat")])
    cast.gm.do("rule_fighter", battle, battle["Ox"], hidden="on")
    cast.gm.do("end_fight", battle)
    heard = cast.player.log()
    assert "Ox stays in play" in cast.gm.do("discard_fight", battle, with_foes="on")
    assert cast.player.log().removeprefix(heard) == " Rat retires."
    assert [cast.character(name).status for name in ("Ox", "Rat")] == ["active", "retired"]


def reinforce(cast, battle, **values):
    cast.gm.do("reinforce", battle, side="foes", arrives=1, count=1, kind_count=1, rank="Novice", **values)
    return battle.fight.fighters.last()


def test_someone_unseen_leaves_no_gap_in_the_line_and_no_letter_on_a_twin(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Mercedes=(0, 0))
    kind = cast.named(CreatureKind, "Griffon")
    lurker = reinforce(cast, battle, kind=kind, hidden="on")
    seen = reinforce(cast, battle, kind=kind)
    assert (seen.hex, seen.character.public_name) == (lurker.hex, "Griffon")
    cast.gm.do("rule_fighter", battle, lurker, hidden="false")
    assert re.search(r"Griffon [A-Z] appears\.$", cast.player.log())


@pytest.mark.parametrize("how", [{"hidden": "on"}, {"arrives": 3}])
def test_the_tv_shows_nothing_of_someone_out_of_sight(cast, how):
    lurker = foe(cast, "Varro", hidden=True, alias="Lurker")
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox"), lurker], Mercedes=(0, 0))
    assert "Lurker" in cast.tv.read("tv")
    cast.gm.do("rule_fighter", battle, battle["Varro"], **how)
    cast.gm.do("move", battle, battle["Varro"], q=0, r=3)
    cast.gm.do("hurt_fighter", battle, battle["Varro"], damage=1)
    for someone in (cast.tv, cast.gm):
        assert "Lurker" not in someone.read("tv")


def test_a_prepared_fight_is_secret_and_its_end_gives_a_summary(cast):
    cast.gm.do(
        "create_fight",
        name="Trap",
        style="map",
        party=[cast.mercedes],
        goon="Pirate",
        count=5,
        rank="Novice",
        kind_count=1,
        prepare="on",
    )
    fight = cast.all(Fight).get()
    assert cast.player.get("fight", fight).status_code == 404
    assert "Trap" not in cast.player.read("fights") + cast.player.log()
    cast.gm.do("start_fight", fight)
    cast.gm.do("hurt", cast.mercedes, damage=8)
    assert "Unconscious: Mercedes." in cast.gm.do("end_fight", fight)
    assert "Mercedes unconscious 0 2" in text(cast.player.read("fight", fight))
    assert "is over" in cast.gm.refused("remove_side", fight, side="foes")


@pytest.mark.parametrize("how", [{"hidden": "on", "arrives": 1}, {"arrives": 2}])
def test_a_fighter_out_of_sight_changes_nothing_that_a_player_receives(cast, how):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Mercedes=(0, 0), Ox=(9, 0))
    before = [steady(page.html) for page in crawl(cast.player, cast.url("dashboard"))]
    lurker = foe(cast, "Lurker", "Pike", hidden=True, alias="Shape")
    cast.gm.do("reinforce", battle, npcs=[lurker], side="foes", count=1, kind_count=1, rank="Novice", **how)
    cast.gm.do("move", battle, battle["Lurker"], q=2, r=0)
    assert [steady(page.html) for page in crawl(cast.player, cast.url("dashboard"))] == before
    guesses = [cast.player.refused("engage", battle, battle["Mercedes"], foe=pk) for pk in (battle["Lurker"], 10**9)]
    assert guesses[0] == guesses[1]
    assert cast.player.do("move", battle, battle["Mercedes"], q=2, r=0) == "Mercedes moves 2 hexes."
    battle.engage("Lurker Mercedes")
    assert cast.player.log().endswith("Shape appears. Shape engages Mercedes.")
    assert "Lurker" not in cast.player.log() + cast.player.read("fight", battle)


def test_a_players_own_hidden_fighter_is_theirs_alone_to_see(cast):
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Ox")], Jane=(0, 0), Ox=(9, 0))
    cast.gm.do("rule_fighter", battle, battle["Jane"], hidden="on")
    assert cast.other.do("move", battle, battle["Jane"], q=1, r=0) == "Jane moves 1 hex."
    cast.gm.do("hurt_fighter", battle, battle["Jane"], damage=1)
    assert "Jane" not in cast.player.read("fight", battle)
    assert "Jane takes 1 damage" in cast.other.read("fight", battle)


@pytest.mark.parametrize(("route", "values"), [("hurt", {"damage": 1}), ("rouse", {})])
@pytest.mark.parametrize("how", [{"hidden": "on"}, {"arrives": 2}])
def test_the_sheet_of_a_known_npc_does_not_give_away_that_it_lurks(cast, mob, how, route, values):
    ox = cast.character("Ox")
    cast.gm.do("hurt", ox, damage=4)
    cast.gm.do("rule_fighter", mob, mob["Ox"], **how)
    heard = cast.player.log()
    assert "Ox" in cast.gm.do(route, ox, **values)
    assert cast.player.log() == heard
    cast.gm.undo()
    cast.gm.do("end_fight", mob)
    told = cast.gm.do(route, ox, **values)
    assert cast.player.log().endswith(told)


def test_the_list_of_fights_shows_its_faces_only_to_the_gm(cast):
    Battle(cast, [cast.mercedes], [foe(cast, "Varro", hidden=True, alias="Lurker")])
    Battle(cast, [cast.jane], [foe(cast, "Ox")])
    assert ">V<" in cast.gm.read("fights")
    assert ">V<" not in cast.player.read("fights")
