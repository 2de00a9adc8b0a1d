"""Kinds of ground, painting them, and labels."""

import pickle
import re

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from campaigns.log.action import acting
from campaigns.log.queries import RECENT_LINES
from characters.models import Condition
from combat.actions import rounds
from combat.models import GroundKind, MapLabel
from combat.queries import geometry, terrain
from rulebook import hexes
from rulebook.ground import covered
from rulebook.hexes import Hex
from tests.support.crawling import text
from tests.support.fighting import Battle, foe


@pytest.fixture
def battle(cast):
    return Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Mercedes=(0, 0), Ox=(12, 0))


@pytest.fixture
def prepared(cast):
    ox = foe(cast, "Ox")
    with acting(cast.gm.member) as action:
        return rounds.prepare(action, "The lair", [cast.mercedes], [ox], has_map=True)


def written(places):
    return " ".join(f"{q},{r}" for q, r in places)


def paint(cast, fight, kind, *places):
    return cast.gm.do("paint", fight, brush=cast.named(GroundKind, kind), hexes=written(places))


def test_a_stroke_is_one_undo_and_covers_what_was_there(cast, battle):
    cast.gm.do("wall", battle, q=2, r=0)
    assert paint(cast, battle, "Water", (1, 0), (2, 0), (3, 0)) == "Painted 3 hexes of Water."
    assert [battle.state.ground.at(Hex(q, 0)).steps for q in range(5)] == [1, 3, 3, 3, 1]
    cast.gm.undo()
    assert terrain.painted(battle.fight) == {(2, 0): None}
    paint(cast, battle, "Rock", (3, 0), (4, 0))
    assert cast.gm.do("paint", battle, brush="erase", hexes="1,0 2,0 3,0") == "Erased 2 hexes."
    assert cast.gm.do("wall", battle, q=4, r=0) == "A hex is cleared."
    assert terrain.painted(battle.fight) == {}


def test_a_move_pays_for_the_ground_and_a_player_can_read_its_cost(cast, battle):
    paint(cast, battle, "Water", *(covered(Hex(0, 0), 4)))
    assert "<b>Water</b>: 3 steps." in cast.player.read("fight", battle)
    assert "cannot get there" in cast.player.refused("move", battle, battle["Mercedes"], q=3, r=0)
    cast.player.do("move", battle, battle["Mercedes"], q=2, r=0)
    assert battle["Mercedes"].moved == 6


def test_a_bad_stroke_is_refused_whole(cast, battle):
    too_many = written(covered(Hex(0, 0), 18))
    for brush, stroke, reason in [
        ("wall", too_many, "at most 1,000 hexes"),
        ("wall", "1,1 31,0", "off the map"),
        ("wall", "1,1 north", "two numbers"),
        ("wall", " ", "Drag across"),
        ("0", "1,1", "no longer there"),
        ("erase", "1,1", "Nothing is painted"),
        ("wall", "0,0", "Move Mercedes first"),
    ]:
        assert reason in cast.gm.refused("paint", battle, brush=brush, hexes=stroke)


def test_blocked_ground_goes_around_the_seen_and_the_unseen_step_aside(cast):
    giant, spy = foe(cast, "Giant", size=1), foe(cast, "Spy")
    battle = Battle(cast, [cast.mercedes], [giant, spy], Mercedes=(0, 4), Giant=(8, 0), Spy=(11, 0))
    cast.gm.do("rule_fighter", battle, battle["Spy"], hidden="true")
    told = paint(cast, battle, "Wall", *((q, 0) for q in range(6, 13)))
    assert told == "Painted 4 hexes of Wall, around Giant. Spy stepped aside."
    assert battle.state.ground.blocked == {(6, 0), (10, 0), (11, 0), (12, 0)}
    assert battle["Spy"].hex.distance(Hex(11, 0)) == 1
    assert battle["Spy"].r != 0


@pytest.mark.parametrize("size", [0, 2])
def test_nobody_is_left_on_blocked_ground_by_an_undo_or_an_edit(cast, size):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox", size=size)], Mercedes=(-6, 0), Ox=(12, 0))
    paint(cast, battle, "Rock", (1, 0))
    cast.gm.do("paint", battle, brush="erase", hexes="1,0")
    erasing = cast.last_event
    cast.gm.do("move", battle, battle["Ox"], q=1 + size, r=-size)
    assert "would stand on a blocked hex" in cast.gm.refused("undo", erasing.number)
    water = cast.named(GroundKind, "Water")
    water.blocked = True
    paint(cast, battle, "Water", (0, 0))
    water.full_clean()
    paint(cast, battle, "Water", (1, 0))
    with pytest.raises(ValidationError, match="Ox stands on it"):
        water.full_clean()


