from combat.models.abilities import AbilityRequest, SpentUses
from combat.models.arena import Bet, Bout, Corner
from combat.models.fights import SIDES, Blow, Engagement, Fight, Fighter, Hit, Shot, Wall
from combat.models.ground import GroundKind, MapLabel, Patch
from combat.models.layouts import Layout
from combat.models.saved_maps import SavedGround, SavedLabel, SavedMap

__all__ = [
    "SIDES",
    "AbilityRequest",
    "Bet",
    "Blow",
    "Bout",
    "Corner",
    "Engagement",
    "Fight",
    "Fighter",
    "GroundKind",
    "Hit",
    "Layout",
    "MapLabel",
    "Patch",
    "SavedGround",
    "SavedLabel",
    "SavedMap",
    "Shot",
    "SpentUses",
    "Wall",
]
