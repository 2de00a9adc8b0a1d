from cities.models.casino import CardTable, Hand
from cities.models.places import Block, BlockKind, City, HiringSearch, Neighborhood, Stay, Whereabouts

__all__ = ["Block", "BlockKind", "CardTable", "City", "Hand", "HiringSearch", "Neighborhood", "Stay", "Whereabouts"]
