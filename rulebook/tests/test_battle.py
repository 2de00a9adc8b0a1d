"""The engine's tactics and its simulation. tests/combat/test_one_engine.py holds it to real fights."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook import true_chance
from rulebook.battle import movement, rounds, tactics
from rulebook.battle.memory import MemoryField
from rulebook.battle.setups import Borne, Entrant, Figures, Marks, Setup
from rulebook.battle.simulation import MOST_ROUNDS, Simulation
from rulebook.clash import Side
from rulebook.conditions import Condition, SkillInUse
from rulebook.ground import BLOCKED, Footing, Ground, covered
from rulebook.health import Body, State
from rulebook.hexes import Hex, outwards
from rulebook.house import House
from rulebook.melee import Combatant
from rulebook.reach import FISTS, Arms
from rulebook.skill_tests import Ability

SWORD, PIKE, BOW = Arms("Sword", 3, 1), Arms("Pike", 3, 3), Arms("Bow", 3, 0, range=10)
PARTY, FOES = Side


def entrant(pk, side, at=(0, 0), arms=SWORD, notches=1, arrives=1, **figures):
    combatant = Combatant(pk, side, Ability(notches, 3), arms, 0, is_players=side is PARTY)
    figures = Figures(combatant, Body(2, 2, 2), skill=SkillInUse("Combatant", "strength"), **figures)
    return Entrant(pk, side, figures, Hex(*at), Marks(arrives=arrives))


def on_a_map(*entrants, ground=None):
    return Setup(entrants, House(), has_map=True, ground=Ground(ground or {}), first=PARTY)


def seeded(seed=1):
    dice = random.Random(seed)
    return lambda sides: dice.randint(1, sides)


def after_the_partys_turn(setup):
    simulation = Simulation(setup)
    simulation.play(seeded())
    field = simulation.field
    field.reset(PARTY)
    rounds.take_turn(field, simulation, field.on(PARTY))
    return field


def engaged(field):
    return [(link.attacker_id, link.defender_id) for link in field.engagements]


def test_the_nearest_foe_is_the_one_that_is_cheapest_to_reach():
    line = entrant(1, PARTY), entrant(2, FOES, (4, 0)), entrant(3, FOES, (-6, 0))
    assert engaged(after_the_partys_turn(on_a_map(*line))) == [(1, 2)]
    bog = dict.fromkeys(covered(Hex(4, 0), 3), Footing(3))
    assert engaged(after_the_partys_turn(on_a_map(*line, ground=bog))) == [(1, 3)]


def test_a_longer_reach_stops_a_charge_and_a_large_body_is_met_at_its_edge():
    field = after_the_partys_turn(on_a_map(entrant(1, PARTY), entrant(2, FOES, (9, 0), PIKE, size=2)))
    assert (field.fighters[1].hex.distance(Hex(9, 0)), engaged(field)) == (6, [(2, 1)])


def test_an_archer_shoots_until_the_arrows_are_gone():
    for arrows, engagements in ((1, []), (0, [(2, 1)])):  # The sword stops the archer who comes on.
        archer = entrant(1, PARTY, arms=BOW, notches=0, shots_left=arrows)
        giant = entrant(2, FOES, (5, 0), notches=15)
        field = after_the_partys_turn(on_a_map(archer, giant))
        assert (field.fighters[1].shots_left, engaged(field)) == (0, engagements)


def test_without_a_map_they_spread_out_and_take_archers_last():
    entrants = [entrant(pk, PARTY) for pk in (1, 2, 3)] + [entrant(4, FOES, arms=BOW), entrant(5, FOES)]
    assert engaged(after_the_partys_turn(Setup(tuple(entrants), House(), first=PARTY))) == [(1, 5), (2, 4), (3, 5)]


def joined_by(setup, newcomer):
    """Under a new key, on the free ground nearest to the newcomer's hex."""
    size = newcomer.figures.size
    taken = {there for other in setup.entrants for there in covered(other.hex, other.figures.size + size)}
    there = next(there for there in outwards(newcomer.hex) if there not in taken and setup.ground.fits(there, size))
    return replace(setup, entrants=(*setup.entrants, replace(newcomer, pk=len(setup.entrants) + 1, hex=there)))


places = st.builds(Hex, st.integers(-7, 7), st.integers(-7, 7))
kinds = st.tuples(st.sampled_from(Side), places, st.sampled_from([FISTS, SWORD, PIKE]), st.sampled_from([0, 0, 1, 2]))
grounds = st.dictionaries(places, st.sampled_from([BLOCKED, Footing(2), Footing(4)]), max_size=40)


