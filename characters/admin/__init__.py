"""People, and the world data that they are made from, on the admin site."""

from characters.admin import people, world

__all__ = ["people", "world"]
