"""The demo's saved map: Shingle Beach, with its picture and what is painted over it."""

from campaigns import pictures
from campaigns.log.action import acting
from campaigns.models import Member
from cities.models import Block
from combat.actions import backdrops, painting, rounds, saved_maps
from combat.models import GroundKind
from combat.queries.fight_state import FightState
from combat.queries.geometry import Box, centre
from combat.queries.terrain import Label, Painted
from rulebook import hexes
from rulebook.hexes import Hex
from transfer.demo.cast import named
from transfer.demo.pictures import decoded

PICTURE = Box(-396, -255, 396, 255)
JETTY = Box(100, 50, 170, 220)
FIRST_ROW_OF_THE_SEA = 4
UPTURNED_BOATS = [(0, -3), (1, -3), (2, -3), (-6, 2), (-5, 2), (-4, 2)]
BOULDERS = [(8, -4), (9, -4), (8, -3), (9, -2), (-9, 0), (-10, 1)]
CRATES = [(2, 1), (5, 0)]
LABELS = [Label(Hex(-3, -7), "To Dockside"), Label(Hex(10, -3), "Buried brandy", secret=True)]
ON_THE_PATH = [[-4, -4], [-5, -3], [-3, -5], [-5, -4], [-4, -5]]
ON_THE_JETTY = [[3, 2], [2, 3], [2, 4], [1, 5], [1, 6]]


def add_saved_map(gm: Member) -> None:
    """It is drawn on a fight that is then deleted."""
    stored = pictures.store(decoded("shingle-beach"))
    with acting(gm) as action:
        fight = rounds.prepare(action, "The smugglers' landing", [], [], has_map=True)
        picture = pictures.add_picture(action, stored)
        backdrops.set_backdrop(action, fight, picture)
        backdrops.line_up(action, fight, picture.pk, PICTURE)
        painting.lay(action, FightState(action, fight), _painted(gm), LABELS)
        fight.party_starts, fight.foes_starts = ON_THE_PATH, ON_THE_JETTY
        saved_maps.save(action, fight, fight.name, named(gm, Block, "Shingle Beach"), stand_here=False)
        fight.delete()
        del action.lines[:-1]


def _painted(gm: Member) -> Painted:
    water, cover, rock, crates = (named(gm, GroundKind, name).pk for name in ("Water", "Cover", "Rock", "Crates"))
    painted: Painted = {}
    for there in hexes.outwards(Hex(0, 0)):
        spot = Box.around(centre(there), 2, 2)
        if there.r >= FIRST_ROW_OF_THE_SEA and spot.overlaps(PICTURE) and not spot.overlaps(JETTY):
            painted[there] = water
    for places, kind_id in ((UPTURNED_BOATS, cover), (BOULDERS, rock), (CRATES, crates)):
        painted |= {Hex(q, r): kind_id for q, r in places}
    return painted
