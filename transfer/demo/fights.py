"""The demo's fights: one under way on the map, and one prepared."""

from campaigns.log.action import Action, acting
from campaigns.models import Member
from characters.actions import npcs, squads
from characters.models import Character, CreatureKind, Weapon
from combat.actions import moves, placing, roster, rounds
from combat.models import Fight
from combat.queries.fight_state import FightState
from rulebook.clash import Side
from rulebook.hexes import Hex
from rulebook.ladder import SECOND
from transfer.demo import ground
from transfer.demo.cast import named


def add_fights(gm: Member) -> None:
    party = [named(gm, Character, name) for name in ("Ansel", "Jane", "Mercedes")]  # The others are at the inn.
    with acting(gm) as action:
        griffon = npcs.spawn(action, named(gm, CreatureKind, "Griffon"))
        ledge = rounds.prepare(action, "The griffon's ledge", party, griffon, has_map=True)
        rounds.keep_secret(action, ledge)
    ground.paint_the_ledge(gm, ledge)
    with acting(gm) as action:
        pirates = npcs.invent(
            action, "Pirate", action.house.ladder[SECOND], 3, "Pirate", weapon=named(gm, Weapon, "Cutlass")
        )
        fight = rounds.prepare(action, "Ambush on the quay", party, pirates, has_map=True)
        roster.add(action, fight, [named(gm, Character, "Captain Vesk")], Side.FOES, hidden=True)
        ground.paint_the_quay(action, fight)
        _add_boarders(action, fight)
    with acting(gm) as action:
        state = FightState(action, fight)
        rounds.start(action, state, Side.FOES)
        by_character = {fighter.character: fighter for fighter in state.fighters.values()}
        mercedes = by_character[named(gm, Character, "Mercedes")]
        placing.put(action, state, mercedes, Hex(-1, 1))
        for pirate, there in zip(pirates, (Hex(1, -1), Hex(0, 2)), strict=False):
            placing.put(action, state, by_character[pirate], there)
            moves.engage(action, state, by_character[pirate], mercedes)
        rounds.advance(action, state)


def _add_boarders(action: Action, fight: Fight) -> None:
    """A squad that waits on the ship's deck."""
    cutlass = named(action.member, Weapon, "Cutlass")
    boarders = npcs.invent(action, "Boarder", action.house.ladder[SECOND], 3, "Boarder", quietly=True, weapon=cutlass)
    squads.form(action, "Boarders", boarders, employer=None)
    added = roster.add(action, fight, boarders, Side.FOES)
    state = FightState(action, fight)
    for boarder, there in zip(added, (Hex(8, -1), Hex(8, 0), Hex(7, 1)), strict=True):
        placing.put(action, state, state.fighters[boarder.pk], there)