def test_prep_is_offered_for_undo_but_stays_out_of_the_logs(cast, prepared):
    cast.gm.do("hurt", cast.jane, damage=1)
    wound = cast.last_event.lines.filter(to_gm=True).first().text
    cast.gm.do("move", prepared, prepared.fighters.first(), q=0, r=0)
    for q in range(RECENT_LINES):
        paint(cast, prepared, "Rock", (q, 8))
    cast.gm.undo()
    table = cast.gm.read("dashboard")
    assert wound in table
    assert not re.search("Painted|GM places", table)
    assert "Painted 1 hex of Rock." in cast.gm.get("dashboard").text
    cast.gm.do("start_fight", prepared)
    assert not re.search("Painted|GM places", cast.gm.read("fight", prepared))
    assert "Painted" not in cast.player.log()


def test_a_secret_label_reaches_players_only_once_it_is_revealed(cast, battle):
    def public():
        return cast.player.read("fight", battle) + cast.tv.read("tv") + cast.player.log()

    cast.gm.do("write_label", battle, q=2, r=2, text="Owlbear pit", secret="on")
    cast.gm.do("write_label", battle, q=2, r=2, text="<Loose> stones", secret="on")
    rewording = cast.last_event
    assert "&lt;Loose&gt; stones · secret" in cast.gm.read("fight", battle)
    assert "Loose" not in public()
    cast.gm.do("reveal_label", battle, cast.all(MapLabel).get())
    assert public().count("&lt;Loose&gt; stones") == 2
    assert "in the way" in cast.gm.refused("undo", rewording.number)
    cast.gm.do("remove_label", battle, cast.all(MapLabel).get())
    assert "Loose" not in public()


def test_the_grounds_condition_is_tagged_and_a_secret_one_is_not_named(cast, battle):
    paint(cast, battle, "Cover", (0, 0))
    assert re.search(r'class="tag condition good"[^>]*>\s*In cover', cast.player.read("fight", battle))
    with acting(cast.gm.member):
        cast.all(Condition).filter(name="In cover").update(name="Haunted", secret=True)
    assert "Haunted" in cast.gm.read("fight", battle, fighter=battle["Mercedes"].pk)
    assert "Haunted" not in cast.player.read("fight", battle) + cast.player.read("rules") + cast.tv.read("tv")


def test_a_campaign_without_kinds_paints_walls_and_adds_the_starters_in_one_tap(cast, battle):
    with acting(cast.gm.member):
        cast.all(GroundKind).delete()
        cast.all(Condition).filter(name="In cover").delete()
    assert "Add the starter ground" in cast.gm.read("fight", battle)
    cast.gm.do("paint", battle, brush="wall", hexes="1,1 2,1")
    assert battle.state.ground.blocked == {(1, 1), (2, 1)}
    assert "1 condition and 10 kinds of ground" in cast.gm.do("add_starter_rules")
    assert cast.named(GroundKind, "Cover").condition.name == "In cover"
    assert "Add the starter ground" not in cast.gm.read("fight", battle)


def test_a_wholly_painted_map_is_small():
    runs = terrain.runs_of(hexes.outwards(Hex(0, 0)))
    assert len(pickle.dumps(runs)) < 2000
    assert len(geometry.border(set(terrain.hexes_in(runs)))) < 3000


@given(st.sets(st.builds(Hex, st.integers(-3, 3), st.integers(-3, 3))))
def test_a_border_encloses_just_its_hexes(painted):
    twice_the_area = 0
    for loop in geometry.border(painted).split("z")[:-1]:
        x, y, *steps = map(int, re.findall(r"-?\d+", loop))
        corners = [(x, y)]
        for across, down in zip(steps[::2], steps[1::2], strict=True):
            corners.append((corners[-1][0] + across, corners[-1][1] + down))
        for (x, y), (next_x, next_y) in zip(corners, [*corners[1:], corners[0]], strict=True):
            twice_the_area += x * next_y - next_x * y
    assert twice_the_area == 2 * geometry.WIDTH * geometry.ROW * len(painted)
    assert set(terrain.hexes_in(terrain.runs_of(painted))) == painted


def test_the_tv_has_a_key_to_the_ground_that_matters_without_its_secret_conditions(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Mercedes=(-5, 0), Ox=(6, 0))
    for q, name in enumerate(("Water", "Grass", "Cover", "Hazard")):
        cast.gm.do("paint", battle, brush=cast.named(GroundKind, name).pk, hexes=f"{q},0")
    with acting(cast.gm.member):
        cast.all(Condition).filter(name="Off balance").update(secret=True)
    key = text(re.search('<ul class="tv-ground".*?</ul>', cast.tv.read("tv"), re.DOTALL)[0])
    assert key.strip() == "Cover 2 steps, In cover Hazard 2 steps Water 3 steps"
