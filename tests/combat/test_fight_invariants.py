"""No undo leaves a fight in a state that play could not reach."""

import random

import pytest

from campaigns.log.invariants import breaches
from combat.models import Blow
from combat.queries import lining_up
from tests.support.depth import seeds
from tests.support.fighting import Battle, foe
from tests.support.hiring import hire


@pytest.fixture
def battle(cast):
    foes = [foe(cast, "Ox"), foe(cast, "Rat")]
    return Battle(cast, [cast.mercedes], foes, Mercedes=(0, 0), Ox=(2, 0), Rat=(-2, 0))


def done(cast, route, *args, **data):
    cast.gm.do(route, *args, **data)
    return cast.last_event.number


def test_a_move_is_not_undone_from_under_an_engagement(cast, battle):
    cast.gm.do("move", battle, battle["Mercedes"], q=0, r=-4)
    came_near = done(cast, "move", battle, battle["Mercedes"], q=1, r=-1)
    battle.engage("Ox Mercedes")
    engaged = cast.last_event
    assert "Ox engages Mercedes" in cast.gm.refused("undo", came_near)
    cast.gm.undo(engaged)
    cast.gm.do("undo", came_near)


def test_a_move_is_not_undone_onto_a_wall(cast, battle):
    moved = done(cast, "move", battle, battle["Ox"], q=4, r=0)
    cast.gm.do("wall", battle, q=2, r=0)
    assert "A hex is blocked" in cast.gm.refused("undo", moved)


@pytest.mark.parametrize(
    ("away", "back"), [({"hidden": "on"}, {"hidden": "false"}), ({"side": "party"}, {"side": "foes"})]
)
def test_the_engaged_stay_in_sight_and_on_opposite_sides(cast, battle, away, back):
    cast.gm.do("rule_fighter", battle, battle["Ox"], **away)
    ruled = done(cast, "rule_fighter", battle, battle["Ox"], **back)
    battle.engage("Mercedes Ox")
    assert "Mercedes engages Ox" in cast.gm.refused("undo", ruled)


def test_two_are_not_engaged_twice(cast, battle):
    battle.engage("Mercedes Ox")
    parted = done(cast, "part", battle, battle["Mercedes"], foe=battle["Ox"])
    battle.engage("Ox Mercedes")
    assert "Ox engages Mercedes" in cast.gm.refused("undo", parted)


def test_whoever_gave_up_their_freedom_does_not_get_it_back_while_engaged(cast, battle):
    battle.engage("Ox Mercedes")
    cast.player.do("leave", battle, battle["Mercedes"], how="disengage")
    battle.roll("Mercedes", 12)
    came_back = done(cast, "engage", battle, battle["Mercedes"], foe=battle["Ox"])
    battle.engage("Rat Mercedes")
    assert "Rat engages Mercedes" in cast.gm.refused("undo", came_back)


def test_a_passed_check_is_not_undone_once_the_retainer_has_gone_in(cast):
    retainer = hire(cast, "Sailor")
    battle = Battle(cast, [retainer], [foe(cast, "Ox")])
    own = battle[retainer.name]
    cast.gm.do("check_morale", battle, own, real_dice=2)
    battle.advance()
    passed = done(cast, "check_morale", battle, own, real_dice=12)
    cast.gm.do("engage", battle, own, foe=battle["Ox"])
    assert "engages Ox" in cast.gm.refused("undo", passed)


def test_a_hit_does_not_wait_in_a_fight_that_is_over(cast, battle):
    battle.engage("Mercedes Ox", "Mercedes Rat")
    battle.roll("Mercedes", 13)
    blow = Blow.objects.first()
    placed = done(cast, "place_hit", battle, blow.hit_id, blow=blow)
    cast.gm.do("end_fight", battle)
    assert "ends after" in cast.gm.refused("undo", placed)


def test_a_fight_is_not_overfilled(cast, battle, monkeypatch):
    monkeypatch.setattr(lining_up, "MOST_FIGHTERS", 3)
    removed = done(cast, "remove_fighter", battle, battle["Ox"])
    cast.gm.do("move", battle, battle["Mercedes"], q=0, r=1)
    cast.gm.do("reinforce", battle, party=[cast.jane], side="foes", arrives=1, count=1, kind_count=1, rank="Novice")
    assert "Joining the fight" in cast.gm.refused("undo", removed)


def test_closing_on_one_foe_may_stretch_the_engagement_with_another(cast):
    foes = [foe(cast, "Ox", "Spear"), foe(cast, "Rat", "Spear")]
    battle = Battle(cast, [cast.mercedes], foes, Mercedes=(0, 0), Ox=(3, 0), Rat=(-3, 0))
    battle.engage("Ox Mercedes", "Rat Mercedes")
    assert "Mercedes closes on" in battle.roll("Mercedes", 13, set_dv=0)
    assert (len(battle.state.links()), breaches(cast.campaign.pk)) == (2, {})


@pytest.mark.parametrize("seed", seeds())
def test_a_brawl_with_undos_out_of_order_keeps_the_invariants(cast, seed):
    chance = random.Random(seed)
    foes = [foe(cast, "Ox", "Spear", set_health=20), foe(cast, "Rat", set_health=20)]
    party = [cast.mercedes, cast.jane, hire(cast, "Sailor")]
    places = {"Mercedes": (0, 0), "Jane": (-2, 1), party[2].name: (0, 2), "Ox": (3, 0), "Rat": (2, -2)}
    battle, events = Battle(cast, party, foes, **places), [cast.last_event.number]
    for _ in range(40):
        fight = battle.fight
        own, other = chance.sample(list(fight.fighters.all()), 2)
        there = {"q": chance.randint(-3, 3), "r": chance.randint(-3, 3)}
        steps = [
            ("move", [own], there),
            ("engage", [own], {"foe": other}),
            ("engage", [other], {"foe": own}),
            ("part", [own], {"foe": other}),
            ("leave", [own], {"how": "flee"}),
            ("shoot", [battle["Jane"]], {"aim": other}),
            ("rule_fighter", [own], {"hidden": chance.choice(["on", "false", "false"])}),
            ("wall", [], there),
            ("paint", [], {"brush": chance.choice(["wall", "erase"]), "hexes": "0,1 1,1 {q},{r}".format(**there)}),
            ("roll_clash", [fight.round, own], {}),
            ("resolve_all", [fight.round], {}),
            ("advance", [fight.round, fight.phase], {}),
        ]
        route, args, data = chance.choice(steps)
        if chance.random() < 0.25 and len(events) > 1:
            response = cast.gm.post("undo", chance.choice(events[1:][-5:]))
        else:
            response = cast.gm.post(route, battle, *args, **data)
        assert response.status_code in (200, 422)
        if response.status_code == 200:
            events.append(cast.last_event.number)
            assert [breach.words for breach in breaches(cast.campaign.pk).values()] == []
    assert len(events) > 8
