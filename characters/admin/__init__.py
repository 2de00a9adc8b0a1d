"""People, and the world data that they are made from, on the admin site."""

from characters.admin import abilities, conditions, people, world

__all__ = ["abilities", "conditions", "people", "world"]
