"""Given the same dice, a rehearsal and a real fight come to the same end."""

import random
from contextlib import suppress

import pytest

from campaigns.log.action import acting
from characters.actions import gear
from characters.models import Item, Weapon
from combat.actions import advancing, painting
from combat.actions.resolving import TableRoller, TypedFigures
from combat.models import GroundKind
from combat.queries import movement
from combat.queries.fight_state import FightState
from combat.queries.setups import setup_of
from rulebook.battle import rounds
from rulebook.battle.simulation import Simulation
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.ground import covered
from rulebook.hexes import Hex
from tests.support.afflicting import put_on
from tests.support.depth import seeds
from tests.support.fighting import FIGHTING, Battle, foe, griffon
from tests.support.hiring import hire

MOST_ROUNDS = 8
PAINTED = {"Rock": covered(Hex(0, 3), 1), "Water": covered(Hex(1, -2), 1), "Cover": covered(Hex(-2, 0), 1)}


def a_mixed_fight(cast, has_map):
    """Reach, archers with few arrows, an untrained retainer, an ally, a pyramid, a latecomer and passing conditions."""
    hireling = hire(cast, "Sailor")
    ada = cast.add("Ada", dict.fromkeys(FIGHTING, 3), "Dagger", "Leather", set_health=5)
    party = [cast.mercedes, cast.jane, ada, hireling, foe(cast, "Ally", "Spear")]
    foes = [griffon(cast), foe(cast, "Pike", "Pike", 1), foe(cast, "Archer", None, 1), foe(cast, "Late", notches=1)]
    with acting(cast.gm.member) as action:
        for name, weapon in (("Jane", "Bow"), ("Archer", "Bow"), (hireling.name, "Sword")):
            gear.outfit(action, cast.character(name), cast.named(Weapon, weapon))
        cast.all(Item).filter(quantity__gt=3).update(quantity=3)
    put_on(cast, "Mercedes", "Fired up", lasts="roll", major=-1, damage=1)
    put_on(cast, "Griffon", "Dazzled", lasts="rounds", length=2, major=1, speed=-3)
    put_on(cast, "Ada", "Gentle", lasts="fight", knocks_out=True, dr=1)
    places = {}
    if has_map:
        places = {someone.name: (-7, 2 * row - 3) for row, someone in enumerate(party)}
        places |= {someone.name: (8, 3 * row - 7) for row, someone in enumerate(foes)}
    battle = Battle(cast, party, foes, **places)
    with acting(cast.gm.member) as action:
        battle.fight.fighters.filter(character__name="Late").update(arrives=3)
        if has_map:
            kinds = {there: cast.named(GroundKind, name).pk for name, hexes in PAINTED.items() for there in hexes}
            painting.lay(action, FightState(action, battle.fight), kinds)
    return battle


def play_a_turn(battle, side):
    """The side advances and engages, its player characters too, and then the shots at players are defended."""
    state = battle.state
    if not any(movement.can_advance(state, fighter) for fighter in state.on(side)):
        return
    # It is refused if none of them can get any nearer.
    with suppress(RuleError), acting(battle.cast.gm.member) as action:
        state = FightState(action, battle.fight)
        advancing.advance_and_engage(action, state, state.on(side))
    settle(battle)


def settle(battle):
    with acting(battle.cast.gm.member) as action:
        state = FightState(action, battle.fight)
        rounds.settle(state, TableRoller(action, state, TypedFigures(state, {})))


def fighting_sides(state):
    fighters = state.fighters.values()
    return {fighter.side for fighter in fighters if not (state.stats(fighter).why_cannot_act or fighter.shaken)}


def how_they_stand(field):
    return {
        pk: (field.stats(fighter).body, field.stats(fighter).pyramid, fighter.shaken, field.ammunition(fighter)[0])
        for pk, fighter in field.fighters.items()
    }


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("has_map", [False, True])
def test_the_same_dice_give_the_same_end_from_any_point_of_the_fight(cast, has_map, seed, monkeypatch):
    monkeypatch.setattr("characters.actions.tallies.mark", lambda *_: None)  # In a rehearsal nobody gains a notch.
    if has_map:
        cast.gm.do("change_setting", "add_margin", value="on")
    battle = a_mixed_fight(cast, has_map)
    dice = random.Random(seed)
    monkeypatch.setattr("campaigns.log.action.chance", dice)

    points = []
    while True:
        points.append((setup_of(battle.state), dice.getstate()))
        settle(battle)
        for side in Side:
            play_a_turn(battle, side)
            if has_map:
                battle.advance()
                if len(fighting_sides(battle.state)) == 2:
                    points.append((setup_of(battle.state), dice.getstate()))
        if battle.state.clashes():
            cast.gm.do("resolve_all", battle, battle.fight.round)
        if len(fighting_sides(battle.state)) < 2 or battle.fight.round == MOST_ROUNDS:
            break
        battle.advance()

    real, last_dice = battle.state, dice.getstate()
    assert any(real.stats(fighter).why_cannot_act for fighter in real.fighters.values())
    for setup, dice_then in points:
        dice.setstate(dice_then)
        rehearsal = Simulation(setup, most_rounds=MOST_ROUNDS - setup.round + 1)
        ending = rehearsal.play(lambda sides: dice.randint(1, sides))
        assert how_they_stand(rehearsal.field) == how_they_stand(real)
        assert {pk: unit.hex for pk, unit in rehearsal.field.fighters.items()} == {
            pk: fighter.hex for pk, fighter in real.fighters.items()
        }
        assert (setup.round + ending.rounds - 1, dice.getstate()) == (real.fight.round, last_dice)
        assert fighting_sides(real) == ({ending.winner} if ending.winner else set(Side))
