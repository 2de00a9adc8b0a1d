"""Prepares two fights of six against six and times their plays. It runs in a site's Django shell."""

import json
from time import process_time

from campaigns.log.action import acting
from campaigns.models import Member
from campaigns.viewer import Viewer
from characters.actions import npcs
from characters.models import Character, Weapon
from combat.actions import painting, rounds
from combat.models import Fight, GroundKind
from combat.queries.fight_state import FightState
from combat.queries.setups import setup_of
from combat.rehearsing.worker import die
from rulebook.battle.simulation import Simulation
from rulebook.hexes import Hex
from rulebook.ranks import Rank
from transfer.demo.cast import named

A_SIDE = 6
GROUND = {
    "Wall": [Hex(0, r) for r in (-4, -3, -2, 2, 3, 4)],
    "Rough ground": [Hex(q, r) for q in (-1, 1) for r in range(-4, 5)],
    "Cover": [Hex(q, r) for q in (-2, 2) for r in (-1, 1)],
}
"""Between the two lines: a wall with a gap in it, rough ground on each side, and some cover."""


def _prepare(gm: Member, has_map: bool) -> Fight:
    """The heroes have swords, and two of the pirates have bows."""
    with acting(gm) as action:
        party = list(Character.objects.filter(campaign=gm.campaign).party()[:A_SIDE])
        foes = npcs.invent(action, "Pirate", Rank.APPRENTICE, A_SIDE - 2, weapon=named(gm, Weapon, "Cutlass"))
        foes += npcs.invent(action, "Archer", Rank.APPRENTICE, 2, weapon=named(gm, Weapon, "Bow"))
        fight = rounds.prepare(action, "Six against six", party, foes, has_map)
        rounds.keep_secret(action, fight)
        if has_map:
            for name, hexes in GROUND.items():
                painting.lay(action, FightState(action, fight), dict.fromkeys(hexes, named(gm, GroundKind, name).pk))
    return fight


def main(campaign_id: int, plays: int) -> None:
    """Prints each fight's seconds of CPU and the address of its rehearsal as JSON: without a map, and then with one."""
    gm = Member.objects.get(campaign=campaign_id, user__isnull=False)
    results = []
    for has_map in (False, True):
        fight = _prepare(gm, has_map)
        viewer = Viewer(gm.campaign, gm)
        start = process_time()
        simulation = Simulation(setup_of(FightState(viewer, fight)))
        for _ in range(plays):
            simulation.play(die)
        results.append({"seconds": process_time() - start, "address": viewer.url("rehearse", fight.pk)})
    print(json.dumps(results))
