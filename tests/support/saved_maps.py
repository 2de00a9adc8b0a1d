"""A prepared fight, and a map saved from it."""

from campaigns.log.action import acting
from combat.actions import moves, painting, rounds
from combat.models import Fight, GroundKind, SavedMap
from combat.queries import terrain
from combat.queries.fight_state import FightState
from combat.queries.terrain import Label
from rulebook.hexes import Hex
from tests.support.fighting import foe
from tests.support.pictures import upload

PARTY_START, FOES_START = Hex(0, -8), Hex(0, 8)


def prepared(cast):
    """Jane against a lurker."""
    lurker = foe(cast, f"Lurker {cast.all(Fight).count()}")
    with acting(cast.gm.member) as action:
        return rounds.prepare(action, "Lair", [cast.jane], [lurker], has_map=True)


def save_cave(cast, block=""):
    """Rock lies where the party lines up on open ground. Returns the saved map, and the fight that it came from."""
    fight = prepared(cast)
    rock, water = cast.named(GroundKind, "Rock"), cast.named(GroundKind, "Water")
    painted = {Hex(-3, 0): rock.pk, Hex(0, 0): water.pk, Hex(1, 0): water.pk, Hex(5, 5): None}
    labels = [Label(Hex(0, 0), "Pool"), Label(Hex(1, 1), "Trapdoor", secret=True)]
    with acting(cast.gm.member) as action:
        for fighter, there in zip(fight.fighters.all(), (PARTY_START, FOES_START), strict=True):
            moves.put(action, FightState(action, fight), fighter, there)
        painting.lay(action, FightState(action, fight), painted, labels)
    cast.gm.do("upload_backdrop", fight, picture=upload("teal"))
    cast.gm.do("save_map", fight, name="Cave", block=block, stand_here="on")
    return cast.named(SavedMap, "Cave"), Fight.objects.get(pk=fight.pk)


def drawn(fight):
    """All that is on a fight's map, in values that are equal across campaigns."""
    fight = Fight.objects.get(pk=fight.pk)
    found = terrain.of(fight)
    layers = {(layer.surface.name, layer.runs) for layer in found.layers}
    return layers, set(found.labels), fight.backdrop and (fight.backdrop.digest, fight.backdrop_width)


def fight_on(cast, saved, **values):
    usual = {"style": "map", "goon": "Pirate", "count": 1, "rank": "Novice", "kind_count": 1, "prepare": "on"}
    cast.gm.do("create_fight", saved_map=saved, **usual | values)
    return cast.all(Fight).latest("pk")
