"""Where large bodies are put, and what follows when one changes its size."""

import re

from campaigns.log.action import acting
from campaigns.log.invariants import breaches
from characters.models import Character, Condition
from combat.actions import roster
from combat.models import GroundKind, Patch, Wall
from rulebook.clash import Side
from tests.support.building import edited
from tests.support.cast import snapshot
from tests.support.fighting import Battle, foe, griffon
from tests.support.packs import build_port, merge, pack_of


def resize(cast, name, size):
    character = cast.character(name)
    return cast.gm.do("save_character", character, **edited(cast, character, size=size))


def join(cast, battle, character, **how):
    with acting(cast.gm.member) as action:
        return roster.add(action, battle.fight, [character], Side.FOES, **how)[0]


def test_bodies_of_every_size_line_up_clear_of_each_other_and_of_walls(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Mercedes=(0, 0))
    with acting(cast.gm.member):
        Wall.objects.create(campaign=cast.campaign, fight=battle.fight, q=6, r=0)
    for number, size in enumerate([2, 1, 0, 2, 1, 0, 1]):
        join(cast, battle, foe(cast, f"Beast {number}", size=size), hidden=number % 2 == 1)
    state = battle.state
    hexes = [there for fighter in state.fighters.values() for there in state.hexes_of(fighter)]
    assert len({*hexes, (6, 0)}) == 2 * 19 + 3 * 7 + 4 + 1


def test_someone_unseen_makes_way_for_a_body_and_leaves_no_gap(cast):
    beast = griffon(cast)
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox")], Ox=(0, 9))
    with_nobody_there = join(cast, battle, beast).hex
    cast.gm.do("remove_fighter", battle, battle["Griffon"])
    lurker = join(cast, battle, foe(cast, "Lurker"), hidden=True)
    assert lurker.hex.distance(with_nobody_there) == 1
    assert join(cast, battle, beast).hex == with_nobody_there
    assert battle["Lurker"].hex.distance(with_nobody_there) == 2


def test_one_who_grows_shifts_for_those_in_sight_while_the_unseen_make_way(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox"), foe(cast, "Rat")], Mercedes=(0, 0), Ox=(2, 0), Rat=(3, 0))
    cast.gm.do("rule_fighter", battle, battle["Rat"], hidden="on")
    before, mentions = snapshot(), cast.player.log().count("Rat")
    resize(cast, "Ox", 1)
    first_growth = cast.last_event
    assert battle["Ox"].hex == (2, 0)
    assert "shifts to where there is room" in resize(cast, "Ox", 2)
    assert battle["Ox"].hex.distance(battle["Mercedes"].hex) == 3
    assert not breaches(cast.campaign.pk)
    assert cast.player.log().count("Rat") == mentions
    cast.gm.undo()
    cast.gm.undo(first_growth)
    assert snapshot() == before


def test_shrinking_out_of_reach_ends_an_engagement_and_is_not_undone_onto_someone(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox", size=2)], Mercedes=(0, 0), Ox=(4, 0))
    battle.engage("Mercedes Ox")
    assert "no longer in reach" in resize(cast, "Ox", 0)
    cast.gm.undo()
    cast.gm.do("part", battle, battle["Mercedes"], foe=battle["Ox"])
    resize(cast, "Ox", 0)
    shrinking = cast.last_event
    cast.gm.do("move", battle, battle["Mercedes"], q=3, r=0)
    assert "would stand on the same hex" in cast.gm.refused("undo", shrinking.number)


def test_a_size_is_0_1_or_2_and_every_screen_draws_it(cast):
    beast = griffon(cast)
    battle = Battle(cast, [cast.mercedes], [beast], Mercedes=(0, 0))
    assert cast.gm.refused("save_character", beast, **edited(cast, beast, size=3))
    assert cast.all(Character).get(pk=beast.pk).size == 1
    for page in (cast.gm.read("fight", battle), cast.player.read("fight", battle), cast.tv.read("tv")):
        assert re.findall(r'data-size="(\d)"', page) == ["0", "1"]
        assert page.count('class="footprint"') == 1


def test_a_pack_that_enlarges_a_fighter_finds_them_room(cast):
    port = build_port(cast)
    resize(cast, "Brill", 2)
    pack = pack_of(cast, cities=port)
    resize(cast, "Brill", 0)
    battle = Battle(cast, [cast.mercedes], [cast.character("Brill")], Mercedes=(0, 0), Brill=(1, 0))
    merge(cast, pack, otherwise="theirs")
    assert battle["Brill"].hex.distance(battle["Mercedes"].hex) == 3


def test_a_wall_is_not_put_back_under_the_edge_of_a_body(cast):
    battle = Battle(cast, [cast.mercedes], [griffon(cast)], Mercedes=(-5, 0))
    clearings = []
    for q, r in ((1, 1), (1, -1)):  # Beside a body of size 1 in the middle, and under it.
        cast.gm.do("wall", battle, q=q, r=r)
        cast.gm.do("wall", battle, q=q, r=r)
        clearings.append(cast.last_event)
    cast.gm.do("move", battle, battle["Griffon"], q=0, r=0)
    cast.gm.undo(clearings[0])
    assert "would stand on a blocked hex" in cast.gm.refused("undo", clearings[1].number)


def test_a_token_is_marked_with_the_grounds_condition_unless_that_is_secret(cast):
    battle = Battle(cast, [cast.mercedes], [griffon(cast)], Mercedes=(0, 0))
    cover = cast.all(GroundKind).exclude(condition=None).first()
    with acting(cast.gm.member):
        Patch.objects.create(campaign=cast.campaign, fight=battle.fight, q=0, r=0, kind=cover)
    assert f"Mercedes · {cover.condition.name}" in cast.tv.read("tv")
    with acting(cast.gm.member):
        cast.all(Condition).filter(pk=cover.condition_id).update(secret=True)
    assert "condition-badge" not in cast.tv.read("tv") + cast.player.read("fight", battle)
    assert "condition-badge is-secret" in cast.gm.read("fight", battle)
