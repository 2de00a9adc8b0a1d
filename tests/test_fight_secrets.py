"""Nothing tells the players of a prepared fight, or of a fighter who is out of sight."""

import re

import pytest

from campaigns.action import acting
from characters.models import CreatureKind
from combat.models import Fight
from herblore.models import Dose
from tests.crawling import crawl, steady, text
from tests.fighting import Battle, foe
from tests.passing import pass_days


def sit_a_test(table, character):
    return table.gm.do("test", who=[character], skill=table.skill("Footpad"), rank="Novice", how="open")


def be_poisoned(table, character):
    with acting(table.gm.member):
        table.all(Dose).create(
            campaign=table.campaign, drinker=character, acts_on=1, name="Nightcap", effect="poison", herbs=1
        )
    return pass_days(table, 1)


def retire(table, character):
    return table.gm.do("retire", character)


@pytest.mark.parametrize("event", [sit_a_test, be_poisoned, retire])
@pytest.mark.parametrize(
    ("how", "is_told"), [({"hidden": "on"}, False), ({"arrives": 2}, False), ({"exposed": 1}, True)]
)
def test_what_befalls_a_known_npc_is_told_only_while_it_is_in_sight(table, event, how, is_told):
    ox = foe(table, "Ox")
    battle = Battle(table, [table.mercedes], [ox])
    table.gm.do("rule_fighter", battle, battle["Ox"], **how)
    heard = table.player.log()
    assert "Ox" in event(table, ox)
    assert ("Ox" in table.player.log().removeprefix(heard)) == is_told


def test_retiring_the_foes_does_not_give_away_a_known_npc_who_lurked(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox"), foe(table, "Rat")])
    table.gm.do("rule_fighter", battle, battle["Ox"], hidden="on")
    table.gm.do("end_fight", battle)
    heard = table.player.log()
    assert "Ox stays in play" in table.gm.do("discard_fight", battle, with_foes="on")
    assert table.player.log().removeprefix(heard) == " Rat retires."
    assert [table.character(name).status for name in ("Ox", "Rat")] == ["active", "retired"]


def reinforce(table, battle, **values):
    table.gm.do("reinforce", battle, side="foes", arrives=1, count=1, kind_count=1, rank="Novice", **values)
    return battle.fight.fighters.last()


def test_someone_unseen_leaves_no_gap_in_the_line_and_no_letter_on_a_twin(table):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox")], Mercedes=(0, 0))
    kind = table.named(CreatureKind, "Griffon")
    lurker = reinforce(table, battle, kind=kind, hidden="on")
    seen = reinforce(table, battle, kind=kind)
    assert (seen.hex, seen.character.public_name) == (lurker.hex, "Griffon")
    table.gm.do("rule_fighter", battle, lurker, hidden="false")
    assert re.search(r"Griffon [A-Z] appears\.$", table.player.log())


@pytest.mark.parametrize("how", [{"hidden": "on"}, {"arrives": 3}])
def test_the_tv_shows_nothing_of_someone_out_of_sight(table, how):
    lurker = foe(table, "Varro", hidden=True, alias="Lurker")
    battle = Battle(table, [table.mercedes], [foe(table, "Ox"), lurker], Mercedes=(0, 0))
    assert "Lurker" in table.tv.read("tv")
    table.gm.do("rule_fighter", battle, battle["Varro"], **how)
    table.gm.do("move", battle, battle["Varro"], q=0, r=3)
    table.gm.do("hurt_fighter", battle, battle["Varro"], damage=1)
    for someone in (table.tv, table.gm):
        assert "Lurker" not in someone.read("tv")


def test_a_prepared_fight_is_secret_and_its_end_gives_a_summary(table):
    table.gm.do(
        "create_fight",
        name="Trap",
        style="map",
        party=[table.mercedes],
        goon="Pirate",
        count=5,
        rank="Novice",
        kind_count=1,
        prepare="on",
    )
    fight = table.all(Fight).get()
    assert table.player.get("fight", fight).status_code == 404
    assert "Trap" not in table.player.read("fights") + table.player.log()
    table.gm.do("start_fight", fight)
    table.gm.do("hurt", table.mercedes, damage=8)
    assert "Unconscious: Mercedes." in table.gm.do("end_fight", fight)
    assert "Mercedes unconscious02" in text(table.player.read("fight", fight))
    assert "is over" in table.gm.refused("remove_side", fight, side="foes")


@pytest.mark.parametrize("how", [{"hidden": "on", "arrives": 1}, {"arrives": 2}])
def test_a_fighter_out_of_sight_changes_nothing_that_a_player_receives(table, how):
    battle = Battle(table, [table.mercedes], [foe(table, "Ox")], Mercedes=(0, 0), Ox=(9, 0))
    before = [steady(page.html) for page in crawl(table.player, table.url("table"))]
    lurker = foe(table, "Lurker", "Pike", hidden=True, alias="Shape")
    table.gm.do("reinforce", battle, npcs=[lurker], side="foes", count=1, kind_count=1, rank="Novice", **how)
    table.gm.do("move", battle, battle["Lurker"], q=2, r=0)
    assert [steady(page.html) for page in crawl(table.player, table.url("table"))] == before
    guesses = [table.player.refused("engage", battle, battle["Mercedes"], foe=pk) for pk in (battle["Lurker"], 10**9)]
    assert guesses[0] == guesses[1]
    assert table.player.do("move", battle, battle["Mercedes"], q=2, r=0) == "Mercedes moves 2 hexes."
    battle.engage("Lurker Mercedes")
    assert table.player.log().endswith("Shape appears. Shape engages Mercedes.")
    assert "Lurker" not in table.player.log() + table.player.read("fight", battle)


def test_a_players_own_hidden_fighter_is_theirs_alone_to_see(table):
    battle = Battle(table, [table.mercedes, table.jane], [foe(table, "Ox")], Jane=(0, 0), Ox=(9, 0))
    table.gm.do("rule_fighter", battle, battle["Jane"], hidden="on")
    assert table.other.do("move", battle, battle["Jane"], q=1, r=0) == "Jane moves 1 hex."
    table.gm.do("hurt_fighter", battle, battle["Jane"], damage=1)
    assert "Jane" not in table.player.read("fight", battle)
    assert "Jane takes 1 damage" in table.other.read("fight", battle)


@pytest.mark.parametrize(("route", "values"), [("hurt", {"damage": 1}), ("rouse", {})])
@pytest.mark.parametrize("how", [{"hidden": "on"}, {"arrives": 2}])
def test_the_sheet_of_a_known_npc_does_not_give_away_that_it_lurks(table, mob, how, route, values):
    ox = table.character("Ox")
    table.gm.do("hurt", ox, damage=4)
    table.gm.do("rule_fighter", mob, mob["Ox"], **how)
    heard = table.player.log()
    assert "Ox" in table.gm.do(route, ox, **values)
    assert table.player.log() == heard
    table.gm.undo()
    table.gm.do("end_fight", mob)
    told = table.gm.do(route, ox, **values)
    assert table.player.log().endswith(told)