@settings(deadline=None, max_examples=60)
@given(st.lists(kinds, min_size=2, max_size=7), grounds)
def test_the_tactics_make_only_moves_that_the_map_would_shade(kinds, ground):
    setup = on_a_map(ground=ground)
    for side, there, arms, size in kinds:
        setup = joined_by(setup, entrant(0, side, there, arms, size=size))
    field = MemoryField(setup)
    for unit in field.fighters.values():
        if field.engaged_with(unit) or not field.foes_of(unit):
            continue
        options = movement.options(field, unit)
        move = tactics.charge(field, unit, field.foes_of(unit))
        assert (move.steps, move.stopped_by) == (options.steps[move.there], options.stopped_by.get(move.there))
        assert not move.engages or move.there in options.engage_from[move.engages]
        rounds.carry_out(field, unit, move)
    bodies = [there for unit in field.fighters.values() for there in field.hexes_of(unit)]
    assert len(bodies) == len(set(bodies))
    assert field.ground.blocked.isdisjoint(bodies)


def test_a_fight_that_nobody_can_join_is_a_draw_after_a_hundred_rounds():
    moat = dict.fromkeys(covered(Hex(9, 0), 4) - {Hex(9, 0)}, BLOCKED)
    ending = Simulation(on_a_map(entrant(1, PARTY), entrant(2, FOES, (9, 0)), ground=moat)).play(seeded())
    assert (ending.winner, ending.rounds) == (None, MOST_ROUNDS)


def test_a_side_is_not_beaten_before_its_latecomers_arrive():
    late = entrant(3, FOES, notches=15, arrives=9)
    ending = Simulation(Setup((entrant(1, PARTY, notches=3), entrant(2, FOES, notches=0), late), House())).play(
        seeded()
    )
    assert (ending.winner, ending.rounds) == (FOES, 10)
    assert ending.states[2] is not State.UP


def test_retainers_who_all_refuse_to_fight_have_lost():
    coward = entrant(1, PARTY, morale=13, is_trained=False)
    ending = Simulation(Setup((coward, entrant(2, FOES, (20, 0))), House(), has_map=True)).play(seeded())
    assert (ending.winner, ending.rounds, ending.states[1]) == (FOES, 1, State.UP)


def test_the_ground_gives_its_condition_only_while_one_stands_there():
    cover = Condition("In cover", dr=2, speed=-2)
    field = MemoryField(on_a_map(entrant(1, PARTY), entrant(2, FOES, (2, 0)), ground={Hex(0, 0): Footing(1, cover)}))
    hider, foe = field.fighters.values()
    assert (field.blow(foe, hider, 0).value, field.speed(hider)) == (1, 4)
    field.put(hider, Hex(0, 1))
    assert (field.blow(foe, hider, 0).value, field.speed(hider)) == (3, 6)


def test_each_play_starts_afresh():
    blessed = entrant(1, PARTY, conditions=(Borne(Condition("Blessed", major=-1), rounds_left=1),))
    foes = [entrant(pk, FOES, (5, pk - 3)) for pk in (3, 4, 5)]
    setup = on_a_map(blessed, entrant(2, PARTY, (0, 1), BOW, shots_left=1), *foes)
    kept = Simulation(replace(setup, first=None))
    endings = [kept.play(seeded(seed)) for seed in range(40)]
    assert endings == [Simulation(kept.setup).play(seeded(seed)) for seed in range(40)]
    assert {ending.winner for ending in endings} == {PARTY, FOES}


@pytest.mark.parametrize("house", [House(), House(add_margin=True)])
@pytest.mark.parametrize("arms", [(SWORD, PIKE), (PIKE, FISTS), (SWORD, SWORD)])
def test_a_duels_exact_chance_is_what_the_engine_plays(house, arms, monkeypatch):
    player, foe = (entrant(1, side, arms=held).figures.combatant for side, held in zip(Side, arms, strict=True))
    corners = [true_chance.Contender(player, 5, 8)], [true_chance.Contender(foe, 4, 4)]
    exact = true_chance.true_chance(*corners, house, seeded())
    monkeypatch.setattr(true_chance, "_duel_chance", lambda *_: None)
    played = true_chance.true_chance(*corners, house, seeded())
    assert (exact.bouts_simulated, played.bouts_simulated > 1000) == (0, True)
    assert played.of_the_first == pytest.approx(exact.of_the_first, abs=0.03)
