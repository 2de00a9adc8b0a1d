from cities.models.casino import CardTable, Hand
from cities.models.hooks import Hook
from cities.models.pins import Pin
from cities.models.places import Block, BlockKind, City, HiringSearch, Neighborhood, Stay, Whereabouts
from cities.models.residents import Home

__all__ = [
    "Block",
    "BlockKind",
    "CardTable",
    "City",
    "Hand",
    "HiringSearch",
    "Home",
    "Hook",
    "Neighborhood",
    "Pin",
    "Stay",
    "Whereabouts",
]
